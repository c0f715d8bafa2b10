/* The simulated time that a program's own code takes, between its MPI calls. */
#pragma once

#include "sim/program/rank.h"

/* The unit of counted work is a byte of machine code that is run. docs/running-programs.md compares
 * this rate with what applications take. */
#define TIME_PER_WORK ((Time) 17) /* picoseconds */

/* What the program's copies add their work to. */
extern WorkCounter compute_counter;

/* Before job_spawn. The model is a value of the setting `compute`, other than COMPUTE_AUTO. */
void compute_begin(Job *job, int model);

/* The time of the running rank's work since it last paused; TIME_LIMIT if only a pause can tell. */
Time compute_uncharged(const Process *process);

/* Has the function called when an instrumented rank has done so much work since it last paused,
 * whether or not that takes time. */
void compute_slice(Time length, void (*over)(Site site));
/* In that function: the work that is not charged yet, and how much more may be done before the next
 * call. */
Time compute_counted(void);
void compute_grant(Time length);

/* For a function that the program calls in place of libc's, and that takes about so long. */
static inline void
compute_count(Time duration)
{
  work_counter_add(&compute_counter, duration / TIME_PER_WORK);
}
