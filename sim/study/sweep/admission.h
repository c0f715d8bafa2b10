/* Deciding, before any work starts, whether a run can be done. */
#pragma once

#include "sim/study/sweep/sweep.h"

typedef struct Admission Admission;

typedef enum {
  VERDICT_ADMITTED,
  VERDICT_LEFT_OUT, /* its algorithm came from `all`, and is restricted */
  VERDICT_REFUSED,  /* with an error */
} Verdict;

Admission *admission_new(const Sweep *sweep);
void admission_free(Admission *admission);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Admission, admission_free)

/* Also fills in the run's memory, and its ranks if they are to fill the platform. */
Verdict admission_judge(Admission *admission, Run *run, GError **error);
/* Tells the user which algorithms were left out, and why. */
void admission_note_left_out(const Admission *admission);

/* What all ranks' calls have in common in a run of a collective scenario. */
CollArgs run_call_shape(const Run *run, Collective collective, const CollTopology *topology);
