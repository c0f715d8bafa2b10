#include "sim/check/checker.h"

#include "sim/base/error.h"
#include "sim/check/calls/collectives.h"
#include "sim/check/calls/handles.h"
#include "sim/check/calls/messages.h"
#include "sim/check/calls/operations.h"
#include "sim/check/calls/strict_replay.h"
#include "sim/check/local_accesses.h"
#include "sim/check/rma/notifications.h"
#include "sim/check/rma/synchronisation.h"
#include "sim/check/rma/transfers.h"
#include "sim/check/rma/windows.h"

#include <sys/single_threaded.h>

typedef void (*Handler)(Checker *checker, const Event *event);

static void
on_call(Checker *checker, const Event *event)
{
  CheckedRank *rank = &checker->ranks[event->rank];

  rank->call = event->call;
  rank->finalized = FALSE; /* a session may begin after another has ended */
  if (rank->process == NULL)
    return;
  if (rank->process->library_depth > 1)
    checker->stack_owner = NULL;
  rank->call.site = checker_trace(checker, event->rank, event->call.site);
}

static void
on_finalize(Checker *checker, const Event *event)
{
  operations_on_finalize(checker, event);
  synchronisation_on_finalize(checker, event);
}

static const Handler handlers[EVENT_KIND_COUNT] = {
    [EVENT_CALL_BEGIN] = on_call,
    [EVENT_SEND] = messages_on_start,
    [EVENT_RECEIVE] = messages_on_start,
    [EVENT_MATCH] = messages_on_match,
    [EVENT_COLLECTIVE] = collectives_on_start,
    [EVENT_AWAIT] = operations_on_await,
    [EVENT_COMPLETION] = operations_on_completion,
    [EVENT_REQUEST_FREE] = operations_on_request_free,
    [EVENT_RELEASE] = program_memory_on_release,
    [EVENT_ORPHAN_END] = operations_on_orphan_end,
    [EVENT_FILE_ACCESS] = operations_on_file_access,
    [EVENT_HANDLE] = handles_on_change,
    [EVENT_CANCEL] = messages_on_cancel,
    [EVENT_TOUCH] = local_accesses_on_touch,
    [EVENT_FINALIZE] = on_finalize,
    [EVENT_WINDOW] = windows_on_change,
    [EVENT_RMA] = synchronisation_on_rma,
    [EVENT_RMA_APPLIED] = transfers_on_applied,
    [EVENT_SYNC_BEGIN] = synchronisation_on_begin,
    [EVENT_SYNC_END] = synchronisation_on_end,
    [EVENT_NOTIFY] = notifications_on_counter,
    [EVENT_LOCK] = synchronisation_on_lock,
};

static void
observe(const Event *event, gpointer data)
{
  Checker *checker = data;

  if (checker->log != NULL)
    local_accesses_flush(checker);
  checker->now = event->time;
  handlers[event->kind](checker, event);
  if (G_UNLIKELY(checker->stopped != NULL)) {
    Process *culprit = g_steal_pointer(&checker->stopped);
    culprit->launch->abort(culprit, ERROR_MISUSE, NULL);
  }
}

Checker *
checker_new(EventStream *events, int ranks, const Suppressions *suppressions)
{
  Checker *checker = g_new0(Checker, 1);
  guint64 kinds = 0;

  checker->events = events;
  checker->suppressions = suppressions;
  checker->began_with_one_thread = __libc_single_threaded != 0;
  checker->rank_count = ranks;
  checker->ranks = g_new0(CheckedRank, ranks);
  for (int rank = 0; rank < ranks; rank++)
    checker->ranks[rank].present.stamp = (Stamp){rank, 1};
  collectives_init(checker);
  windows_init(checker);

  for (int kind = 0; kind < EVENT_KIND_COUNT; kind++)
    kinds |= handlers[kind] != NULL ? EVENT_BIT(kind) : 0;
  events_observe(events, kinds, observe, checker);
  return checker;
}

void
checker_watch_memory(Checker *checker)
{
  local_accesses_init(checker);
}

const MemoryWatch *
checker_memory_watch(const Checker *checker)
{
  return checker != NULL && checker->log != NULL ? &checker->watch : NULL;
}

static gboolean
all_have_finalized(const Checker *checker)
{
  for (int rank = 0; rank < checker->rank_count; rank++)
    if (!checker->ranks[rank].finalized)
      return FALSE;
  return TRUE;
}

guint64
checker_finish(Checker *checker)
{
  local_accesses_flush(checker);
  windows_finish(checker);
  collectives_report_unjoined(checker);
  replay_finish(checker);
  if (all_have_finalized(checker)) {
    messages_warn_of_unreceived(checker);
    handles_warn_of_leaks(checker);
  }
  if (checker->log != NULL && checker->began_with_one_thread && !__libc_single_threaded)
    WARN(checker, WARNING_THREADS, NULL,
         party_new(NO_RANK, (CallEvent){0},
                   "the program starts threads; the loads and stores of a rank's other threads are "
                   "not watched, so their races are not found"));
  return checker->suppressed;
}

void
checker_free(Checker *checker)
{
  operations_clear(checker);
  g_hash_table_unref(checker->comms);
  windows_clear(checker);
  local_accesses_clear(checker);
  for (int rank = 0; rank < checker->rank_count; rank++) {
    moment_clear(&checker->ranks[rank].present);
    moment_clear(&checker->ranks[rank].acquired);
    pins_clear(&checker->ranks[rank].pins);
  }
  program_memory_clear(checker);
  handles_clear(checker);
  replay_clear(checker);
  id_map_clear(&checker->typed_calls, NULL);
  g_free(checker->ranks);
  g_free(checker);
}
