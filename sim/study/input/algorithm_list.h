/* What --algorithm says: names, `all`, `auto`, FILE.c, FILE.c:NAME and COLLECTIVE=any of these. */
#pragma once

#include "sim/nbc_schedules/catalogue.h"

/* The algorithms of one run. */
typedef struct {
  AlgorithmChoice choice;
  char *label;       /* "ring", "auto", "iallreduce=ring,ibcast=binomial" */
  char *option;      /* what --algorithm takes to give this one alone */
  gboolean from_all; /* so it may be left out where it is restricted */
} AlgorithmVariant;

typedef struct AlgorithmList AlgorithmList;

/* Takes NULL-ended LISTs, and compiles the files that they name. */
AlgorithmList *algorithm_list_new(char *const *lists, GError **error);
/* Only makes settings of the parameters that its files declare. `lists` may be NULL. */
gboolean algorithm_list_declare(char *const *lists, GError **error);
void algorithm_list_free(AlgorithmList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AlgorithmList, algorithm_list_free)

/* The NULL-ended paths of those files. */
const char *const *algorithm_list_files(const AlgorithmList *list);

/* Each returns a new array of AlgorithmVariant pointers, or NULL. */

/* A variant for each algorithm. */
GPtrArray *algorithm_list_for_collective(const AlgorithmList *list, Collective collective,
                                         GError **error);
/* A bare name is a variant, for every collective that has it. Items that name their collective
 * combine, with a variant for each way to pick one item per collective. */
GPtrArray *algorithm_list_for_program(const AlgorithmList *list, GError **error);
