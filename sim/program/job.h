/* One run: a machine, and the MPI library's state for each of its ranks. */
#pragma once

#include "sim/network_models/machine.h"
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

/* Gives every rank a stack and has it call `main`, in which MPI_* calls work. */
gboolean job_spawn(Job *job, gsize stack_size, int (*main)(Process *process, gpointer data),
                   gpointer data, GError **error);

/* Runs the spawned ranks, or those begun with machine_start, to their end. A run that ends badly
 * sets the ErrorCode that fits: a crash, an abort, a non-zero return, a fatal finding, a deadlock
 * (emitted as a finding), Ctrl-C, a limit. The job can still be asked for its time and traffic. */
gboolean job_run(Job *job, GError **error);
