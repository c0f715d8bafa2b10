/* What each collective is, whichever algorithm runs it. */
#pragma once

#include "fencepost/schedule.h"
#include "sim/base/settings.h"

/* What the input or the output of a call holds. */
typedef enum {
  SIDE_NONE,
  SIDE_ONE,
  SIDE_ONE_AT_ROOT,
  SIDE_PER_RANK,
  SIDE_PER_RANK_AT_ROOT,
  SIDE_PER_NEIGHBOR,
} SideShape;

typedef struct {
  const char *name; /* "iallreduce" */
  SideShape input, output;
  gboolean rooted;
  gboolean reduces;
  gboolean uneven; /* a v or w form */
  gboolean has_in_place;
} CollectiveInfo;

const CollectiveInfo *collective_info(Collective collective);
/* Ignores letter case and takes "allreduce" for "iallreduce". Else ERROR_INPUT. */
gboolean collective_find(const char *name, Collective *collective, GError **error);

/* A collective in its blocking or its nonblocking form. */
typedef struct {
  Collective collective;
  gboolean blocking;
} CollForm;

static inline gboolean
call_equal(CollForm one, CollForm other)
{
  return one.collective == other.collective && one.blocking == other.blocking;
}

/* "allreduce" or "iallreduce" */
const char *call_name(CollForm call);
gboolean call_find(const char *name, CollForm *call);

#define SEGMENT_WHOLE G_MAXSIZE

/* What a tuning rule fixes of its algorithm's arguments. A zero leaves the setting in force. */
struct CollPreset {
  int radix;
  gsize segment;
  gsize default_segment; /* only if coll.segment is 0 */
  gboolean in_turn;
  gboolean blocking; /* the call that the rule is for; this one always holds */
};

/* The same call as every rank sees it. What `args` fills in lasts until it is next called. */
typedef struct {
  int size;
  void (*args)(gpointer data, int rank, CollArgs *args);
  gpointer data;
} CallSource;

static inline CollArgs
call_source_args(const CallSource *call, int rank)
{
  CollArgs args;
  call->args(call->data, rank, &args);
  return args;
}
