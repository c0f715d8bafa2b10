/* The call that a run of a collective scenario made, for looking at its schedules. */
#pragma once

#include "sim/nbc_schedules/sample_call.h"
#include "sim/study/observers/observers.h"

typedef struct {
  const CollTopology *topology;
  SampleCall *sample;
  CallSource source;
  const CollAlgorithm *algorithm; /* the one that ran; NULL if it could not */
} MeasuredCall;

MeasuredCall measured_call_of(const RunContext *context);
void measured_call_clear(MeasuredCall *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MeasuredCall, measured_call_clear)
