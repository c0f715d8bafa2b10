#include "sim/check/program_memory.h"

#include "sim/base/error.h"
#include "sim/check/calls/strict_replay.h"
#include "sim/check/local_accesses.h"
#include "sim/check/memory/buffers.h"
#include "sim/check/memory/heap_blocks.h"
#include "sim/check/rma/areas.h"
#include "sim/check/source_lines.h"
#include "sim/rma_protocols/window.h"

#include <malloc.h>

/* More than one, so that the held blocks grow fewer. */
#define RETRIES_PER_FREE 2

/* Freed by the program while it was pinned. */
typedef struct {
  int rank;
  void *start;
  gsize size;
  GDestroyNotify release;
} HeldBlock;

void
checker_follow_program(Checker *checker, Process *process, const void *frame)
{
  CheckedRank *rank = &checker->ranks[process->rank];

  if (checker->replay == NULL)
    replay_begin(checker);
  heap_blocks_begin();
  rank->process = process;
  rank->stack = (Range){(guintptr) frame - process->settings->stack_size, (guintptr) frame};
}

static void
check_giving_up(Checker *checker, int rank, Range range, CallEvent call)
{
  local_accesses_flush(checker);
  buffers_check_release(checker, rank, range, call);
  areas_release(checker, rank, range, call);
}

static CallEvent
stamp_call(Checker *checker, int rank, CallEvent call)
{
  const Process *process = checker->ranks[rank].process;

  checker->now = transport_now(process->endpoint);
  return (CallEvent){call.name, checker_trace(checker, rank, call.site), checker->now};
}

/* ---- The stack ---- */

static void
end_run(Process *process, CallEvent pending, Site site)
{
  const SourceLine *line = source_line(pending.site);
  g_autofree char *place =
      line != NULL ? g_strdup_printf(" at %s:%d", line->file, line->line) : g_strdup("");
  char reason[512];

  g_snprintf(reason, sizeof reason,
             "its pending %s%s would write to a variable of a function that has returned",
             pending.name, place);
  g_clear_pointer(&place, g_free);
  process->site = site;
  process->launch->abort(process, ERROR_FAILED, reason);
}

void
checker_notice_returns(Checker *checker, int rank, Site site)
{
  CheckedRank *state = &checker->ranks[rank];
  CallEvent writer = {0}, returning = {0};
  guintptr top;

  checker->stack_owner = NULL;
  if (state->pins.frames == NULL)
    return;
  for (Pin *pin; (pin = pins_take_returned(&state->pins, checker_stack(checker, rank), &top));) {
    const Range lost = {pin->bytes.span.start, MIN(pin->bytes.span.end, top)};
    returning = stamp_call(checker, rank, (CallEvent){.name = RETURNING, .site = site});
    if (pin->role == PIN_WINDOW)
      window_forsake(state->process, area_part(pin)->window->id, (const void *) lost.start);
    if (pin_role_is_written(pin->role) && writer.name == NULL)
      writer = *pin->call;
    check_giving_up(checker, rank, lost, returning);
  }
  if (writer.name != NULL)
    end_run(state->process, writer, returning.site);
}

/* ---- The heap ---- */

gboolean
checker_is_pinned(Checker *checker, int rank, const void *start, gsize size)
{
  const Range range = {(guintptr) start, (guintptr) start + size};
  return pins_find(&checker->ranks[rank].pins, range) != NULL;
}

const char *
checker_window_allocator(Checker *checker, int rank, const void *memory)
{
  const Part *part = areas_find(checker, rank, (Range){(guintptr) memory, (guintptr) memory + 1});
  const int flavor = part != NULL ? part->window->flavor : MPI_WIN_FLAVOR_CREATE;

  return flavor == MPI_WIN_FLAVOR_ALLOCATE || flavor == MPI_WIN_FLAVOR_SHARED
             ? part->created_at.name
             : NULL;
}

gboolean
checker_give_up(Checker *checker, int rank, const void *start, gsize size, CallEvent call)
{
  const Process *process = checker->ranks[rank].process;

  if (process == NULL || !checker_is_pinned(checker, rank, start, size))
    return FALSE;
  checker->stack_owner = NULL;
  /* An attribute's callback may free a window's memory before MPI_Win_free has synchronised. */
  if (process->library_depth == (g_str_has_prefix(call.name, "MPI_") ? 1 : 0))
    check_giving_up(checker, rank, (Range){(guintptr) start, (guintptr) start + size},
                    stamp_call(checker, rank, call));
  return TRUE;
}

static void
release_block(gpointer data)
{
  g_autofree HeldBlock *block = data;
  block->release(block->start);
}

static void
retry_held_blocks(Checker *checker)
{
  for (int i = 0; i < RETRIES_PER_FREE && checker->held_blocks.length > 0; i++) {
    HeldBlock *block = g_queue_pop_head(&checker->held_blocks);
    if (checker_is_pinned(checker, block->rank, block->start, block->size))
      g_queue_push_tail(&checker->held_blocks, block);
    else
      release_block(block);
  }
}

void
checker_free_block(Checker *checker, int rank, void *block, CallEvent call, GDestroyNotify release)
{
  const HeldBlock held = {rank, block, malloc_usable_size(block), release};

  if (!checker->holds_all_blocks)
    retry_held_blocks(checker);
  if (checker_give_up(checker, rank, block, held.size, call) || checker->holds_all_blocks)
    g_queue_push_tail(&checker->held_blocks, g_memdup2(&held, sizeof held));
  else
    release(block);
}

void
program_memory_on_release(Checker *checker, const Event *event)
{
  const ReleaseEvent *given = event->release;

  checker_give_up(checker, event->rank, (const void *) given->start, given->size,
                  (CallEvent){.name = given->call, .site = given->site});
}

void
program_memory_clear(Checker *checker)
{
  g_queue_clear_full(&checker->held_blocks, release_block);
  heap_blocks_end();
}

gboolean
checker_find_buffer(Checker *checker, guintptr start, guintptr end, BufferOwner *owner)
{
  for (int rank = 0; rank < checker->rank_count; rank++) {
    const Pin *pin = pins_find(&checker->ranks[rank].pins, (Range){start, end});
    if (pin != NULL) {
      *owner = (BufferOwner){rank, *pin->call};
      return TRUE;
    }
  }
  return FALSE;
}
