/* A few ranks of the real library on a transport that has no time, only an order. Each thing that
 * can happen next is an item, and the caller takes them one at a time.
 *
 * The transport keeps no more order than sim/base/transport.h promises. A barrier or a sum counts
 * as one item for each rank, which exists once all have entered: that covers every algorithm. */
#pragma once

#include "sim/rma_protocols/window.h"

#define WORLD_MAX_RANKS 32
/* What an observer's clock advances by with each step. */
#define WORLD_STEP_TIME TIME_US

typedef struct World World;

/* All that it points to must outlast the execution. */
typedef struct {
  const Settings *settings;
  const int *host_of_rank;
  /* How often a call may repeat an attempt before it waits until nothing else can happen. */
  int free_retries;
  /* Each rank's program, as MPI calls between transport_enter and transport_leave. */
  void (*main)(Window *window, gpointer data);
  gpointer data;
} WorldSpec;

World *world_new(int ranks);
void world_free(World *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(World, world_free)

/* An execution begins with new events, and then with a new window whose ranks have yet to start.
 * The same items in the same order give the same execution. If one ends while a rank is blocked,
 * the world serves no other. */
EventStream *world_new_events(World *world);
void world_begin(World *world, const WorldSpec *spec);
void world_end(World *world);

/* Of guint: the items that can happen now. Empty at the end. */
const GArray *world_enabled(World *world);

static inline gboolean
items_include(const GArray *items, guint item)
{
  for (guint i = 0; i < items->len; i++)
    if (g_array_index(items, guint, i) == item)
      return TRUE;
  return FALSE;
}

#define STEP_CAUSES 3

typedef struct {
  guint item;
  /* Sets of objects. Two steps commute unless one writes what the other uses. */
  guint64 reads, writes;
  /* Earlier steps without which the item could not have happened, or -1. Complete on 3 ranks. */
  int causes[STEP_CAUSES];
  gboolean is_retry; /* that had to wait for all else */
} WorldStep;

WorldStep world_step(World *world, guint item);
int world_steps(const World *world);
/* A MonitorUse for the step under way. */
void world_use(guint64 object, gboolean writes, gpointer world);

Window *world_window(const World *world, int rank);
/* The MPI call that the rank is in, or NULL once its program is over. */
const char *world_call(const World *world, int rank);
