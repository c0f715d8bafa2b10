/* Runs one execution, a decision at a time.
 *
 * Whatever MPI leaves open is held back until nothing else moves. Then one move is made, and the
 * run goes on until it is quiet again. Calls that may wait do so, unless the guide needs them to
 * return, so that every deadlock which some library has is one here. */
#pragma once

#include "sim/study/exploration/execution.h"

typedef enum {
  COURSE_FOLLOWED,
  COURSE_STRAYED,  /* a move of the guide never became possible */
  COURSE_TOO_LONG, /* it was stopped at STEP_LIMIT */
  COURSE_STALLED,  /* a rank span where it could not be held, and kept the others from moving */
} Course;

#define STEP_LIMIT 10000

/* Before the job runs. It makes the guide's moves, in their order where they conflict, and
 * otherwise the oldest that is possible. The guide, of Step, must outlast it. */
void scheduler_begin(Job *job, const GArray *guide);
/* After the run. */
Course scheduler_course(void);
void scheduler_end(void);
