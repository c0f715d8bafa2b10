/* MPICH 4.0.2 with the ch4 device, as Debian 12 builds it. */
#pragma once

#include "sim/nbc_schedules/selection/library.h"

extern const Library mpich_library;

/* The values of tree_type. */
enum {
  MPICH_TREE_KARY,
  MPICH_TREE_KNOMIAL_1,
  MPICH_TREE_KNOMIAL_2,
  MPICH_TREE_COUNT,
};

/* Its built-in rules, which last for the process. */
const CollRules *mpich_default_rules(void);
