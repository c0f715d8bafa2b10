/* Carries out the steps that have no matching receive: one-sided ones, and those of the switches.
 */
#pragma once

#include "sim/nbc_schedules/schedule.h"
#include "sim/runtime/comm.h"
#include "sim/runtime/op.h"

typedef struct RemoteSteps RemoteSteps;

/* One rank's run of a schedule. What it points to outlasts the RemoteSteps. */
typedef struct {
  Comm *comm; /* not an intercommunicator */
  const Schedule *schedule;
  guint8 *const *slots; /* each may be NULL */
  guint64 context;
  gint64 first_tag;
  const Op *op;
  const Datatype *type;
  ScheduleEvent names;
} RemoteCall;

/* Opens the slots to the peers, until it is freed. */
RemoteSteps *remote_steps_new(const RemoteCall *call);
void remote_steps_free(RemoteSteps *steps);

/* `done` may run within the call. A put or get that starts before its peer is ready ends the run.
 */
void remote_steps_start(RemoteSteps *steps, StepId id, Callback done);
