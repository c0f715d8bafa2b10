#include "sim/check/rma/transfers.h"

#include "sim/base/pool.h"
#include "sim/check/calls/claims.h"
#include "sim/check/rma/areas.h"
#include "sim/check/rma/shadow.h"
#include "sim/check/rma/synchronisation.h"
#include "sim/runtime/op.h"

/* It is held by its batch, until it is applied, and by its request if it has one. */
typedef struct RmaTransfer {
  Operation operation;
  struct RmaTransfer *next; /* in its batch */
  Access *access;
  WindowId window;
  Gate *gate;
  gboolean applied;
} RmaTransfer;

/* One origin's operations to one target, since they were last completed there. */
typedef struct {
  RmaTransfer *first, *last;
  RmaTransfer *unsettled; /* those before it are locally complete */
} Batch;

static void
batch_free(gpointer batch)
{
  pool_free(batch, sizeof(Batch));
}

static gboolean
reads_target(const Access *access)
{
  return access->fetches || access->class.kind == ACCESS_GET;
}

static void
complete_at_origin(Checker *checker, Operation *operation)
{
  RmaTransfer *transfer = (RmaTransfer *) operation;

  if (reads_target(transfer->access) && transfer->access->done[0].tick == 0)
    transfer->access->done[0] = moment_advance(&checker->ranks[operation->rank].present);
}

static void
clear(Operation *operation)
{
  RmaTransfer *transfer = (RmaTransfer *) operation;

  access_unref(transfer->access);
  gate_unref(transfer->gate);
}

static const OperationClass transfer_class = {sizeof(RmaTransfer), complete_at_origin, NULL, clear};

static AccessClass
class_of(const RmaEvent *given, const ByteSet *footprint)
{
  if (given->kind == RMA_PUT || given->kind == RMA_GET)
    return (AccessClass){.kind = given->kind == RMA_PUT ? ACCESS_PUT : ACCESS_GET};

  const Datatype *element = given->target_type->element;
  return (AccessClass){
      ACCESS_ACCUMULATE, given->kind == RMA_COMPARE_AND_SWAP ? NULL : given->op, element,
      footprint->type == NULL ? (guint) (footprint->span.start % (guintptr) element->extent)
                              : PHASE_UNKNOWN};
}

static void
add_to_batch(Part *origin, int target, RmaTransfer *transfer)
{
  if (origin->batches == NULL)
    origin->batches = g_hash_table_new_full(NULL, NULL, NULL, batch_free);

  Batch *batch = g_hash_table_lookup(origin->batches, GINT_TO_POINTER(target));
  if (batch == NULL) {
    batch = pool_alloc(sizeof *batch);
    *batch = (Batch){0};
    g_hash_table_insert(origin->batches, GINT_TO_POINTER(target), batch);
  }
  *(batch->first == NULL ? &batch->first : &batch->last->next) = transfer;
  batch->last = transfer;
  if (batch->unsettled == NULL)
    batch->unsettled = transfer;
}

void
transfers_on_issue(Checker *checker, const Event *event)
{
  const RmaEvent *given = event->rma;
  Part *origin = windows_find_part(checker, given->window, event->rank);

  if (given->target < 0 || given->target_count == 0 || given->target_type->size == 0)
    return;
  const Part *target = window_part(origin->window, given->target);
  const ByteSet footprint =
      byte_set_of(target->base + (guintptr) given->offset, given->target_count, given->target_type);
  RmaTransfer *transfer =
      (RmaTransfer *) operation_track(checker, &transfer_class, event, given->has_request);
  Operation *operation = &transfer->operation;

  operation->holds += 1 + given->has_request;
  transfer->window = given->window;
  transfer->gate = g_rc_box_acquire(synchronisation_gate(origin, given->target));
  transfer->access =
      access_new(class_of(given, &footprint), footprint, &operation->start, operation->call);
  transfer->access->op = event->op;
  transfer->access->epoch = transfer->gate->epoch;
  transfer->access->fetches = given->kind >= RMA_GET_ACCUMULATE;
  add_to_batch(origin, given->target, transfer);

  if (access_class_writes(&transfer->access->class))
    claims_add(checker, operation, CLAIM_ORIGIN, given->origin);
  claims_add(checker, operation, CLAIM_ORIGIN, given->compare);
  claims_add(checker, operation, CLAIM_RESULT, given->result);
}

static void
check_no_put(Checker *checker, const RmaTransfer *transfer, const Part *target)
{
  const Access *access = transfer->access;
  gpointer promised_at = NULL;

  if (transfer->gate->no_put == NULL || !access_class_writes(&access->class) ||
      !g_hash_table_lookup_extended(transfer->gate->no_put, GINT_TO_POINTER(target->rank), NULL,
                                    &promised_at))
    return;
  g_autofree char *window = part_describe(target);
  REPORT(checker, RULE_RMA_ASSERT,
         "drop MPI_MODE_NOPUT on a rank whose window is updated in the epoch that follows",
         party_new(access->rank, access->call.site,
                   "rank %d updates %s with %s, though rank %d promised MPI_MODE_NOPUT",
                   access->rank, window, access->call.name, target->rank),
         party_new(target->rank, promised_at, "rank %d makes that promise here", target->rank));
}

static void
check_at_target(Checker *checker, RmaTransfer *transfer, const Part *target)
{
  Access *access = transfer->access;

  access->admitted = clock_ref(transfer->gate->clock);
  if (reads_target(access))
    clock_join(&transfer->operation.learns, transfer->gate->clock);
  check_no_put(checker, transfer, target);
  if (target->separate && access_class_writes(&access->class))
    part_record_anywhere(checker, target, access, ACCESS_ANY_UPDATE);
  shadow_record(checker, target, access);
}

/* An atomic read comes after the writes that made the value, and after what preceded them. */
static void
follow_atomic(Checker *checker, RmaTransfer *transfer, const Part *target, AppliedEvent applied)
{
  Access *access = transfer->access;
  const gboolean overwrites = !access->fetches && access->class.op->handle == MPI_REPLACE;

  access->serial = ++checker->serial;
  if (applied.reads && access->fetches)
    shadow_acquire(target->shadow, access->footprint.span, FALSE, &transfer->operation.learns);
  if (applied.writes && access_class_writes(&access->class))
    shadow_publish(checker, target->shadow, access, overwrites);
}

void
transfers_on_applied(Checker *checker, const Event *event)
{
  RmaTransfer *transfer = (RmaTransfer *) operation_find(checker, event->op, &transfer_class);
  const Part *target =
      transfer == NULL ? NULL : windows_find_part(checker, transfer->window, event->rank);

  if (target == NULL)
    return;
  const gboolean is_first = !transfer->applied;
  transfer->applied = TRUE;
  if (is_first)
    check_at_target(checker, transfer, target);
  if (transfer->access->class.kind == ACCESS_ACCUMULATE)
    follow_atomic(checker, transfer, target, event->applied);
  if (is_first)
    operation_drop(checker, &transfer->operation);
}

/* ---- Completion ---- */

typedef void (*BatchAction)(Batch *batch, gpointer data);

static void
for_batches(const Part *origin, int target, BatchAction act, gpointer data)
{
  GHashTableIter iterator;
  gpointer batch = NULL;

  if (origin->batches == NULL)
    return;
  if (target != SYNC_ALL_TARGETS) {
    if ((batch = g_hash_table_lookup(origin->batches, GINT_TO_POINTER(target))) != NULL)
      act(batch, data);
    return;
  }
  g_hash_table_iter_init(&iterator, origin->batches);
  while (g_hash_table_iter_next(&iterator, NULL, &batch))
    act(batch, data);
}

static void
name_first(Batch *batch, gpointer call)
{
  *(CallEvent *) call = batch->first->operation.call;
}

gboolean
transfers_find_any(const Part *origin, CallEvent *call)
{
  call->name = NULL;
  for_batches(origin, SYNC_ALL_TARGETS, name_first, call);
  return call->name != NULL;
}

static void
settle(Batch *batch, gpointer checker)
{
  for (; batch->unsettled != NULL; batch->unsettled = batch->unsettled->next) {
    complete_at_origin(checker, &batch->unsettled->operation);
    operation_settle(checker, &batch->unsettled->operation);
  }
}

void
transfers_complete_locally(Checker *checker, Part *origin, int target)
{
  for_batches(origin, target, settle, checker);
}

static void
stamp_all(Batch *batch, gpointer stamp)
{
  for (RmaTransfer *transfer = batch->first; transfer != NULL; transfer = transfer->next)
    if (transfer->access->done[0].tick == 0)
      transfer->access->done[0] = *(Stamp *) stamp;
}

void
transfers_complete_remotely(Checker *checker, Part *origin, int target)
{
  Stamp stamp = moment_advance(&checker->ranks[origin->rank].present);

  for_batches(origin, target, stamp_all, &stamp);
  transfers_complete_locally(checker, origin, target);
}

static void
list_accesses(Batch *batch, gpointer data)
{
  GSList **accesses = data;

  for (RmaTransfer *transfer = batch->first; transfer != NULL; transfer = transfer->next)
    *accesses = g_slist_prepend(*accesses, access_ref(transfer->access));
}

void
transfers_hand_over(Part *origin, int target, GSList **accesses)
{
  for_batches(origin, target, list_accesses, accesses);
}

static void
retire(Batch *batch, gpointer checker)
{
  while (batch->first != NULL) {
    Operation *operation = &batch->first->operation;
    batch->first = batch->first->next;
    operation_settle(checker, operation);
    operation_drop(checker, operation);
  }
}

void
transfers_retire(Checker *checker, Part *origin, int target)
{
  if (origin->batches == NULL)
    return;
  for_batches(origin, target, retire, checker);
  if (target == SYNC_ALL_TARGETS)
    g_hash_table_remove_all(origin->batches);
  else
    g_hash_table_remove(origin->batches, GINT_TO_POINTER(target));
}
