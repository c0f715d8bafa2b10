/* The harness for a scenario that is an ordinary MPI program. */
#include "scenarios/harness.h"
#include "scenarios/stopwatch.h"

#define STACK_SIZE ((gsize) 256 << 10)

typedef struct {
  Stopwatch watch;
  void (*main)(Harness *harness, gpointer shared);
  gpointer shared;
} Drive;

struct Harness {
  Stopwatch *watch;
  Endpoint *endpoint;
  gint64 parts_done;
};

static int
run_rank(Process *process, gpointer data)
{
  Drive *drive = data;
  Harness harness = {.watch = &drive->watch, .endpoint = process->endpoint};

  drive->main(&harness, drive->shared);
  return 0;
}

gboolean
harness_run_program(Job *job, void (*main)(Harness *harness, gpointer shared), gpointer shared,
                    const Workload *workload, Measurement *measurement, GError **error)
{
  Drive drive = {.main = main, .shared = shared};

  stopwatch_init(&drive.watch, job, workload, measurement);
  const gboolean finished =
      job_spawn(job, STACK_SIZE, run_rank, &drive, error) && job_run(job, error);
  stopwatch_clear(&drive.watch);
  return finished;
}

const Workload *
harness_workload(const Harness *harness)
{
  return harness->watch->workload;
}

const Settings *
harness_settings(const Harness *harness)
{
  return harness->endpoint->settings;
}

Time
harness_now(Harness *harness)
{
  return transport_now(harness->endpoint);
}

gboolean
harness_next_run(Harness *harness)
{
  return stopwatch_has_next_run(harness->watch);
}

void
harness_begin(Harness *harness)
{
  machine_align(harness->endpoint, stopwatch_open_region(harness->watch), (Callback){0});
  stopwatch_rank_begins(harness->watch, harness->endpoint);
  harness->parts_done = 0;
}

void
harness_compute(Harness *harness, int parts, Callback test)
{
  const gint64 part = harness->parts_done++;
  const gint64 polls = harness->watch->workload->polls;

  harness->watch->computes = TRUE;
  if (!stopwatch_in_overlap_run(harness->watch))
    return;

  const Time length = stopwatch_slice(harness->watch, harness->endpoint->rank, part, parts);
  const gint64 own_polls = (part + 1) * polls / parts - part * polls / parts;
  if (own_polls == 0)
    transport_compute(harness->endpoint, length);
  for (gint64 i = 0; i < own_polls; i++) {
    transport_compute(harness->endpoint, length / own_polls + (i < length % own_polls));
    callback_run(test);
  }
}

void
harness_end(Harness *harness)
{
  stopwatch_rank_ends(harness->watch, harness->endpoint);
  machine_align(harness->endpoint, stopwatch_close_region(harness->watch), (Callback){0});
}

void
harness_serve(Harness *harness, Time busy, Callback test)
{
  Stopwatch *watch = harness->watch;

  stopwatch_rank_serves(watch);
  while (busy > 0 && !stopwatch_all_have_ended(watch)) {
    transport_compute(harness->endpoint, busy);
    callback_run(test);
  }
  machine_align(harness->endpoint, stopwatch_close_region(watch), (Callback){0});
}

void
harness_align(Harness *harness)
{
  machine_align(harness->endpoint, (Callback){0}, (Callback){0});
}

void
harness_verify(Harness *harness, gboolean right, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  stopwatch_verify(harness->watch, right ? NULL : g_strdup_vprintf(format, arguments));
  va_end(arguments);
}
