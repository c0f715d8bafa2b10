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

/* A call of no bytes with root 0, an element of 1, a commutative, predefined and exact op, no
 * topology yet, and the radix, window and segment of the settings. */
CollArgs coll_args_init(Collective collective, int rank, int size, const Settings *settings);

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
