#include "sim/program/job.h"

#include "sim/base/error.h"
#include "sim/base/warning.h"
#include "sim/hosts/spin_loops.h"
#include "sim/program/endings.h"

#include <signal.h>

struct Job {
  MachineConfig config;
  Launch launch;
  Machine *machine;
  Process **processes;
  const char **host_names;

  int (*main)(Process *process, gpointer data);
  gpointer main_data;
  void (*switched_to)(Process *process);

  DeadlockReporter report_deadlock;
  gpointer deadlock_data;
  Checker *checker;

  GError *stop;     /* why a rank stopped the run */
  GError *bad_exit; /* the first rank to end badly; the others go on, and may have more to say */
  int stopper, bad_exiter, culprit; /* ranks */
  gboolean bad_status;
};

static Job *
job_of(const Process *process)
{
  return process->launch->data;
}

static void
on_abort(Process *process, int status, const char *reason)
{
  Job *job = job_of(process);
  if (job->stop == NULL) {
    job->stop = ending_by_abort(process, status, reason);
    job->stopper = process->rank;
  }
  machine_stop(job->machine);
}

static const char **
list_host_names(const Platform *platform)
{
  const char **names = g_new(const char *, platform_hosts(platform));
  for (int host = 0; host < platform_hosts(platform); host++)
    names[host] = platform_host_name(platform, host);
  return names;
}

Job *
job_new(const MachineConfig *config, const AlgorithmChoice *algorithms,
        const char *const *arguments, GError **error)
{
  g_autoptr(Job) job = g_new0(Job, 1);
  job->config = *config;
  job->config.keeps_protocols = arguments == NULL;
  job->report_deadlock = deadlock_report;
  job->culprit = -1;
  job->machine = machine_new(&job->config, error);
  if (job->machine == NULL)
    return NULL;

  if (config->platform != NULL)
    job->host_names = list_host_names(config->platform);
  job->launch = (Launch){
      .algorithms = algorithms,
      .host_names = job->host_names,
      .arguments = arguments,
      .abort = on_abort,
      .data = job,
  };
  job->processes = g_new(Process *, config->ranks);
  for (int rank = 0; rank < config->ranks; rank++)
    job->processes[rank] = process_new(machine_endpoint(job->machine, rank), &job->launch);
  return g_steal_pointer(&job);
}

void
job_free(Job *job)
{
  for (int rank = 0; job->processes != NULL && rank < job->config.ranks; rank++)
    process_free(job->processes[rank]);
  g_free(job->processes);
  g_free(job->host_names);
  g_clear_pointer(&job->machine, machine_free);
  g_clear_error(&job->stop);
  g_clear_error(&job->bad_exit);
  g_free(job);
}

const MachineConfig *
job_config(const Job *job)
{
  return &job->config;
}

Machine *
job_machine(Job *job)
{
  return job->machine;
}

Process *
job_process(Job *job, int rank)
{
  return job->processes[rank];
}

void
job_set_deadlock_reporter(Job *job, DeadlockReporter report, gpointer data)
{
  job->report_deadlock = report;
  job->deadlock_data = data;
}

static void
notice_returns(Process *process, Site site)
{
  checker_notice_returns(job_of(process)->checker, process->rank, site);
}

static void
free_block(Process *process, void *block)
{
  checker_free_block(job_of(process)->checker, process->rank, block,
                     (CallEvent){.name = process->call, .site = process->site}, g_free);
}

void
job_set_checker(Job *job, Checker *checker)
{
  job->checker = checker;
  job->launch.call_entered = notice_returns;
  job->launch.free_block = free_block;
  job_set_deadlock_reporter(job, checker_report_deadlock, checker);
}

Checker *
job_checker(const Job *job)
{
  return job->checker;
}

void
job_on_switch(Job *job, void (*switched_to)(Process *process))
{
  job->switched_to = switched_to;
}

void
job_before_calls(Job *job, void (*before)(Process *process, Site site))
{
  job->launch.before_call = before;
}

void
job_around_calls(Job *job, void (*paused)(Process *process), void (*resumed)(Process *process))
{
  job->launch.program_paused = paused;
  job->launch.program_resumed = resumed;
}

static void
record_exit(Job *job, const Process *process, int status, Site site)
{
  /* A failure outranks a forgotten MPI_Finalize. */
  if (job->bad_exit != NULL && (job->bad_status || status == 0))
    return;
  g_clear_error(&job->bad_exit);
  job->bad_exit = ending_by_exit(process, status, site);
  job->bad_exiter = process->rank;
  job->bad_status = status != 0;
}

void
job_exit_rank(Job *job, int rank, int status, Site site)
{
  Process *process = job->processes[rank];
  if (machine_running_rank(job->machine) != rank) {
    job->stop = ending_by_abort(process, ERROR_FAILED, "its reduction op called exit");
    job->stopper = rank;
    faults_abandon_run();
  }
  if (job->launch.program_paused != NULL && process->library_depth == 0)
    job->launch.program_paused(process);
  record_exit(job, process, status & 0xff, site);
  machine_end_rank(process->endpoint);
  g_assert_not_reached();
}

static void
run_rank(gpointer data)
{
  Process *process = data;
  Job *job = job_of(process);
  job_exit_rank(job, process->rank, job->main(process, job->main_data), NULL);
}

static void
on_resumed(gpointer data)
{
  Process *process = data;
  process_running = process;
  if (job_of(process)->switched_to != NULL)
    job_of(process)->switched_to(process);
}

static void
on_suspended(G_GNUC_UNUSED gpointer data)
{
  process_running = NULL;
}

gboolean
job_spawn(Job *job, gsize stack_size, int (*main)(Process *process, gpointer data), gpointer data,
          GError **error)
{
  job->main = main;
  job->main_data = data;
  for (int rank = 0; rank < job->config.ranks; rank++) {
    Process *process = job->processes[rank];
    const RankProgram program = {
        stack_size, {run_rank, process}, {on_resumed, process}, {on_suspended, process}};
    if (!machine_spawn(job->machine, rank, &program, error))
      return FALSE;
  }
  return TRUE;
}

static void
warn_of_limit(const Job *job)
{
  const Settings *settings = job->config.settings;
  const SpinVerdict verdict = machine_spin_verdict(job->machine);
  g_autofree char *patience = units_format_time(settings->spin_patience);

  if (verdict == VERDICT_BY_LIMIT)
    events_warn(job->config.events, "limit",
                "the deadlock rests on a limit: ranks polled in vain %" G_GINT64_FORMAT
                " times; if their loops would end later, raise spin.limit",
                settings->spin_limit);
  else if (verdict == VERDICT_BY_PATIENCE)
    events_warn(
        job->config.events, "limit",
        "the deadlock rests on a limit: ranks polled past spin.limit and read the clock for "
        "%s; if their loops would time out later, raise spin.patience",
        patience);
}

static GError *
report_deadlock(Job *job)
{
  g_autofree Standing *standings = ending_standings(job->machine, job->config.ranks);
  const Time now = machine_now(job->machine);
  g_autofree char *time = units_format_time(now);
  job->report_deadlock(job->config.events, now, standings, job->config.ranks, job->deadlock_data);
  warn_of_limit(job);
  return g_error_new(FENCEPOST_ERROR, ERROR_MISUSE, "deadlock after %s of simulated time", time);
}

static GError *
explain_outcome(Job *job, MachineOutcome outcome, const Process *running, const Fault *fault)
{
  if (fault->signal == SIGINT)
    return ending_by_interrupt(job->machine, job->config.ranks, fault);
  if (fault->signal != 0) {
    job->culprit = running != NULL ? running->rank : -1;
    return ending_by_crash(job->machine, job->checker, running, fault);
  }
  if (job->stop != NULL) {
    job->culprit = job->stopper;
    return g_steal_pointer(&job->stop);
  }
  if (outcome == MACHINE_NO_ROUTE)
    return machine_missing_route(job_machine(job));
  if (outcome == MACHINE_OUT_OF_TIME)
    return g_error_new(FENCEPOST_ERROR, ERROR_INPUT,
                       "the run passed the limit of %.0f seconds of simulated time",
                       time_to_seconds(TIME_LIMIT));
  /* Waiting for a rank that has failed is not the others' fault. */
  if (outcome == MACHINE_STUCK && !job->bad_status)
    return report_deadlock(job);
  job->culprit = job->bad_exit != NULL ? job->bad_exiter : -1;
  return g_steal_pointer(&job->bad_exit);
}

gboolean
job_run(Job *job, GError **error)
{
  Fault fault;
  const MachineOutcome outcome = faults_run_machine(job->machine, &fault);
  const Process *running = g_steal_pointer(&process_running);

  GError *failure = explain_outcome(job, outcome, running, &fault);
  if (failure != NULL)
    g_propagate_error(error, failure);
  return failure == NULL;
}

int
job_culprit(const Job *job)
{
  return job->culprit;
}
