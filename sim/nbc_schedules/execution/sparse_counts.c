#include "sim/nbc_schedules/execution/sparse_counts.h"

#include "sim/base/sorting.h"

#include <stdlib.h>

/* The slots lie this many counts apart, in one sorted list. */
#define SLOT_SPAN ((gsize) 1 << 56)
/* Ends an abridged form, whose indices count from the start of its buffer. */
#define END ((IndexedCount){G_MAXSIZE, 0})

struct SparseCounts {
  IndexedCount *items;
  guint length, room;
};

/* The items of one buffer. */
typedef struct {
  guint begin, end;
  gsize origin;
} Run;

static int
compare_indices(const void *a, const void *b)
{
  const gsize left = ((const IndexedCount *) a)->index, right = ((const IndexedCount *) b)->index;
  return COMPARE(left, right);
}

SparseCounts *
sparse_counts_new(IndexedCount *input, guint length)
{
  SparseCounts *counts = g_new(SparseCounts, 1);

  for (guint i = 0; i < length; i++)
    input[i].index += SLOT_SEND * SLOT_SPAN;
  if (length > 1)
    qsort(input, length, sizeof *input, compare_indices);
  *counts = (SparseCounts){input, length, length};
  return counts;
}

void
sparse_counts_free(SparseCounts *counts)
{
  g_free(counts->items);
  g_free(counts);
}

static guint
first_from(const SparseCounts *counts, gsize index)
{
  guint low = 0;

  for (guint high = counts->length; low < high;) {
    const guint middle = (low + high) / 2;
    if (counts->items[middle].index < index)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static Run
run_of(const SparseCounts *counts, Buf buffer)
{
  const gsize origin = buffer.slot * SLOT_SPAN + buffer.offset / sizeof(guint32);
  return (Run){first_from(counts, origin),
               first_from(counts, origin + buffer.length / sizeof(guint32)), origin};
}

static IndexedCount
head_of(const SparseCounts *counts, Run run)
{
  if (run.begin == run.end)
    return END;
  return (IndexedCount){counts->items[run.begin].index - run.origin,
                        counts->items[run.begin].count};
}

guint32
sparse_counts_output(const SparseCounts *counts, gsize index)
{
  const Buf one = {SLOT_RECV, index * sizeof(guint32), sizeof(guint32)};
  return head_of(counts, run_of(counts, one)).count;
}

/* The abridged form of the sum of two buffers. */
static IndexedCount *
merge(const SparseCounts *counts, Run left, Run right, gsize *size)
{
  const guint most = left.end - left.begin + right.end - right.begin;
  IndexedCount *sum = most > 0 ? g_new(IndexedCount, most + 1) : NULL;
  guint length = 0;

  while (left.begin < left.end || right.begin < right.end) {
    const IndexedCount a = head_of(counts, left), b = head_of(counts, right);
    const gsize index = MIN(a.index, b.index);

    sum[length++] =
        (IndexedCount){index, (a.index == index) * a.count + (b.index == index) * b.count};
    left.begin += a.index == index;
    right.begin += b.index == index;
  }
  if (sum != NULL)
    sum[length++] = END;
  *size = length * sizeof *sum;
  return sum;
}

void *
sparse_counts_read(const SparseCounts *counts, Buf buffer, gsize *size)
{
  return merge(counts, run_of(counts, buffer), (Run){0}, size);
}

void
sparse_counts_write(SparseCounts *counts, Buf buffer, const void *abridged)
{
  const IndexedCount *items = abridged;
  const Run old = run_of(counts, buffer);
  const guint after = counts->length - old.end;
  guint added = 0;

  while (items != NULL && items[added].index != END.index)
    added++;
  counts->length = old.begin + added + after;
  if (counts->length > counts->room) {
    counts->room = 2 * counts->length + 8;
    counts->items = g_renew(IndexedCount, counts->items, counts->room);
  }
  if (after > 0)
    memmove(&counts->items[old.begin + added], &counts->items[old.end], after * sizeof *items);
  for (guint i = 0; i < added; i++)
    counts->items[old.begin + i] = (IndexedCount){old.origin + items[i].index, items[i].count};
}

static void
write_sum(SparseCounts *counts, Buf to, Buf left, Buf right)
{
  gsize size;
  g_autofree void *sum = merge(counts, run_of(counts, left), run_of(counts, right), &size);

  sparse_counts_write(counts, to, sum);
}

void
sparse_counts_apply(SparseCounts *counts, const Step *step)
{
  if (step->kind == STEP_REDUCE) {
    write_sum(counts, step->to, step->from, step->right);
    return;
  }
  for (gsize i = 0; i < step_piece_count(step); i++) {
    Buf from, to;
    step_piece(step, i, &from, &to);
    write_sum(counts, to, from, BUF_EMPTY);
  }
}
