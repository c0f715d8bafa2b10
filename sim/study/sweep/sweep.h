/* A sweep: the runs that a command line asks for, all found possible before any begins. */
#pragma once

#include "scenarios/scenario.h"
#include "sim/platform/placement.h"
#include "sim/study/input/algorithm_list.h"
#include "sim/study/input/options.h"

#define SWEEP_LIMIT 100000
#define RANKS_LIMIT (1 << 24)

typedef enum {
  CHECK_MEMORY,
  CHECK_CALLS,
  CHECK_OFF,
} CheckLevel;

/* NULL-ended, in the order of CheckLevel. */
extern const char *const check_names[];

typedef struct {
  char *name; /* as it was typed; both are NULL when no platform is given */
  PlatformSource *source;
} NamedPlatform;

/* A platform with one value of each setting. Many runs share one. */
typedef struct {
  const NamedPlatform *platform;
  const char *rma; /* the preset; NULL if the scenario has no use for one */
  Settings settings;
  guint loader; /* the same for those that differ in nothing that loading a platform reads */
} Setup;

typedef struct {
  const Setup *setup;
  const char *network;
  int ranks;
  Placement placement;
  Progress progress;
  const AlgorithmVariant *algorithm; /* NULL if the scenario has no use for one */
  Workload workload;
  gboolean seeded;
  guint32 seed;
  guint64 memory; /* an estimate, in bytes, without the platform's */
} Run;

static inline guint64
run_platform_memory(const Run *run)
{
  const PlatformSource *source = run->setup->platform->source;
  return source != NULL ? platform_source_memory(source) : 0;
}

/* The values that each option takes. An array of numbers holds gint64. */
typedef struct {
  GPtrArray *platforms; /* of NamedPlatform */
  GArray *networks, *ranks_per_node, *ranks, *roots, *sizes, *progress, *rma, *compute, *polls;
  GArray *seeds;
  GStrv placements;
  AlgorithmList *algorithm_list;
  GPtrArray *algorithms;  /* of AlgorithmVariant; NULL with the list, where they have no effect */
  GPtrArray *assignments; /* of Assignment */
} SweepAxes;

/* A note that bears on the results of its runs, and goes into each one's. */
typedef struct {
  const NamedPlatform *platform; /* NULL for all */
  const char *kind, *message;    /* static or interned */
} SweepWarning;

typedef struct {
  const Options *options;
  const Scenario *scenario;
  Collective collective; /* of a SCENARIO_COLLECTIVE */
  CheckLevel check;
  SweepAxes axes;
  GHashTable *setups;
  GArray *runs;       /* of Run; those with one loader are neighbours */
  GArray *parameters; /* of Parameter, the slowest to change first */
  GArray *warnings;   /* of SweepWarning */
  guint shard, shards;
} Sweep;

static inline const Run *
sweep_run(const Sweep *sweep, guint index)
{
  return &g_array_index(sweep->runs, Run, index);
}

/* Shards take turns, so that each gets its share of the large runs. */
static inline gboolean
sweep_shard_has(const Sweep *sweep, guint index)
{
  return index % sweep->shards == sweep->shard;
}
