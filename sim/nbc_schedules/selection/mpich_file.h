/* Reading MPICH's tuning files, as MPIR_CVAR_COLL_SELECTION_TUNING_JSON_FILE names them. */
#pragma once

#include "sim/nbc_schedules/selection/key_tree.h"
#include "sim/nbc_schedules/selection/library.h"

/* Appends the tree's rules. What MPICH would abort on is an ERROR_INPUT that begins "PATH:LINE: ".
 * Without an `error`, such a branch is left out. */
gboolean mpich_file_read(const KeyTree *tree, const char *path, CollRules *rules, GError **error);

/* "algorithm=MPIR_Bcast_intra_binomial" */
char *mpich_algorithm_key(CollForm call, const char *name, gboolean is_inter);

/* MPICH settles the tests of a communicator when it makes one, as far as no other test comes first.
 * It takes comm_size<N for comm_size<=N in those that it leaves for the call. */
gboolean mpich_settles_early(const char *key);

/* The calls that the tree has no rules for, as a list for a message, or NULL. */
char *mpich_file_gaps(const KeyTree *tree);
