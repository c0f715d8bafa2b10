#include "sim/program/frames.h"

#include <unwind.h>

#define CHAIN_LIMIT 48
#define CHAINS_KEPT 64

/* The calls under way at one MPI call, from the innermost. Unwinding takes microseconds, so a chain
 * is kept, and serves again whenever all its links are in place. */
typedef struct {
  Site site;
  guintptr bottom;
  int count;
  FrameLink links[];
} Chain;

typedef struct {
  guint64 made;
  Chain *kept[CHAINS_KEPT];
} Chains;

typedef struct {
  const Rank *rank;
  guintptr bottom;
  int count;
  FrameLink links[CHAIN_LIMIT];
} Walk;

/* A link of a call that has returned may lie between another's variables. */
__attribute__((no_sanitize("address"))) static gboolean
are_in_place(const FrameLink *links, int count)
{
  for (int i = 0; i < count; i++)
    if (*(const guintptr *) links[i].slot != links[i].value)
      return FALSE;
  return TRUE;
}

/* The unwinder gives each frame's address of execution with the top of the frame that it called. */
static _Unwind_Reason_Code
add_link(struct _Unwind_Context *context, void *data)
{
  Walk *walk = data;
  const FrameLink link = {_Unwind_GetCFA(context) - sizeof(guintptr), _Unwind_GetIP(context)};

  if (link.slot < walk->bottom)
    return _URC_NO_REASON;
  if (!frames_hold(walk->rank, link.slot) || !are_in_place(&link, 1))
    return _URC_END_OF_STACK;
  walk->links[walk->count++] = link;
  return walk->count < CHAIN_LIMIT ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static Chain *
chain_new(const Rank *rank, guintptr bottom)
{
  Walk walk = {.rank = rank, .bottom = bottom};

  _Unwind_Backtrace(add_link, &walk);
  Chain *chain = g_malloc(sizeof *chain + walk.count * sizeof(FrameLink));
  *chain = (Chain){rank->process->site, bottom, walk.count};
  memcpy(chain->links, walk.links, walk.count * sizeof(FrameLink));
  return chain;
}

static void
chains_clear(gpointer data)
{
  for (int i = 0; i < CHAINS_KEPT; i++)
    g_free(((Chains *) data)->kept[i]);
}

static const Chain *
present_chain(Rank *rank, guintptr bottom)
{
  Chains *chains = rank_part(rank, PART_FRAMES, sizeof *chains, chains_clear);

  for (guint64 i = 0; i < MIN(chains->made, CHAINS_KEPT); i++) {
    const Chain *chain = chains->kept[i];
    if (chain->site == rank->process->site && chain->bottom == bottom &&
        are_in_place(chain->links, chain->count))
      return chain;
  }
  Chain **place = &chains->kept[chains->made++ % CHAINS_KEPT];
  g_free(*place);
  return *place = chain_new(rank, bottom);
}

gboolean
frame_find(Rank *rank, guintptr address, Frame *owner)
{
  const Chain *chain = present_chain(rank, (guintptr) __builtin_frame_address(0));

  for (int i = 0; i < chain->count; i++) {
    if (address >= chain->links[i].slot)
      continue;
    owner->top = chain->links[i].slot;
    owner->link_count = MIN(chain->count - i, FRAME_LINKS);
    memcpy(owner->links, &chain->links[i], owner->link_count * sizeof(FrameLink));
    return TRUE;
  }
  return FALSE;
}

gboolean
frame_has_returned(const Rank *rank, const Frame *frame)
{
  const guintptr here = (guintptr) __builtin_frame_address(0);

  return (frames_hold(rank, here) && frame->top < here) ||
         !are_in_place(frame->links, frame->link_count);
}
