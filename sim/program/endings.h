/* What users are told of a run that ends badly. */
#pragma once

#include "sim/check/checker.h"
#include "sim/check/deadlock.h"
#include "sim/program/faults.h"
#include "sim/runtime/process.h"

/* Each is a new error, which gives the rank, the simulated time and the line where it can. */
GError *ending_by_abort(const Process *process, int status, const char *reason);
/* NULL if the rank has ended as it should. */
GError *ending_by_exit(const Process *process, int status, Site site);
/* `running` is the rank whose user code or MPI call was under way. It and the checker may be NULL.
 */
GError *ending_by_crash(const Machine *machine, Checker *checker, const Process *running,
                        const Fault *fault);
GError *ending_by_interrupt(const Machine *machine, int ranks, const Fault *fault);

/* A new array of where each rank stands. */
Standing *ending_standings(const Machine *machine, int ranks);
