#include "scenarios/rma/common.h"

#include "sim/base/error.h"

/* The used part of a stack, and the library's state. */
#define BYTES_PER_RANK (48.0 * 1024)

const Scenario *const *
rma_scenarios(void)
{
  static const Scenario *const all[] = {
      &scenario_fence,
      &scenario_pscw,
      &scenario_lock,
      &scenario_notify,
      &scenario_lock_contention,
      &scenario_accumulate_ordering,
      &scenario_hashtable,
      &scenario_rma_latency,
      NULL,
  };
  return all;
}

Member
member_init(Harness *harness)
{
  const Workload *workload = harness_workload(harness);
  Member member = {.harness = harness,
                   .settings = harness_settings(harness),
                   .bytes = (int) workload->bytes,
                   .has_data = !workload->no_data};
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &member.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &member.size);
  return member;
}

void *
member_buffer(const Member *member, gsize size)
{
  return member->has_data ? g_malloc0(size) : NULL;
}

void
probe_for_progress(G_GNUC_UNUSED gpointer unused)
{
  int found;
  MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_SELF, &found, MPI_STATUS_IGNORE);
}

void
member_serve(const Member *member)
{
  harness_serve(member->harness, member->settings->workload_busy, PROBE);
}

MPI_Win
window_with_hint(void *base, gsize size, const char *key, const char *value)
{
  MPI_Info info;
  MPI_Win window;
  MPI_Info_create(&info);
  MPI_Info_set(info, key, value);
  MPI_Win_create(base, (MPI_Aint) size, 1, info, MPI_COMM_WORLD, &window);
  MPI_Info_free(&info);
  return window;
}

void
own_window_enter(const Member *member, MPI_Win window)
{
  MPI_Win_lock(MPI_LOCK_SHARED, member->rank, MPI_MODE_NOCHECK, window);
}

void
own_window_leave(const Member *member, MPI_Win window)
{
  MPI_Win_unlock(member->rank, window);
}

void
member_fill(const Member *member, guint8 *bytes, gsize length, guint32 key)
{
  if (member->has_data)
    pattern_fill((Pattern){key, 0}, bytes, length);
}

void
member_verify(const Member *member, const guint8 *bytes, gsize length, Pattern expected,
              const char *what)
{
  if (!member->has_data)
    return;
  const gsize wrong = pattern_mismatch(expected, bytes, length);
  harness_verify(member->harness, wrong == length,
                 "byte %" G_GSIZE_FORMAT " of %s is wrong at rank %d", wrong, what, member->rank);
}

void
measurement_add(Measurement *measurement, const char *name, MetricUnit unit, double value)
{
  g_assert(measurement->metric_count < MEASUREMENT_MAX_METRICS);
  measurement->metrics[measurement->metric_count++] = (Metric){name, unit, value};
}

void
measurement_add_throughput(Measurement *measurement, double count)
{
  if (measurement->time > 0)
    measurement_add(measurement, "throughput", METRIC_PER_SECOND,
                    count / time_to_seconds(measurement->time));
}

int
window_copies(const Settings *settings)
{
  return settings->rma_model == RMA_MODEL_SEPARATE ? 3 : 1;
}

gboolean
rma_admit(const Scenario *scenario, const RunOutline *run, int least_ranks, double buffers,
          double windows, guint64 *memory, GError **error)
{
  if (run->ranks < least_ranks)
    return error_input(error, "%s needs at least %d ranks", scenario->name, least_ranks);
  if (scenario->axes & AXIS_SIZE && run->workload->bytes > G_MAXINT)
    return error_input(error, "%s takes a size of at most %d bytes, the largest count of MPI",
                       scenario->name, G_MAXINT);

  /* Data on its way may have a copy. */
  const double payload =
      run->workload->no_data ? 0 : 2 * buffers + window_copies(run->settings) * windows;
  *memory = (guint64) MIN(run->ranks * BYTES_PER_RANK + payload, (double) G_MAXINT64);
  return TRUE;
}
