#include "sim/program/frames.h"

#include <unwind.h>

#define CHAIN_LIMIT 48
#define CHAINS_KEPT 64
#define DWARF_FRAME_POINTER 6

/* The calls under way at one MPI call, from the innermost. Unwinding takes microseconds, so a chain
 * is kept, and serves again whenever all its links are in place. A frame whose size varies may have
 * left its old link in an array, so the saved frame pointers must be in place too. */
typedef struct {
  Site site;
  guintptr bottom;
  int count;
  FrameLink links[CHAIN_LIMIT];
  GArray *pointers; /* of FrameLink */
} Chain;

typedef struct {
  guint64 made;
  Chain *kept[CHAINS_KEPT];
} Chains;

typedef struct {
  const Rank *rank;
  Chain *chain;
  guintptr pointer;  /* the frame pointer's register, in the function that the last link leads to */
  guintptr searched; /* it was not saved below this */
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

/* The unwinder does not say where a register was saved, so every copy counts. */
static void
add_pointer(Walk *walk, FrameLink own)
{
  const Chain *chain = walk->chain;
  const FrameLink above = {walk->pointer + sizeof(guintptr), own.value};

  if (chain->count == 0 || walk->pointer < chain->links[chain->count - 1].slot ||
      walk->pointer >= own.slot || !are_in_place(&above, 1))
    return; /* the function has no frame pointer, and so a fixed size */
  for (FrameLink saved = {walk->searched, walk->pointer};
       saved.slot < chain->links[chain->count - 1].slot; saved.slot += sizeof(guintptr))
    if (are_in_place(&saved, 1))
      g_array_append_val(chain->pointers, saved);
  walk->searched = walk->pointer;
}

/* The unwinder gives each frame's address of execution with the top of the frame that it called. */
static _Unwind_Reason_Code
add_link(struct _Unwind_Context *context, void *data)
{
  Walk *walk = data;
  Chain *chain = walk->chain;
  const FrameLink link = {_Unwind_GetCFA(context) - sizeof(guintptr), _Unwind_GetIP(context)};

  if (link.slot < chain->bottom)
    return _URC_NO_REASON;
  if (!frames_hold(walk->rank, link.slot) || !are_in_place(&link, 1))
    return _URC_END_OF_STACK;
  add_pointer(walk, link);
  walk->pointer = _Unwind_GetGR(context, DWARF_FRAME_POINTER);
  chain->links[chain->count++] = link;
  return chain->count < CHAIN_LIMIT ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static Chain *
chain_new(const Rank *rank, guintptr bottom)
{
  Chain *chain = g_new(Chain, 1);

  *chain = (Chain){.site = rank->process->site,
                   .bottom = bottom,
                   .pointers = g_array_new(FALSE, FALSE, sizeof(FrameLink))};
  _Unwind_Backtrace(add_link, &(Walk){.rank = rank, .chain = chain, .searched = bottom});
  return chain;
}

static void
chain_free(Chain *chain)
{
  g_array_unref(chain->pointers);
  g_free(chain);
}

static void
chains_clear(gpointer data)
{
  for (int i = 0; i < CHAINS_KEPT; i++)
    g_clear_pointer(&((Chains *) data)->kept[i], chain_free);
}

static const Chain *
present_chain(Rank *rank, guintptr bottom)
{
  Chains *chains = rank_part(rank, PART_FRAMES, sizeof *chains, chains_clear);

  for (guint64 i = 0; i < MIN(chains->made, CHAINS_KEPT); i++) {
    const Chain *chain = chains->kept[i];
    if (chain->site == rank->process->site && chain->bottom == bottom &&
        are_in_place(chain->links, chain->count) &&
        are_in_place((const FrameLink *) chain->pointers->data, (int) chain->pointers->len))
      return chain;
  }
  Chain **place = &chains->kept[chains->made++ % CHAINS_KEPT];
  g_clear_pointer(place, chain_free);
  return *place = chain_new(rank, bottom);
}

gboolean
frame_find(Rank *rank, guintptr address, Frame *owner)
{
  const Chain *chain = present_chain(rank, (guintptr) __builtin_frame_address(0));

  /* What lies below the stack's end belongs to another coroutine. */
  for (int i = 0; address >= chain->bottom && i < chain->count; i++) {
    if (address >= chain->links[i].slot)
      continue;
    owner->top = chain->links[i].slot;
    owner->link_count = MIN(chain->count - i, FRAME_LINKS);
    memcpy(owner->links, &chain->links[i], owner->link_count * sizeof(FrameLink));
    return TRUE;
  }
  return FALSE;
}

static _Unwind_Reason_Code
note_top(struct _Unwind_Context *context, void *top)
{
  *(guintptr *) top = MAX(*(guintptr *) top, _Unwind_GetCFA(context));
  return _URC_NO_REASON;
}

/* A coroutine's stack may be an array on the rank's, above functions that have not returned. */
static gboolean
is_in_coroutine(const Rank *rank)
{
  guintptr top = 0;

  _Unwind_Backtrace(note_top, &top);
  return top < rank->stack_top;
}

gboolean
frame_has_returned(const Rank *rank, const Frame *frame)
{
  const guintptr here = (guintptr) __builtin_frame_address(0);

  return !are_in_place(frame->links, frame->link_count) ||
         (frames_hold(rank, here) && frame->top < here && !is_in_coroutine(rank));
}
