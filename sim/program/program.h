/* A user's MPI program, run as the ranks of a job. */
#pragma once

#include "sim/program/job.h"

typedef struct Program Program;

typedef struct {
  gboolean check_memory;     /* --check memory */
  gboolean measures_compute; /* some run has compute=measured */
} ProgramOptions;

/* Whether program_open would compile the file, going by its name. */
gboolean program_is_source(const char *path);

/* Compiles a C or C++ file, or reads what simulate-cc built. None of its code runs yet, and the
 * result serves any number of runs, in forked processes too. Fails with ERROR_INPUT. */
Program *program_open(const char *path, const ProgramOptions *options, GError **error);
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

/* What its own code takes time by: a value of the setting `compute` other than COMPUTE_AUTO.
 * `repeats` says that the run must, as under a seed. */
int program_compute_model(const Program *program, const Settings *settings, gboolean repeats);
gboolean program_is_unoptimised(const Program *program);

/* Refuses what it cannot do, such as more ranks than can be loaded; else estimates the bytes that
 * they need to start. */
gboolean program_admit(const Program *program, const Settings *settings, int ranks, guint64 *memory,
                       GError **error);

/* Loads a copy for each rank and runs them, failing as job_run does. The job's arguments are the
 * whole argv. The ranks write whole lines to descriptors 1 and 2, and rank 0 reads descriptor 0.
 * The copies stay loaded, so give each run a process of its own. */
gboolean program_run(const Program *program, Job *job, GError **error);
