/* The slots of a schedule that sums 32-bit counts, nearly all of them zero. Only the others are
 * stored, so a vector with a count for every rank takes the memory of those that are in use. */
#pragma once

#include "sim/nbc_schedules/schedule.h"

typedef struct SparseCounts SparseCounts;

/* The input is zero but for these, which may come in any order. */
typedef struct {
  gsize index;
  guint32 count;
} IndexedCount;

/* Takes the array, which is from g_malloc. */
SparseCounts *sparse_counts_new(IndexedCount *input, guint length);
void sparse_counts_free(SparseCounts *counts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SparseCounts, sparse_counts_free)

guint32 sparse_counts_output(const SparseCounts *counts, gsize index);

/* A buffer's abridged form, of `size` bytes, for g_free. NULL if it is all zeros. */
void *sparse_counts_read(const SparseCounts *counts, Buf buffer, gsize *size);
void sparse_counts_write(SparseCounts *counts, Buf buffer, const void *abridged);

/* Carries out a STEP_COPY or a STEP_REDUCE. */
void sparse_counts_apply(SparseCounts *counts, const Step *step);
