/* What `simulate tune` has found: enough to write the library's file and the report. */
#pragma once

#include <json-glib/json-glib.h>

#include "sim/nbc_schedules/selection/key_tree.h"
#include "sim/nbc_schedules/selection/library.h"

/* The calls that a file may tell apart by their op. */
typedef enum {
  OPS_USUAL,       /* a predefined op on enough elements, or no op */
  OPS_COMMUTATIVE, /* the others that commute */
  OPS_ORDERED,
  OPS_COUNT,
} OpClass;

/* A call, on the communicators that the library's file cannot tell apart. */
typedef struct {
  CollForm call;
  Hierarchy hierarchy;
  int ranks;    /* 0 if one choice must serve all, as in libnbc */
  int per_host; /* of a parent */
} RaceKey;

typedef struct {
  guint64 from; /* a size as the library's file has it */
  Pick pick;    /* without an algorithm, the default */
} Rung;

typedef struct {
  int ranks, per_host;
  guint64 bytes;
  double by_default, tuned; /* seconds */
  Pick pick;
} TunedPoint;

typedef struct {
  RaceKey key;
  guint task;
  GArray *ladders[OPS_COUNT]; /* of Rung, from 0; empty for a class that the call has not */
  GArray *points;             /* of TunedPoint */
} RaceResult;

RaceResult *race_result_new(RaceKey key);
void race_result_free(RaceResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RaceResult, race_result_free)

gboolean race_result_changes_anything(const RaceResult *result);

typedef struct {
  const Library *library;
  KeyTree *base; /* the default file of the user's MPICH, or NULL */
  char *platform;
  double margin;        /* a fraction of the default's time */
  gboolean commutative; /* the user promises that every op is */
  char *id;             /* the same for all shards */
  JsonObject *given;    /* likewise: the text of each option, setting and input's digest */
  char *shard;          /* "I/N" */
  guint tasks;
  GPtrArray *results; /* of RaceResult, in the order of their tasks */
} Tuning;

Tuning *tuning_new(void);
void tuning_free(Tuning *tuning);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tuning, tuning_free)

gboolean tuning_is_for_mpich(const Tuning *tuning);
gboolean tuning_tells_apart(const Tuning *tuning, CollForm call, OpClass ops);
/* What a ladder's sizes are, or FACT_NONE if one choice must serve all. */
Fact tuning_size(const Tuning *tuning, CollForm call);

gboolean pick_equal(const Pick *one, const Pick *other);
/* "default", "binomial", "chain, k=4, 32 KiB" */
char *pick_describe(const Pick *pick);

/* A choice holds from the number of ranks that it was raced on up to the next that was, or else to
 * twice that. Powers of two and the other numbers, which suit other algorithms, go separately. */
typedef struct {
  int from;
  const RaceResult *result; /* NULL for the default */
} RankRange;

/* Of RankRange, from 1: for the results that have the key but for its ranks. */
GArray *rank_ranges(const GPtrArray *results, RaceKey key);
