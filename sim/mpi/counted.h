/* For the entry points that have a large-count form. Each is written once, as
 *
 *   int
 *   COUNTED(Send)(const void *buf, Count count, ...)
 *   {
 *     ...
 *   }
 *   COUNTED_ALIAS(Send);
 *
 * in a file that CMakeLists.txt has compiled twice: as it is, and with LARGE_COUNTS. */
#pragma once

#include "sim/mpi/arguments.h"

G_STATIC_ASSERT(__builtin_types_compatible_p(MPI_Count, MPI_Aint));

#ifdef LARGE_COUNTS
typedef MPI_Count Count;
#define COUNTED(name) PMPI_##name##_c
#define COUNTED_ALIAS(name) MPI_ALIAS(name##_c)
#else
#define LARGE_COUNTS 0
typedef int Count;
#define COUNTED(name) PMPI_##name
#define COUNTED_ALIAS(name) MPI_ALIAS(name)
#endif

/* A result that is negative, or that a Count cannot hold, is MPI_UNDEFINED. */
static inline Count
count_or_undefined(gint64 value)
{
  return value >= 0 && (Count) value == value ? (Count) value : MPI_UNDEFINED;
}
