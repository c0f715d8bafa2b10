#include "sim/program/rank.h"

#include <unistd.h>

/* The last to have run: a thread that it made may still call when no rank is running. */
static Rank *latest;
static _Thread_local gboolean is_simulator_thread;
static pid_t simulator;

static void
rank_free(gpointer data)
{
  Rank *rank = data;
  for (int part = 0; part < PART_COUNT; part++) {
    if (rank->clear_part[part] != NULL)
      rank->clear_part[part](rank->parts[part]);
    g_free(rank->parts[part]);
  }
  g_free(rank->argv);
  g_strfreev(rank->arguments);
  g_free(rank);
}

Rank *
rank_new(Job *job, Process *process, const ImageCopy *copy)
{
  static const char *const no_arguments[] = {"program", NULL};
  const char *const *given = process->launch->arguments;
  Rank *rank = g_new0(Rank, 1);

  rank->job = job;
  rank->process = process;
  rank->copy = *copy;
  rank->arguments = g_strdupv((char **) (given != NULL ? given : no_arguments));
  rank->argv = g_memdup2(rank->arguments, (g_strv_length(rank->arguments) + 1) * sizeof(char *));
  process->modules[MODULE_PROGRAM].state = rank;
  process->modules[MODULE_PROGRAM].destroy = rank_free;
  is_simulator_thread = TRUE;
  simulator = getpid();
  return rank;
}

Rank *
rank_of(const Process *process)
{
  return process->modules[MODULE_PROGRAM].state;
}

Rank *
rank_current(void)
{
  return process_running != NULL ? rank_of(process_running) : latest;
}

void
rank_set_current(Rank *rank)
{
  latest = rank;
}

gboolean
rank_is_in_program(const Rank *rank)
{
  return is_simulator_thread && rank->process->library_depth == 0;
}

gboolean
rank_is_simulator_thread(void)
{
  return is_simulator_thread;
}

gboolean
rank_is_forked(void)
{
  return getpid() != simulator;
}

void
rank_pause(Rank *rank)
{
  Process *process = rank->process;

  if (job_checker(rank->job) != NULL)
    checker_notice_returns(job_checker(rank->job), process->rank, NULL);
  if (process->launch->program_paused != NULL)
    process->launch->program_paused(process);
}

void
rank_resume(Rank *rank)
{
  if (rank->process->launch->program_resumed != NULL)
    rank->process->launch->program_resumed(rank->process);
}

void
rank_pass_time(Rank *rank, Time duration)
{
  /* Inside an MPI call, it is paused already. */
  const gboolean is_in_program = rank_is_in_program(rank);

  if (is_in_program)
    rank_pause(rank);
  if (is_simulator_thread)
    transport_compute(rank->process->endpoint, duration);
  if (is_in_program)
    rank_resume(rank);
}

void
rank_look_at_clock(Rank *rank)
{
  if (!rank_is_in_program(rank)) {
    rank_pass_time(rank, rank_poll_time(rank));
    return;
  }
  rank_pause(rank);
  transport_poll(rank->process->endpoint, POLL_CLOCK);
  rank_resume(rank);
}

Time
rank_poll_time(const Rank *rank)
{
  return MAX(rank->process->settings->host_poll, TIME_NS);
}
