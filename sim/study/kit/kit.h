/* A folder that times a real cluster: the program in kit/, and schedules for it to run. */
#pragma once

#include "sim/study/input/algorithm_list.h"

#define KIT_RANKS_LIMIT 4096
/* MPI's counts are ints. */
#define KIT_BUFFER_LIMIT G_MAXINT
#define KIT_SCHEDULES_LIMIT ((gsize) 256 << 20)

typedef struct {
  GArray *collectives; /* of Collective */
  const AlgorithmList *algorithms;
  GArray *ranks, *sizes; /* of gint64 */
  int ranks_per_node;
  Settings settings;
} KitPlan;

/* A new array of the `preferred` collectives that the list has an algorithm for; if it has none for
 * those, of all that it has one for. */
GArray *kit_collectives_of(const AlgorithmList *list, const GArray *preferred);

/* The folder must be new or empty. It appears whole, or not at all. */
gboolean kit_write(const KitPlan *plan, const char *folder, GError **error);
