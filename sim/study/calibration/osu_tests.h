/* The OSU benchmarks between two ranks, replayed with no payload. */
#pragma once

#include "scenarios/scenario.h"

/* The operations that a bandwidth test keeps under way. */
#define OSU_WINDOW 64

typedef enum {
  OSU_SEND,
  OSU_PUT,
  OSU_GET,
  OSU_ACCUMULATE,
  OSU_GET_ACCUMULATE,
  OSU_FETCH_AND_OP,
  OSU_COMPARE_AND_SWAP,
} OsuOperation;

typedef enum {
  OSU_LATENCY,
  OSU_BANDWIDTH,
  OSU_BOTH_WAYS, /* the bandwidth of two streams, one each way */
} OsuFigure;

typedef struct {
  const char *name;  /* "osu_put_bw" */
  const char *title; /* a regular expression for what follows "OSU " in its output */
  OsuOperation operation;
  OsuFigure figure;
} OsuTest;

/* Ended by a NULL name. */
extern const OsuTest osu_tests[];

/* NULL if there is none. */
const OsuTest *osu_test_find(const char *name);

typedef enum {
  OSU_FLUSH,
  OSU_FLUSH_LOCAL,
  OSU_LOCK,
  OSU_LOCK_ALL,
  OSU_FENCE,
  OSU_PSCW,
  OSU_SYNC_COUNT,
} OsuSync;

/* As the benchmarks' --sync-option takes them. NULL-ended. */
extern const char *const osu_sync_names[];

typedef struct {
  const OsuTest *test;
  OsuSync sync; /* of a one-sided test */
  guint64 bytes;
} OsuRun;

/* `sync` is "" for the benchmark's default. Refuses what the benchmark cannot run. */
gboolean osu_run_init(OsuRun *run, const OsuTest *test, const char *sync, guint64 bytes,
                      GError **error);

static inline int
osu_run_window(const OsuRun *run)
{
  return run->test->figure == OSU_LATENCY ? 1 : OSU_WINDOW;
}
