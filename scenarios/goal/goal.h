/* A GOAL file, LogGOPSim's text form of the schedules of all ranks, once it has been read. */
#pragma once

#include "sim/nbc_schedules/schedule.h"

#define GOAL_FILE_LIMIT ((gsize) 1 << 30)
#define GOAL_RANKS_LIMIT (1 << 24)
#define GOAL_RANK_OPERATIONS_LIMIT (1 << 24)
#define GOAL_UNITS_LIMIT 256 /* of CPUs, and of NICs */

typedef struct {
  StepKind kind; /* STEP_SEND, STEP_RECV or STEP_COMPUTE */
  int line;
  int peer; /* a receive's may be STEP_ANY */
  int tag;  /* numbered as they first appear; a receive's may be STEP_ANY */
  guint16 cpu, nic;
  guint64 amount; /* bytes, or a Time */
} GoalOperation;

/* The steps count from the rank's first operation. */
typedef struct {
  StepId step, required;
  gboolean only_started;
  int line;
} GoalDependency;

/* A rank's share of the two arrays. */
typedef struct {
  int line; /* 0 if the file has no block for it */
  guint first_operation, operations;
  guint first_dependency, dependencies;
} GoalRank;

typedef struct {
  char *path;
  int rank_count;
  int last_cpu, last_nic; /* the highest that an operation names */
  GoalRank *ranks;
  GArray *operations, *dependencies;
} Goal;

/* A bad line, or one that closes a cycle of dependencies, is an ERROR_INPUT with "PATH:LINE: ". */
Goal *goal_read(const char *path, GError **error);
void goal_free(Goal *goal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Goal, goal_free)

static inline const GoalOperation *
goal_operation(const Goal *goal, int rank, StepId step)
{
  return &g_array_index(goal->operations, GoalOperation, goal->ranks[rank].first_operation + step);
}

static inline const GoalDependency *
goal_dependency(const Goal *goal, int rank, guint index)
{
  return &g_array_index(goal->dependencies, GoalDependency,
                        goal->ranks[rank].first_dependency + index);
}

static inline gboolean
goal_has_streams(const Goal *goal)
{
  return goal->last_cpu > 0 || goal->last_nic > 0;
}

/* Its steps have the numbers of the rank's operations. */
Schedule *goal_schedule(const Goal *goal, int rank);
/* Of the dependencies on one cycle, the last in the file; NULL if the rank has no cycle. */
const GoalDependency *goal_find_cycle(const Goal *goal, int rank);
