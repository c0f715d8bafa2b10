/* The algorithms that there are, ours and users', and which of them a run uses. */
#pragma once

#include "sim/nbc_schedules/restrictions.h"

typedef struct Catalogue Catalogue;

/* Starts with the shipped algorithms. */
Catalogue *catalogue_new(void);
void catalogue_free(Catalogue *catalogue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalogue, catalogue_free)

/* The algorithm must outlast the catalogue. A bad or taken name, an unknown collective and a
 * missing builder are ERROR_INPUT. */
gboolean catalogue_add(Catalogue *catalogue, const CollAlgorithm *algorithm, GError **error);

/* NULL-ended; lasts until the next catalogue_add. */
const CollAlgorithm *const *catalogue_list(const Catalogue *catalogue, Collective collective);
/* Ignores letter case. An unknown name is an ERROR_INPUT that gives the nearest one. */
const CollAlgorithm *catalogue_find(const Catalogue *catalogue, Collective collective,
                                    const char *name, GError **error);

gboolean algorithm_is_shipped(const CollAlgorithm *algorithm);
gboolean algorithm_serves(const CollAlgorithm *algorithm, Collective collective);

/* A call of no bytes with root 0, an element of 1, a commutative, predefined and exact op, no
 * topology yet, and the parameters and rules of the settings. */
CollArgs coll_args_init(Collective collective, int rank, int size, const Settings *settings);

/* What `auto` runs, by the rules that coll.select names. It admits the call, and all ranks agree.
 * Where a tuning file would be refused, the library's default stands in.
 */
const CollAlgorithm *algorithm_auto(const CollArgs *args, const Settings *settings);

/* Plain data. Zeroed, it leaves every collective to `auto`. */
typedef struct AlgorithmChoice AlgorithmChoice;
struct AlgorithmChoice {
  const CollAlgorithm *named[COLL_COUNT];
};

/* Takes "COLLECTIVE=NAME", or a NAME for every collective that has it; NAME may be "auto". */
gboolean algorithm_choice_parse(AlgorithmChoice *choice, const Catalogue *catalogue,
                                const char *text, GError **error);

/* The algorithm for a call; `choice` may be NULL. Fails as algorithm_admits does, or
 * if the tuning file cannot be read or chooses what cannot serve the call. */
const CollAlgorithm *algorithm_choose(const AlgorithmChoice *choice, const CollArgs *args,
                                      const Settings *settings, GError **error);
