#include "scenarios/stopwatch.h"

void
measurement_clear(Measurement *measurement)
{
  g_clear_pointer(&measurement->link_loads, g_array_unref);
  g_clear_pointer(&measurement->wrong_data, g_free);
}

void
stopwatch_init(Stopwatch *watch, Job *job, const Workload *workload, Measurement *measurement)
{
  const int ranks = job_config(job)->ranks;

  *watch = (Stopwatch){.job = job,
                       .workload = workload,
                       .measurement = measurement,
                       .times = g_new0(RankTimes, ranks)};
  for (int rank = 0; rank < ranks; rank++)
    job_process(job, rank)->no_data = workload->no_data;
}

static void
record_pure_run(Stopwatch *watch, Time end)
{
  Machine *machine = job_machine(watch->job);

  watch->measurement->time = end - watch->region_start;
  watch->measurement->traffic = machine_traffic(machine);
  watch->measurement->link_loads = machine_link_loads(machine);
}

void
stopwatch_clear(Stopwatch *watch)
{
  if (watch->running && watch->runs_done == 0)
    record_pure_run(watch, machine_now(job_machine(watch->job)));
  g_free(watch->times);
}

gboolean
stopwatch_has_next_run(const Stopwatch *watch)
{
  if (watch->runs_done != 1)
    return watch->runs_done == 0;
  const Time asked = watch->workload->compute;
  return watch->computes && (asked == COMPUTE_AS_PURE ? watch->measurement->time : asked) > 0;
}

gboolean
stopwatch_in_overlap_run(const Stopwatch *watch)
{
  return watch->runs_done == 1;
}

static void
mark_region(Stopwatch *watch, RegionMark mark, Time time, EventId cause)
{
  Event event = {.kind = EVENT_REGION,
                 .cause = cause,
                 .rank = -1,
                 .start = watch->region_start,
                 .time = time,
                 .region = mark};
  events_emit(job_config(watch->job)->events, &event);
}

static void
open_region(gpointer data)
{
  Stopwatch *watch = data;
  Machine *machine = job_machine(watch->job);

  watch->running = TRUE;
  watch->region_start = machine_now(machine);
  watch->last_end = watch->region_start;
  watch->ended = watch->serving = 0;
  machine_reset_traffic(machine);
  mark_region(watch, stopwatch_in_overlap_run(watch) ? REGION_OVERLAP_BEGIN : REGION_PURE_BEGIN,
              watch->region_start, 0);
}

/* In seconds, over the ranks that are timed: one that only serves has no times. */
static Overlap
mean_times(const Stopwatch *watch)
{
  const long double divisor = (long double) MAX(watch->ended, 1) * TIME_S;
  long double pure = 0, compute = 0, overall = 0;

  for (int rank = 0; rank < job_config(watch->job)->ranks; rank++) {
    pure += watch->times[rank].pure;
    compute += watch->times[rank].compute;
    overall += watch->times[rank].overall;
  }
  return (Overlap){.pure = (double) (pure / divisor),
                   .compute = (double) (compute / divisor),
                   .overall = (double) (overall / divisor)};
}

/* IMB-NBC takes all three times from the rank whose overall time is longest. */
static double
imb_overlap(const Stopwatch *watch)
{
  const RankTimes *slowest = &watch->times[0];

  for (int rank = 1; rank < job_config(watch->job)->ranks; rank++)
    if (watch->times[rank].overall > slowest->overall)
      slowest = &watch->times[rank];
  const Time longer = MAX(slowest->pure, slowest->compute);
  const double hidden = (double) (slowest->pure + slowest->compute - slowest->overall);
  return longer > 0 ? 100 * CLAMP(hidden / (double) longer, 0, 1) : 0;
}

/* The computation counts at its undisturbed length, so what a progress thread or noise takes from
 * it is not mistaken for overlap. */
static void
record_overlap_run(Stopwatch *watch)
{
  Overlap overlap = mean_times(watch);
  const double exposed = overlap.overall - overlap.compute;

  overlap.measured = TRUE;
  overlap.polls = watch->workload->polls;
  overlap.osu = overlap.pure > 0 ? MAX(0, 100 - 100 * exposed / overlap.pure) : 0;
  overlap.imb = imb_overlap(watch);
  watch->measurement->overlap = overlap;
}

static void
close_region(gpointer data)
{
  Stopwatch *watch = data;
  const gboolean overlapped = stopwatch_in_overlap_run(watch);

  mark_region(watch, overlapped ? REGION_OVERLAP_END : REGION_PURE_END, watch->last_end,
              watch->last_cause);
  if (overlapped)
    record_overlap_run(watch);
  else
    record_pure_run(watch, watch->last_end);
  watch->measurement->overlap.pure = mean_times(watch).pure;
  watch->running = FALSE;
  watch->runs_done++;
}

Callback
stopwatch_open_region(Stopwatch *watch)
{
  return (Callback){open_region, watch};
}

Callback
stopwatch_close_region(Stopwatch *watch)
{
  return (Callback){close_region, watch};
}

void
stopwatch_rank_begins(Stopwatch *watch, Endpoint *endpoint)
{
  watch->times[endpoint->rank].began = transport_now(endpoint);
}

void
stopwatch_rank_ends(Stopwatch *watch, Endpoint *endpoint)
{
  RankTimes *times = &watch->times[endpoint->rank];
  const Time now = transport_now(endpoint);
  const Time asked = watch->workload->compute;

  if (stopwatch_in_overlap_run(watch)) {
    times->overall = now - times->began;
  } else {
    times->pure = now - times->began;
    /* OSU and IMB both give a rank its own pure time, not the mean. */
    times->compute = asked == COMPUTE_AS_PURE ? times->pure : asked;
  }
  if (watch->ended++ == 0 || now > watch->last_end) {
    watch->last_end = now;
    watch->last_cause = endpoint->cause;
  }
}

void
stopwatch_rank_serves(Stopwatch *watch)
{
  watch->serving++;
}

gboolean
stopwatch_all_have_ended(const Stopwatch *watch)
{
  return watch->ended + watch->serving == job_config(watch->job)->ranks;
}

Time
stopwatch_slice(const Stopwatch *watch, int rank, gint64 index, gint64 count)
{
  const Time compute = watch->times[rank].compute;
  return compute / count + (index < compute % count);
}

void
stopwatch_verify(Stopwatch *watch, char *wrong)
{
  Measurement *measurement = watch->measurement;

  if (measurement->verified == VERIFIED_WRONG) {
    g_free(wrong);
    return;
  }
  measurement->verified = wrong != NULL ? VERIFIED_WRONG : VERIFIED_RIGHT;
  measurement->wrong_data = wrong;
}
