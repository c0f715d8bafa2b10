#include "sim/program/lending.h"

#include "sim/base/id_map.h"
#include "sim/base/pool.h"
#include "sim/nbc_schedules/execution/side.h"
#include "sim/program/loans.h"

#include <malloc.h>
#include <mpi.h>

/* What one operation has borrowed. An RMA operation repays it when its request or its batch is
 * completed, whichever comes first. */
typedef struct {
  Loan *loans;
  OpId op;       /* 0 if it has no request */
  GQueue *batch; /* of an RMA operation: those of its window and target */
  GList link;
} Debt;

/* One rank's loans to one window. */
typedef struct {
  IdMap pieces;  /* by address */
  IdMap batches; /* by target */
} WindowLoans;

struct Lending {
  Job *job;
  IdMap debts;     /* by OpId, of the operations that have a request */
  IdMap **windows; /* for each rank, WindowLoans by WindowId; NULL until it has a window */
};

static Rank *
rank_at(const Lending *lending, const Event *event)
{
  return rank_of(job_process(lending->job, event->rank));
}

static void
end_loans(gpointer loans)
{
  loan_end(loans);
}

/* ---- Buffers ---- */

static void
lend_bytes(Rank *rank, Debt *debt, LoanKind kind, ByteSet bytes)
{
  Loan *loan = loan_new(rank, kind, bytes);

  if (loan == NULL)
    return;
  loan->next = debt->loans;
  debt->loans = loan;
}

static void
lend(Rank *rank, Debt *debt, LoanKind kind, TypedBuffer buffer)
{
  lend_bytes(rank, debt, kind, byte_set_of((guintptr) buffer.address, buffer.count, buffer.type));
}

/* There may be a block for every rank, so those without holes share a loan. */
static void
lend_side(Rank *rank, Debt *debt, LoanKind kind, const CollectiveEvent *call,
          const CollectiveSide *side)
{
  g_autoptr(GArray) solid = side->count > 1 ? g_array_new(FALSE, FALSE, sizeof(Range)) : NULL;
  TypedBuffer run;

  for (int i = 0; side_next_in_use(call, side, &i, &run);) {
    const ByteSet bytes = byte_set_of((guintptr) run.address, run.count, run.type);
    if (solid == NULL || byte_set_has_holes(&bytes))
      lend_bytes(rank, debt, kind, bytes);
    else if (!byte_set_is_empty(&bytes))
      g_array_append_val(solid, bytes.span);
  }
  if (solid == NULL || solid->len == 0)
    return;
  ranges_merge(solid);
  lend_bytes(rank, debt, kind, byte_set_of_ranges(solid));
}

/* ---- Operations ---- */

static Debt *
debt_new(Lending *lending, OpId op)
{
  Debt *debt = pool_alloc(sizeof *debt);

  *debt = (Debt){.op = op, .link.data = debt};
  if (op != 0)
    id_map_set(&lending->debts, (gint64) op, debt);
  return debt;
}

static void
debt_free(gpointer data)
{
  Debt *debt = data;

  if (debt->batch != NULL)
    g_queue_unlink(debt->batch, &debt->link);
  loan_end(debt->loans);
  pool_free(debt, sizeof *debt);
}

static void
on_message(Lending *lending, const Event *event)
{
  if (!event->message->blocking)
    lend(rank_at(lending, event), debt_new(lending, event->op),
         event->kind == EVENT_SEND ? LOAN_READ : LOAN_WRITTEN, event->message->buffer);
}

static void
on_collective(Lending *lending, const Event *event)
{
  const CollectiveEvent *given = event->collective;

  if (given->blocking)
    return;
  Rank *rank = rank_at(lending, event);
  Debt *debt = debt_new(lending, event->op);
  lend_side(rank, debt, LOAN_READ, given, &given->send);
  lend_side(rank, debt, LOAN_WRITTEN, given, &given->receive);
  for (int i = 0; i < given->array_count; i++)
    lend(rank, debt, LOAN_READ, given->arrays[i]);
}

static void
on_end(Lending *lending, const Event *event)
{
  Debt *debt = id_map_take(&lending->debts, (gint64) event->op);

  if (debt != NULL)
    debt_free(debt);
}

static void
batch_free(Lending *lending, GQueue *batch)
{
  while (batch->head != NULL) {
    Debt *debt = batch->head->data;
    if (debt->op != 0)
      id_map_take(&lending->debts, (gint64) debt->op);
    debt_free(debt);
  }
  pool_free(batch, sizeof *batch);
}

static void
batches_clear(Lending *lending, IdMap *batches)
{
  GQueue *batch = NULL;

  for (guint i = 0; (batch = id_map_next(batches, &i)) != NULL;)
    batch_free(lending, batch);
  id_map_clear(batches, NULL);
}

/* ---- Windows ---- */

static WindowLoans *
window_loans(Lending *lending, int rank, WindowId window)
{
  if (lending->windows[rank] == NULL)
    lending->windows[rank] = g_new0(IdMap, 1);
  WindowLoans *loans = id_map_find(lending->windows[rank], (gint64) window);
  if (loans == NULL)
    id_map_set(lending->windows[rank], (gint64) window, loans = g_new0(WindowLoans, 1));
  return loans;
}

static void
window_loans_free(Lending *lending, WindowLoans *loans)
{
  id_map_clear(&loans->pieces, end_loans);
  batches_clear(lending, &loans->batches);
  g_free(loans);
}

static void
lend_piece(Rank *rank, WindowLoans *loans, const WindowEvent *given)
{
  const guintptr base = (guintptr) given->base;
  const gboolean is_allocated =
      given->flavor == MPI_WIN_FLAVOR_ALLOCATE || given->flavor == MPI_WIN_FLAVOR_SHARED;
  Loan *loan = loan_new(rank, is_allocated ? LOAN_ALLOCATED_WINDOW : LOAN_WINDOW,
                        byte_set_of_range(base, base + given->size));

  if (loan == NULL)
    return;
  loan->window = given->id;
  id_map_set(&loans->pieces, (gintptr) given->base, loan);
}

static void
on_window(Lending *lending, const Event *event)
{
  const WindowEvent *given = event->window;
  WindowLoans *loans = window_loans(lending, event->rank, given->id);

  if (given->change == WINDOW_CREATED || given->change == WINDOW_ATTACHED)
    lend_piece(rank_at(lending, event), loans, given);
  else if (given->change == WINDOW_DETACHED && given->size > 0)
    loan_end(id_map_take(&loans->pieces, (gintptr) given->base));
  else if (given->change == WINDOW_FREED)
    window_loans_free(lending, id_map_take(lending->windows[event->rank], (gint64) given->id));
}

static void
on_rma(Lending *lending, const Event *event)
{
  const RmaEvent *given = event->rma;
  Rank *rank = rank_at(lending, event);
  IdMap *batches = &window_loans(lending, event->rank, given->window)->batches;
  Debt *debt = debt_new(lending, given->has_request ? event->op : 0);

  debt->batch = id_map_find(batches, given->target);
  if (debt->batch == NULL) {
    debt->batch = memset(pool_alloc(sizeof(GQueue)), 0, sizeof(GQueue));
    id_map_set(batches, given->target, debt->batch);
  }
  g_queue_push_tail_link(debt->batch, &debt->link);
  lend(rank, debt, LOAN_READ, given->origin);
  lend(rank, debt, LOAN_READ, given->compare);
  lend(rank, debt, LOAN_WRITTEN, given->result);
}

static void
on_sync(Lending *lending, const Event *event)
{
  const SyncEvent *given = event->sync;

  if (given->kind != SYNC_FENCE && given->kind != SYNC_COMPLETE && given->kind != SYNC_UNLOCK &&
      given->kind != SYNC_UNLOCK_ALL && given->kind != SYNC_FLUSH &&
      given->kind != SYNC_FLUSH_LOCAL)
    return;
  IdMap *batches = &window_loans(lending, event->rank, given->window)->batches;
  if (given->target == SYNC_ALL_TARGETS) {
    batches_clear(lending, batches);
    return;
  }
  GQueue *batch = id_map_take(batches, given->target);
  if (batch != NULL)
    batch_free(lending, batch);
}

/* ---- Life ---- */

static void (*const handlers[EVENT_KIND_COUNT])(Lending *lending, const Event *event) = {
    [EVENT_SEND] = on_message,   [EVENT_RECEIVE] = on_message, [EVENT_COLLECTIVE] = on_collective,
    [EVENT_COMPLETION] = on_end, [EVENT_ORPHAN_END] = on_end,  [EVENT_WINDOW] = on_window,
    [EVENT_RMA] = on_rma,        [EVENT_SYNC_END] = on_sync,
};

static void
observe(const Event *event, gpointer lending)
{
  handlers[event->kind](lending, event);
}

static void
on_call_entered(Process *process, Site site)
{
  loans_check_stack(rank_of(process), site);
}

static void
free_block(Process *process, void *block)
{
  loans_release_block(rank_of(process), block, malloc_usable_size(block),
                      (CallEvent){.name = process->call, .site = process->site}, g_free);
}

Lending *
lending_new(Job *job)
{
  Lending *lending = g_new0(Lending, 1);
  guint64 kinds = 0;

  lending->job = job;
  lending->windows = g_new0(IdMap *, job_config(job)->ranks);
  for (int kind = 0; kind < EVENT_KIND_COUNT; kind++)
    kinds |= handlers[kind] != NULL ? EVENT_BIT(kind) : 0;
  events_observe(job_config(job)->events, kinds, observe, lending);
  job_guard_memory(job, on_call_entered, free_block);
  return lending;
}

void
lending_free(Lending *lending)
{
  for (int rank = 0; rank < job_config(lending->job)->ranks; rank++) {
    IdMap *windows = lending->windows[rank];
    WindowLoans *loans = NULL;
    if (windows == NULL)
      continue;
    for (guint i = 0; (loans = id_map_next(windows, &i)) != NULL;)
      window_loans_free(lending, loans);
    id_map_clear(windows, NULL);
    g_free(windows);
  }
  id_map_clear(&lending->debts, debt_free);
  g_free(lending->windows);
  g_free(lending);
}
