/* The call that a run of a collective scenario made, for looking at its schedules. */
#pragma once

#include "sim/cli/run/observers.h"
#include "sim/nbc_schedules/sample_call.h"

typedef struct {
  const Topology *topology;
  SampleCall *sample;
  CallSource source;
  const CollAlgorithm *algorithm; /* the one that ran; NULL if it could not */
} CollectiveCall;

CollectiveCall collective_call_of(const RunContext *context);
void collective_call_clear(CollectiveCall *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CollectiveCall, collective_call_clear)
