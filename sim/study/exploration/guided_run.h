/* Having this command's runs follow a guide. */
#pragma once

#include "sim/core/chooser.h"
#include "sim/study/exploration/scheduler.h"
#include "sim/study/observers/observers.h"
#include "sim/trace/trace.h"

typedef enum {
  GUIDED_SEARCH, /* the run adds the field GUIDED_FIELD: a GuidedOutcome, its steps and reversals */
  GUIDED_EXAMPLE, /* it stands for an exploration that found no failure */
  GUIDED_REPLAY,  /* it tells its choices */
} GuidedPurpose;

#define GUIDED_FIELD "steps"

typedef struct {
  Course course;
  guint gaps;
} GuidedOutcome;

/* For the runs of this process and of those that it forks. It keeps a reference; NULL ends it. */
void guided_run_set(GArray *guide, GuidedPurpose purpose);
/* For the run's machine; NULL unless it is guided. */
Chooser *guided_run_chooser(void);
/* After the observer has finished. */
void guided_run_mark_choices(Trace *trace);

/* It holds ranks back before the other observers learn that a call has ended, so it goes first. */
extern const RunObserver guided_run_observer;
