/* The harness for ranks with no stack. Each function is what a rank does up to its next pause. */
#include "scenarios/harness.h"
#include "scenarios/stopwatch.h"

typedef struct {
  Stopwatch watch;
  const Operation *operation;
  gconstpointer plan;
} Drive;

typedef struct {
  Drive *drive;
  Process *process;
  gpointer state;
  Request *request;
  int slices_done;
} Runner;

static void prepare(gpointer data);
static void compute_or_wait(gpointer data);

static void
enter(Runner *runner, const char *call)
{
  runner->process->call = call;
  transport_enter(runner->process->endpoint, call, NULL);
}

/* Reports what an MPI_Wait or MPI_Test would. */
static void
collect_if_complete(Runner *runner)
{
  Endpoint *endpoint = runner->process->endpoint;

  if (runner->request == NULL || !request_is_complete(runner->request))
    return;
  endpoint->op = runner->request->op;
  ENDPOINT_EMIT(endpoint, EVENT_COMPLETION, (void) 0);
  g_clear_pointer(&runner->request, request_release);
}

static void
finish(gpointer data)
{
  Runner *runner = data;
  Drive *drive = runner->drive;

  stopwatch_rank_ends(&drive->watch, runner->process->endpoint);
  if (!drive->watch.workload->no_data && drive->operation->check != NULL)
    stopwatch_verify(&drive->watch, drive->operation->check(runner->state));
  machine_align(runner->process->endpoint, stopwatch_close_region(&drive->watch),
                (Callback){prepare, runner});
}

static void
leave_wait(gpointer data)
{
  Runner *runner = data;

  collect_if_complete(runner);
  machine_leave_then(runner->process->endpoint, (Callback){finish, runner});
}

static void
wait_for_request(Runner *runner)
{
  if (!runner->drive->operation->blocking)
    enter(runner, "MPI_Wait");
  if (runner->request == NULL)
    leave_wait(runner);
  else
    machine_wait_then(runner->process->endpoint, request_is_complete, runner->request,
                      (Callback){leave_wait, runner});
}

static void
leave_test(gpointer data)
{
  Runner *runner = data;

  collect_if_complete(runner);
  machine_leave_then(runner->process->endpoint, (Callback){compute_or_wait, runner});
}

static void
test(gpointer data)
{
  Runner *runner = data;

  enter(runner, "MPI_Test");
  machine_poll_then(runner->process->endpoint, POLL_BOUNDED, (Callback){leave_test, runner});
}

static void
compute_or_wait(gpointer data)
{
  Runner *runner = data;
  const Stopwatch *watch = &runner->drive->watch;
  const int polls = watch->workload->polls;
  const int slices = stopwatch_in_overlap_run(watch) ? MAX(polls, 1) : 0;

  if (runner->slices_done == slices)
    wait_for_request(runner);
  else
    machine_compute_then(
        runner->process->endpoint,
        stopwatch_slice(watch, runner->process->rank, runner->slices_done++, slices),
        (Callback){polls > 0 ? test : compute_or_wait, runner});
}

static void
start(gpointer data)
{
  Runner *runner = data;
  Endpoint *endpoint = runner->process->endpoint;

  stopwatch_rank_begins(&runner->drive->watch, endpoint);
  endpoint_begin_op(endpoint);
  enter(runner, runner->drive->operation->call);
  runner->request = runner->drive->operation->start(runner->state);
  runner->slices_done = 0;
  if (runner->request == NULL)
    return;
  if (runner->drive->operation->blocking)
    wait_for_request(runner);
  else
    machine_leave_then(endpoint, (Callback){compute_or_wait, runner});
}

static void
prepare(gpointer data)
{
  Runner *runner = data;
  Drive *drive = runner->drive;

  if (!stopwatch_has_next_run(&drive->watch)) {
    machine_end_rank(runner->process->endpoint);
    return;
  }
  runner->state = drive->operation->prepare(runner->process, runner->state, drive->plan);
  machine_align(runner->process->endpoint, stopwatch_open_region(&drive->watch),
                (Callback){start, runner});
}

gboolean
harness_run_operation(Job *job, const Operation *operation, gconstpointer plan,
                      const Workload *workload, Measurement *measurement, GError **error)
{
  const MachineConfig *config = job_config(job);
  const int ranks = config->ranks;

  /* The first packet would tell, but a large run takes seconds to send it. */
  if (network_needs_platform(config->network) && config->host_of_rank != NULL &&
      !platform_check_joined(config->platform, config->host_of_rank, ranks, error))
    return FALSE;

  g_autofree Runner *runners = g_new0(Runner, ranks);
  Drive drive = {.operation = operation, .plan = plan};

  stopwatch_init(&drive.watch, job, workload, measurement);
  drive.watch.computes = !operation->blocking;
  for (int rank = 0; rank < ranks; rank++) {
    runners[rank] = (Runner){.drive = &drive, .process = job_process(job, rank)};
    machine_start(runners[rank].process->endpoint, (Callback){prepare, &runners[rank]});
  }
  const gboolean finished = job_run(job, error);

  for (int rank = 0; rank < ranks; rank++)
    if (runners[rank].state != NULL)
      operation->release(runners[rank].state);
  stopwatch_clear(&drive.watch);
  return finished;
}
