/* Every rank inserts keys into a table that is spread over all, with atomics and flushes alone.
 * A key claims its bucket by compare-and-swap. If that is taken, it draws a cell of the owner's
 * overflow heap by fetch-and-add, and swaps that cell in as the head of the bucket's chain. */
#include "scenarios/rma/common.h"
#include "sim/base/hash.h"

#include <math.h>

/* Buckets and heap cells alike. Keys and links are never 0, which marks none. */
typedef struct {
  gint64 key;
  gint64 next; /* the index of a cell */
} Cell;

typedef struct {
  Member member;
  MPI_Win window;
  gint64 keys; /* that each rank inserts, and owns */
  gint64
      buckets; /* cell 0's key counts the heap cells in use; then come the buckets and the heap */
} Table;

static gint64
bucket_count(const Settings *settings)
{
  return (gint64) ceil((double) settings->workload_iterations / settings->workload_load);
}

static guint32
scramble(guint64 value)
{
  value *= HASH_MULTIPLIER;
  return hash_number(value ^ value >> 32);
}

static gint64
key_of(const Table *table, int rank, gint64 index)
{
  return rank * table->keys + index + 1;
}

/* The ranks' keys of one index go to different owners, so no heap can overflow. */
static int
distance_to_owner(const Table *table, gint64 index)
{
  return (int) (scramble(index + 1) % table->member.size);
}

static gint64
bucket_of(const Table *table, gint64 key)
{
  return 1 + scramble(~key) % table->buckets;
}

static MPI_Aint
place_of(gint64 cell, gsize field)
{
  return (MPI_Aint) (cell * sizeof(Cell) + field);
}

static gint64
fetch_and_op(const Table *table, gint64 operand, int owner, MPI_Aint place, MPI_Op op)
{
  gint64 old;
  MPI_Fetch_and_op(&operand, &old, MPI_INT64_T, owner, place, op, table->window);
  MPI_Win_flush(owner, table->window);
  return old;
}

static void
insert(const Table *table, gint64 key, int owner)
{
  const gint64 bucket = bucket_of(table, key), none = 0;
  gint64 occupant;
  MPI_Compare_and_swap(&key, &none, &occupant, MPI_INT64_T, owner,
                       place_of(bucket, offsetof(Cell, key)), table->window);
  MPI_Win_flush(owner, table->window);
  if (occupant == none)
    return;

  const gint64 index = 1 + table->buckets + fetch_and_op(table, 1, owner, 0, MPI_SUM);
  const Cell cell = {
      key, fetch_and_op(table, index, owner, place_of(bucket, offsetof(Cell, next)), MPI_REPLACE)};
  MPI_Put(&cell, 2, MPI_INT64_T, owner, place_of(index, 0), 2, MPI_INT64_T, table->window);
  MPI_Win_flush(owner, table->window);
}

static gboolean
contains(const Table *table, const Cell *cells, gint64 key)
{
  gint64 at = bucket_of(table, key);
  for (gint64 steps = 0; at != 0 && cells[at].key != key && steps < table->keys; steps++)
    at = cells[at].next;
  return at != 0 && cells[at].key == key;
}

static void
verify_own_part(const Table *table, const Cell *cells)
{
  const Member *member = &table->member;
  gint64 missing = 0;
  for (gint64 i = 0; i < table->keys; i++) {
    const int inserter = (member->rank + member->size - distance_to_owner(table, i)) % member->size;
    missing += !contains(table, cells, key_of(table, inserter, i));
  }
  harness_verify(member->harness, missing == 0, "rank %d's table lacks %" G_GINT64_FORMAT " keys",
                 member->rank, missing);
}

static void
hashtable_main(Harness *harness, G_GNUC_UNUSED gpointer shared)
{
  Table table = {.member = member_init(harness)};
  const Member *member = &table.member;
  table.keys = member->settings->workload_iterations;
  table.buckets = bucket_count(member->settings);
  /* The inserts depend on what they read, so there is data even under --no-data. */
  const gint64 cell_count = 1 + table.buckets + table.keys;
  g_autofree Cell *cells = g_new0(Cell, cell_count);
  MPI_Win_create(cells, place_of(cell_count, 0), 1, MPI_INFO_NULL, MPI_COMM_WORLD, &table.window);

  MPI_Win_lock_all(MPI_MODE_NOCHECK, table.window);
  harness_begin(harness);
  for (gint64 i = 0; i < table.keys; i++) {
    if (i > 0)
      MPIX_Compute(time_to_seconds(member->settings->workload_think));
    insert(&table, key_of(&table, member->rank, i),
           (member->rank + distance_to_owner(&table, i)) % member->size);
  }
  harness_end(harness);
  MPI_Win_unlock_all(table.window);
  MPI_Win_free(&table.window);

  if (member->has_data)
    verify_own_part(&table, cells);
  MPI_Finalize();
}

static gboolean
run(G_GNUC_UNUSED const Scenario *scenario, Job *job, const Workload *workload,
    Measurement *measurement, GError **error)
{
  if (!harness_run_program(job, hashtable_main, NULL, workload, measurement, error))
    return FALSE;
  const MachineConfig *config = job_config(job);
  measurement_add_throughput(measurement,
                             config->ranks * (double) config->settings->workload_iterations);
  return TRUE;
}

static gboolean
admit(const Scenario *scenario, const RunOutline *outline, guint64 *memory, GError **error)
{
  const Settings *settings = outline->settings;
  if (!rma_admit(scenario, outline, 1, 0, 0, memory, error))
    return FALSE;
  const guint64 cells = bucket_count(settings) + settings->workload_iterations;
  const guint64 targets = MIN(settings->workload_iterations, outline->ranks);
  *memory += outline->ranks *
             (cells * sizeof(Cell) * window_copies(settings) + targets * BYTES_PER_TARGET);
  return TRUE;
}

const Scenario scenario_hashtable = {
    .name = "hashtable",
    .summary = "inserts into a distributed hash table, by atomics and flushes",
    .kind = SCENARIO_RMA,
    .axes = AXIS_RMA,
    .admit = admit,
    .run = run,
};
