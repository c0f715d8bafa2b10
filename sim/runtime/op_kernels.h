/* The loops behind the predefined ops; private to op.c. */
#pragma once

#include "sim/runtime/datatypes/internal.h"

typedef enum {
  KERNEL_SUM,
  KERNEL_PROD,
  KERNEL_MIN,
  KERNEL_MAX,
  KERNEL_BAND,
  KERNEL_BOR,
  KERNEL_BXOR,
  KERNEL_LAND,
  KERNEL_LOR,
  KERNEL_LXOR,
  KERNEL_MINLOC,
  KERNEL_MAXLOC,
  KERNEL_REPLACE,
  KERNEL_NO_OP,
  KERNEL_COUNT,
} KernelKind;

/* NULL where the arithmetic makes no sense. */
AtomicFunction kernel_find(KernelKind kind, Representation representation);
