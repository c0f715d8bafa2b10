#include "sim/check/rma/transfers.h"

#include "sim/base/pool.h"
#include "sim/check/calls/operations.h"
#include "sim/check/memory/buffers.h"
#include "sim/check/rma/areas.h"
#include "sim/check/rma/notifications.h"
#include "sim/check/rma/shadow.h"
#include "sim/runtime/op.h"

#define FIRST_PRUNING 64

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
  guint length, prune_at;
  gboolean has_requests; /* by which some may be complete before the others */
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

static const OperationClass transfer_class = {
    .size = sizeof(RmaTransfer), .complete = complete_at_origin, .clear = clear};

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

/* Whether completing it at the target would change nothing: it is over at the origin, and it either
 * is complete already or has given way to a later access in the shadow. */
static gboolean
is_spent(const RmaTransfer *transfer)
{
  const Operation *operation = &transfer->operation;

  return operation->holds == 1 && operation->pins == NULL && operation->learns == NULL &&
         (transfer->access->done[0].tick != 0 || transfer->access->references == 1);
}

/* An epoch may go on for ever with only local completions. The last transfer always stays. */
static void
prune(Checker *checker, Batch *batch)
{
  for (RmaTransfer **link = &batch->first; *link != batch->last;) {
    RmaTransfer *transfer = *link;
    if (!is_spent(transfer)) {
      link = &transfer->next;
      continue;
    }
    *link = transfer->next;
    batch->length--;
    operation_drop(checker, &transfer->operation);
  }
  batch->unsettled = batch->first;
  batch->prune_at = 2 * batch->length + FIRST_PRUNING;
}

static void
add_to_batch(Checker *checker, Part *origin, int target, RmaTransfer *transfer)
{
  Batch *batch = id_map_find(&origin->batches, target);

  if (batch == NULL) {
    batch = pool_alloc(sizeof *batch);
    *batch = (Batch){.prune_at = FIRST_PRUNING};
    id_map_set(&origin->batches, target, batch);
  }
  *(batch->first == NULL ? &batch->first : &batch->last->next) = transfer;
  batch->last = transfer;
  batch->has_requests |= transfer->operation.link.data != NULL;
  if (batch->unsettled == NULL)
    batch->unsettled = transfer;
  if (++batch->length >= batch->prune_at &&
      (batch->unsettled != batch->first || batch->has_requests))
    prune(checker, batch);
}

static gboolean
only_writes(const RmaEvent *given)
{
  return given->kind == RMA_PUT || given->kind == RMA_ACCUMULATE;
}

/* As a message may be shorter than its receive buffer, so a put may fill only the start. */
static ByteSet
footprint_of(const RmaEvent *given, const Part *target)
{
  const guintptr start = target->base + (guintptr) given->offset;
  const gint64 size = given->target_type->size, length = (gint64) given->length;

  if (!only_writes(given) || length == given->target_count * size)
    return byte_set_of(start, given->target_count, given->target_type);

  ByteSet filled = byte_set_of(start, (length + size - 1) / size, given->target_type);
  if (!byte_set_has_holes(&filled))
    filled.span.end = filled.span.start + given->length;
  return filled;
}

/* MPI lets nothing match MPI_BYTE but itself, yet programs use it for any data, without harm. */
static gboolean
is_untyped(const Datatype *type)
{
  return type->has_packed || (type->element != NULL && type->element->handle == MPI_BYTE);
}

static const char *
name_elements(const Datatype *type)
{
  return type->element != NULL ? datatype_name(type->element) : "mixed types";
}

static void
check_signatures(Checker *checker, const Operation *operation, const RmaEvent *given)
{
  const TypedBuffer own = given->kind == RMA_PUT ? given->origin : given->result;
  const TypedBuffer remote = {NULL, given->target_count, given->target_type};

  if (own.type == remote.type || typed_size(own) != typed_size(remote) || is_untyped(own.type) ||
      is_untyped(remote.type) ||
      datatype_signature(own.type, own.count).hash ==
          datatype_signature(remote.type, remote.count).hash)
    return;
  REPORT(checker, RULE_ARGUMENT,
         "the origin and the target need the same type signature, as a send and its receive do",
         party_new(operation->rank, operation->call,
                   "rank %d gives %s data of %s at the origin, but of %s at the target",
                   operation->rank, operation->call.name, name_elements(own.type),
                   name_elements(remote.type)));
}

gboolean
transfers_is_idle(const RmaEvent *given)
{
  return given->target < 0 || given->target_count == 0 || given->target_type->size == 0 ||
         (only_writes(given) && given->length == 0);
}

void
transfers_issue(Checker *checker, const Event *event, Part *origin, Gate *gate)
{
  const RmaEvent *given = event->rma;
  const ByteSet footprint = footprint_of(given, window_part(origin->window, given->target));
  RmaTransfer *transfer =
      (RmaTransfer *) operation_track(checker, &transfer_class, event, given->has_request);
  Operation *operation = &transfer->operation;

  operation->holds += 1 + given->has_request;
  transfer->window = given->window;
  transfer->gate = gate_ref(gate);
  transfer->access =
      access_new(class_of(given, &footprint), footprint, &operation->start, operation->call);
  transfer->access->op = event->op;
  transfer->access->epoch = transfer->gate->epoch;
  transfer->access->fetches = given->kind >= RMA_GET_ACCUMULATE;
  add_to_batch(checker, origin, given->target, transfer);
  notifications_on_issue(checker, event, transfer->access);

  if (given->kind == RMA_PUT || given->kind == RMA_GET)
    check_signatures(checker, operation, given);
  if (access_class_writes(&transfer->access->class))
    buffers_pin(checker, operation, PIN_ORIGIN, given->origin);
  buffers_pin(checker, operation, PIN_COMPARE, given->compare);
  buffers_pin(checker, operation, PIN_RESULT, given->result);
}

static void
check_no_put(Checker *checker, const RmaTransfer *transfer, const Part *target)
{
  const Access *access = transfer->access;
  GHashTable *promises = transfer->gate->no_put;
  const CallEvent *promise =
      promises != NULL ? g_hash_table_lookup(promises, GINT_TO_POINTER(target->rank)) : NULL;

  if (promise == NULL || !access_class_writes(&access->class))
    return;
  g_autofree char *window = part_describe(target);
  REPORT(checker, RULE_RMA_ASSERT,
         "drop MPI_MODE_NOPUT on a rank whose window is updated in the epoch that follows",
         party_new(access->rank, access->call,
                   "rank %d updates %s with %s, though rank %d promised MPI_MODE_NOPUT",
                   access->rank, window, access->call.name, target->rank),
         party_new(target->rank, *promise, "rank %d makes that promise here", target->rank));
}

static void
check_at_target(Checker *checker, RmaTransfer *transfer, Part *target)
{
  Access *access = transfer->access;

  access->admitted = clock_ref(transfer->gate->clock);
  if (reads_target(access))
    clock_join(&transfer->operation.learns, transfer->gate->clock);
  check_no_put(checker, transfer, target);
  if (!areas_admit(checker, target, access))
    return;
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
  Part *target =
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
  Batch *batch = NULL;

  if (target != SYNC_ALL_TARGETS && (batch = id_map_find(&origin->batches, target)) != NULL)
    act(batch, data);
  for (guint i = 0;
       target == SYNC_ALL_TARGETS && (batch = id_map_next(&origin->batches, &i)) != NULL;)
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
  Access **accesses = data;

  for (RmaTransfer *transfer = batch->first; transfer != NULL; transfer = transfer->next) {
    transfer->access->next_handed = *accesses;
    *accesses = access_ref(transfer->access);
  }
}

void
transfers_hand_over(Part *origin, int target, Access **accesses)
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
  for_batches(origin, target, retire, checker);
  if (target == SYNC_ALL_TARGETS) {
    transfers_clear(origin);
    return;
  }
  Batch *batch = id_map_take(&origin->batches, target);
  if (batch != NULL)
    batch_free(batch);
}

void
transfers_clear(Part *origin)
{
  id_map_clear(&origin->batches, batch_free);
}
