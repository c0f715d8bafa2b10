/* One run: a machine, and the MPI library's state for each of its ranks. */
#pragma once

#include "sim/check/checker.h"
#include "sim/hosts/machine.h"
#include "sim/runtime/process.h"

typedef struct Job Job;

/* `algorithms` and `arguments` are as in Launch. */
Job *job_new(const MachineConfig *config, const AlgorithmChoice *algorithms,
             const char *const *arguments, GError **error);
void job_free(Job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

const MachineConfig *job_config(const Job *job);
Machine *job_machine(Job *job);
Process *job_process(Job *job, int rank);

/* Before the run. The checker must outlast the job; without one, the getter gives NULL. */
void job_set_deadlock_reporter(Job *job, DeadlockReporter report, gpointer data);
void job_set_checker(Job *job, Checker *checker);
Checker *job_checker(const Job *job);

/* Gives every rank a stack and has it call `main`, in which MPI_* calls work. */
gboolean job_spawn(Job *job, gsize stack_size, int (*main)(Process *process, gpointer data),
                   gpointer data, GError **error);

/* Ends a spawned rank from its own stack, as if `main` had returned the status. */
G_NORETURN void job_exit_rank(Job *job, int rank, int status, Site site);

/* Has the function called whenever a spawned rank is about to run on its stack. */
void job_on_switch(Job *job, void (*switched_to)(Process *process));

/* Has them called when a rank leaves its own code, for MPI or for good, and when it returns. */
void job_around_calls(Job *job, void (*paused)(Process *process),
                      void (*resumed)(Process *process));

/* Runs the spawned ranks, or those begun with machine_start, to their end. A run that ends badly
 * sets the ErrorCode that fits: a crash, an abort, a non-zero return, a fatal finding, a deadlock
 * (emitted as a finding), Ctrl-C, a limit. The job can still be asked for its time and traffic. */
gboolean job_run(Job *job, GError **error);
/* After job_run: the rank whose abort, crash or bad exit failed it, or -1. */
int job_culprit(const Job *job);

/* Has it called before each of a rank's MPI calls that takes time. */
void job_before_calls(Job *job, void (*before)(Process *process, Site site));
