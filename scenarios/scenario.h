/* What can be simulated: a built-in workload, a user's program or a GOAL file. */
#pragma once

#include "sim/program/job.h"

/* The options that can affect a scenario. A sweep leaves the others out. */
typedef enum {
  AXIS_SIZE = 1 << 0,
  AXIS_ALGORITHM = 1 << 1,
  AXIS_ROOT = 1 << 2,
  AXIS_RMA = 1 << 3,
  AXIS_OVERLAP = 1 << 4, /* --compute and --polls */
} Axes;

typedef enum {
  SCENARIO_COLLECTIVE, /* its name is the collective's */
  SCENARIO_RMA,
  SCENARIO_PROGRAM,
  SCENARIO_GOAL,
} ScenarioKind;

#define COMPUTE_AS_PURE ((Time) -1)

typedef struct {
  guint64 bytes;
  int root;
  gboolean no_data;
  Time compute; /* 0 skips the overlap run; COMPUTE_AS_PURE is each rank's own pure time */
  int polls;
} Workload;

typedef enum {
  VERIFIED_NOTHING,
  VERIFIED_RIGHT,
  VERIFIED_WRONG,
} Verified;

typedef struct {
  gboolean measured;
  double pure, compute, overall; /* seconds, averaged over the ranks */
  int polls;
  double osu, imb; /* percent */
} Overlap;

typedef enum {
  METRIC_NUMBER,
  METRIC_SECONDS,
  METRIC_PER_SECOND,
} MetricUnit;

/* A figure that only some scenarios have. It becomes a result field and a column. */
typedef struct {
  const char *name; /* static */
  MetricUnit unit;
  double value;
} Metric;

#define MEASUREMENT_MAX_METRICS 8

/* Starts zeroed. */
typedef struct {
  Time time;
  Traffic traffic;
  GArray *link_loads;
  Verified verified;
  char *wrong_data;      /* the first difference, when VERIFIED_WRONG */
  const char *algorithm; /* the one that ran, or NULL */
  Overlap overlap;
  Metric metrics[MEASUREMENT_MAX_METRICS];
  int metric_count;
} Measurement;

void measurement_clear(Measurement *measurement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Measurement, measurement_clear)

/* A run, as far as it is known before a platform is loaded. */
typedef struct {
  const Workload *workload;
  const Settings *settings;
  const AlgorithmChoice *algorithms;
  int ranks;
  gboolean is_traced; /* its events are recorded, for a timeline or a critical path */
} RunOutline;

typedef struct Scenario Scenario;
struct Scenario {
  const char *name;
  const char *summary;
  ScenarioKind kind;
  guint axes;
  int ranks; /* if not 0, the only number that it runs on */
  gconstpointer details;
  /* Refuses, as ERROR_INPUT, a run that makes no sense; else estimates its bytes of memory. */
  gboolean (*admit)(const Scenario *scenario, const RunOutline *run, guint64 *memory,
                    GError **error);
  /* Fails as job_run does, leaving in the measurement what is known. Wrong data is no error. */
  gboolean (*run)(const Scenario *scenario, Job *job, const Workload *workload,
                  Measurement *measurement, GError **error);
};

/* Each NULL-ended. */
const Scenario *const *collective_scenarios(void);
const Scenario *const *rma_scenarios(void);
