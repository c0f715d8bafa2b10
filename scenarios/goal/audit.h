/* Watches a GOAL file run, and reports by their lines the sends and receives that do not pair. */
#pragma once

#include "scenarios/goal/goal.h"
#include "sim/program/job.h"

typedef struct GoalAudit GoalAudit;

/* Before the run. It becomes the job's reporter of deadlocks. */
GoalAudit *goal_audit_new(const Goal *goal, Job *job);
/* No step may run after this. */
void goal_audit_free(GoalAudit *audit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GoalAudit, goal_audit_free)

/* After a run that finished. A message that was never received, or was longer than its receive, is
 * a finding and an ERROR_MISUSE. */
gboolean goal_audit_messages(const GoalAudit *audit, GError **error);
