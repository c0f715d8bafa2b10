#include "sim/check/order/intervals.h"
#include "sim/runtime/datatype_build.h"
#include "tests/support/suite.h"

#define BASE ((guintptr) 1 << 20)
#define SETS 200

typedef struct {
  Interval interval;
  ByteSet bytes;
  int visits;
} Entry;

static gboolean
count_visit(Interval *interval, gpointer total)
{
  ((Entry *) interval)->visits++;
  ++*(int *) total;
  return TRUE;
}

static void
add_entry(IntervalSet *set, Entry *entry, guintptr base, gint64 count, Datatype *type)
{
  entry->bytes = byte_set_of(base, count, type);
  entry->interval = (Interval){
      .start = entry->bytes.span.start, .end = entry->bytes.span.end, .label = (guintptr) entry};
  intervals_add(set, &entry->interval, &entry->bytes);
}

static void
remove_entries(IntervalSet *set, Entry *entries)
{
  for (int i = 0; i < SETS; i++) {
    intervals_remove(set, &entries[i].interval);
    byte_set_clear(&entries[i].bytes);
  }
}

static Datatype *
random_type(GRand *random, int depth)
{
  if (depth == 0)
    return datatype_predefined(g_rand_boolean(random) ? MPI_INT : MPI_SHORT_INT);
  g_autoptr(Datatype) part = random_type(random, depth - 1);
  const int strides[] = {96, 96, 192, -96, 100, 8};
  const int stride = strides[g_rand_int_range(random, 0, G_N_ELEMENTS(strides))];

  if (g_rand_int_range(random, 0, 4) == 0)
    return datatype_resized(part, 0, stride);
  return datatype_hvector(g_rand_int_range(random, 1, 5), g_rand_int_range(random, 1, 3), stride,
                          part);
}

static void
a_search_misses_no_set_that_shares_a_byte(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autofree Entry *entries = g_new0(Entry, SETS);
  IntervalSet set = {0};
  int total = 0, missed = 0;

  for (int i = 0; i < SETS; i++) {
    g_autoptr(Datatype) type = random_type(random, i % 3);
    add_entry(&set, &entries[i], BASE + g_rand_int_range(random, 0, 1000), 1 + i % 4 / 2, type);
  }
  for (int i = 0; i < SETS; i++) {
    intervals_visit_bytes(&set, &entries[i].bytes, count_visit, &total);
    for (int j = 0; j < SETS; j++) {
      missed += entries[j].visits == 0 &&
                byte_set_overlap(&entries[i].bytes, &entries[j].bytes, &(Range){0});
      entries[j].visits = 0;
    }
  }
  ASSERT_INT(missed, 0);
  remove_entries(&set, entries);
}

static void
a_column_meets_no_other_column(void)
{
  g_autoptr(Datatype) column = datatype_vector(SETS, 1, SETS, datatype_predefined(MPI_DOUBLE));
  g_autofree Entry *entries = g_new0(Entry, SETS);
  ByteSet cell = byte_set_of_range(BASE + sizeof(double) * 7777, BASE + sizeof(double) * 7778);
  IntervalSet set = {0};
  int total = 0;

  for (int i = 0; i < SETS; i++)
    add_entry(&set, &entries[i], BASE + i * sizeof(double), 1, column);
  for (int i = 0; i < SETS; i++)
    intervals_visit_bytes(&set, &entries[i].bytes, count_visit, &total);
  intervals_visit_bytes(&set, &cell, count_visit, &total);
  ASSERT_INT(total, SETS + 1);
  ASSERT_INT(entries[7777 % SETS].visits, 2);
  remove_entries(&set, entries);
}

TEST_MAIN(TEST(a_search_misses_no_set_that_shares_a_byte), TEST(a_column_meets_no_other_column))
