#include "sim/rma_protocols/access.h"

#include "sim/rma_protocols/completion.h"
#include "sim/rma_protocols/counters.h"
#include "sim/rma_protocols/passive.h"
#include "sim/rma_protocols/pscw.h"
#include "sim/rma_protocols/registry.h"
#include "sim/rma_protocols/routes/routes.h"
#include "sim/runtime/arbiter.h"

int
window_check_rank(const Window *window, int rank)
{
  if (rank == MPI_PROC_NULL || (rank >= 0 && rank < window->comm->size))
    return MPI_SUCCESS;
  process_misuse(window->process, MPI_ERR_RANK, RULE_RMA_RANGE,
                 "the target rank is %d, but the window's ranks are 0..%d", rank,
                 window->comm->size - 1);
  window->process->misuse.remedy =
      "give a rank of the communicator that the window was made on, or MPI_PROC_NULL";
  return MPI_ERR_RANK;
}

/* ---- The buffers against each other ---- */

static TypedBuffer
target_buffer(const RmaCall *call)
{
  return (TypedBuffer){.count = call->target_count, .type = call->target_type};
}

static gsize
length_moved(const RmaCall *call)
{
  return typed_size(rma_kind_fetches(call->kind) ? target_buffer(call) : call->origin);
}

/* Data moves as if it were sent and received, so it must fit. */
static int
check_movement(Process *process, TypedBuffer from, const char *from_name, TypedBuffer to,
               const char *to_name)
{
  if (typed_size(from) == 0)
    return MPI_SUCCESS;
  if (typed_size(from) > typed_size(to))
    return process_misuse(process, MPI_ERR_TYPE, RULE_ARGUMENT,
                          "the %s buffer has %" G_GSIZE_FORMAT " bytes, but the %s buffer only "
                          "%" G_GSIZE_FORMAT,
                          from_name, typed_size(from), to_name, typed_size(to));
  if (!typed_is_contiguous(to) && datatype_overlaps_itself(to.type, to.count))
    return process_misuse(process, MPI_ERR_TYPE, RULE_ARGUMENT,
                          "the %s datatype names some bytes twice, and they are written", to_name);
  return MPI_SUCCESS;
}

static int
check_element(Process *process, TypedBuffer buffer, const char *name, const Datatype *target_type)
{
  if (typed_size(buffer) == 0 || buffer.type->element == target_type->element)
    return MPI_SUCCESS;
  const Datatype *own = buffer.type->element != NULL ? buffer.type->element : buffer.type;
  return process_misuse(process, MPI_ERR_TYPE, RULE_ARGUMENT,
                        "the %s buffer is made of %s, but the target's of %s", name,
                        datatype_name(own), datatype_name(target_type->element));
}

static int
check_accumulate(Process *process, const RmaCall *call)
{
  if (call->target_type->element == NULL)
    return process_misuse(process, MPI_ERR_TYPE, RULE_ARGUMENT,
                          "the target datatype is not made of one predefined type");
  if (call->kind == RMA_GET_ACCUMULATE && call->op->handle != MPI_NO_OP &&
      typed_size(call->origin) != length_moved(call))
    return process_misuse(process, MPI_ERR_TYPE, RULE_ARGUMENT,
                          "the origin buffer has %" G_GSIZE_FORMAT " bytes, but the target buffer "
                          "%" G_GSIZE_FORMAT,
                          typed_size(call->origin), length_moved(call));
  const int error = check_element(process, call->origin, "origin", call->target_type);
  return error != MPI_SUCCESS ? error
                              : check_element(process, call->result, "result", call->target_type);
}

static int
check_buffers(Process *process, const RmaCall *call)
{
  const TypedBuffer target = target_buffer(call);
  int error = check_movement(process, call->origin, "origin", target, "target");
  if (error == MPI_SUCCESS && rma_kind_fetches(call->kind))
    error = check_movement(process, target, "target", call->result,
                           call->kind == RMA_GET ? "origin" : "result");
  if (error == MPI_SUCCESS && call->op != NULL && length_moved(call) > 0)
    error = check_accumulate(process, call);
  return error;
}

/* ---- The target buffer against the window ---- */

typedef struct {
  Window *window;
  int rank;
  gint64 offset;
} Place;

static gboolean
is_covered(Block block, gpointer data)
{
  const Place *place = data;
  Window *window = place->window;
  return transport_covers(window->endpoint, window_world_rank(window, place->rank),
                          window_region_id(window, REGION_DATA), place->offset + block.offset,
                          block.length);
}

static int
check_attached(Window *window, const RmaCall *call)
{
  Place place = {window, call->rank, call->displacement};
  if (datatype_foreach_block(call->target_type, call->target_count, is_covered, &place))
    return MPI_SUCCESS;
  /* The target has until it opens its side of the epoch to attach the memory. */
  window_wait(window, flag_is_clear, &window->targets.held);
  pscw_await_post(target_of(window, call->rank));
  if (datatype_foreach_block(call->target_type, call->target_count, is_covered, &place))
    return MPI_SUCCESS;
  process_misuse(window->process, MPI_ERR_RMA_RANGE, RULE_RMA_RANGE,
                 "the target buffer is not within memory that rank %d has attached to the window",
                 window_world_rank(window, call->rank));
  window->process->misuse.remedy = "attach the memory with MPI_Win_attach first, and use its "
                                   "address from MPI_Get_address as the displacement";
  return MPI_ERR_RMA_RANGE;
}

/* Also gives the displacement in bytes. */
static int
check_range(Window *window, const RmaCall *call, gint64 *offset)
{
  Process *process = window->process;
  const Region *region = window_region(window, call->rank, REGION_DATA);
  const Block span = datatype_span(call->target_type, call->target_count);
  if (call->displacement < 0 && !region->dynamic)
    return process_misuse(process, MPI_ERR_DISP, RULE_RMA_RANGE,
                          "the target displacement is %" G_GINT64_FORMAT,
                          (gint64) call->displacement);
  gint64 first, end;
  if (__builtin_mul_overflow(call->displacement, region->unit, offset) ||
      __builtin_add_overflow(*offset, span.offset, &first) ||
      __builtin_add_overflow(first, span.length, &end))
    return process_misuse(process, MPI_ERR_RMA_RANGE, RULE_RMA_RANGE,
                          "the target displacement, %" G_GINT64_FORMAT ", is beyond any memory",
                          (gint64) call->displacement);
  if (region->dynamic)
    return check_attached(window, call);
  if (span.length == 0 || (first >= 0 && (guint64) end <= region->size))
    return MPI_SUCCESS;
  process_misuse(process, MPI_ERR_RMA_RANGE, RULE_RMA_RANGE,
                 "the target buffer is bytes %" G_GINT64_FORMAT "..%" G_GINT64_FORMAT
                 " of rank %d's window, which has %" G_GSIZE_FORMAT " bytes",
                 first, end - 1, window_world_rank(window, call->rank), region->size);
  process->misuse.remedy = "keep the displacement, which counts in the target's displacement "
                           "unit, and the count within the size that the target gave";
  return MPI_ERR_RMA_RANGE;
}

/* ---- Starting ---- */

static void
announce(Window *window, const RmaCall *call, gint64 offset, gboolean has_request)
{
  if (!events_wanted(window->endpoint->events, EVENT_RMA))
    return;
  const RmaEvent details = {.window = window->id,
                            .kind = call->kind,
                            .target = window_world_rank(window, call->rank),
                            .offset = offset,
                            .target_count = call->target_count,
                            .target_type = call->target_type,
                            .length = length_moved(call),
                            .origin = call->origin,
                            .result = call->result,
                            .compare = call->compare,
                            .op = call->op,
                            .has_request = has_request,
                            .notifies = call->notifies,
                            .counter = call->counter};
  ENDPOINT_EMIT(window->endpoint, EVENT_RMA, event.rma = &details);
}

static guint
uses_of(const RmaCall *call)
{
  if (call->kind == RMA_PUT || call->kind == RMA_GET)
    return 0;
  return (rma_kind_fetches(call->kind) ? USE_READ : 0) |
         (typed_size(call->origin) > 0 ? USE_WRITE : 0);
}

/* The methods of accumulating are not atomic against each other, so the choice may depend only on
 * what all origins that can meet at a location agree on. */
static void
choose_route(RmaOp *op)
{
  const Window *window = op->window;
  /* Under same_op a read meets only other reads, so it need not be atomic. */
  if (window->hints.same_op && op->uses == USE_READ)
    op->kind = RMA_GET;

  if (op->kind != RMA_PUT && op->kind != RMA_GET)
    op->route = registry_accumulate(window->settings);
  else
    op->route =
        op->rank == window->comm->rank ? &route_message : registry_transfer(window->settings);
  if (op->route->route_for != NULL)
    op->route = op->route->route_for(op);
}

static void
submit_at_once(gpointer op)
{
  Target *target = target_of(((RmaOp *) op)->window, ((RmaOp *) op)->rank);

  target_submit(target, op);
  target_hurry(target);
}

static void
start(Window *window, const RmaCall *call, gint64 offset, Request *request)
{
  Target *target = passive_use_target(window, call->rank);
  RmaOp *op = rma_op_new(target, call->kind, call->origin, call->result);
  op->uses = uses_of(call);
  op->footprint = footprint_new(offset, call->target_type, call->target_count, length_moved(call));
  op->compare = call->compare.address;
  op->op = call->op;
  op->element = call->target_type->element;
  op->request = request;
  op->flags = window->epoch.access == ACCESS_FENCE ? AM_IN_FENCE : 0;
  if (call->notifies)
    op->flags |= AM_NOTIFIES;
  op->counter = call->counter;
  choose_route(op);
  if (arbiter != NULL)
    arbiter->take_access(window->process, (Callback){submit_at_once, op});
  else
    target_submit(target, op);
}

/* An operation that moves nothing still notifies. */
static void
notify_only(Window *window, const RmaCall *call, Request *request)
{
  const RmaCall empty_put = {.kind = RMA_PUT,
                             .rank = call->rank,
                             .target_type = datatype_predefined(MPI_BYTE),
                             .notifies = TRUE,
                             .counter = call->counter};
  start(window, &empty_put, 0, request);
}

static int
check_call(Window *window, const RmaCall *call, gboolean has_request, gint64 *offset)
{
  int error = window_check_rank(window, call->rank);
  if (error != MPI_SUCCESS || call->rank == MPI_PROC_NULL)
    return error;
  error = check_buffers(window->process, call);
  if (error == MPI_SUCCESS)
    error = epoch_admit_operation(window, call->rank, has_request || call->notifies);
  if (error == MPI_SUCCESS && call->notifies)
    error = counter_check(window, call->rank, call->counter);
  return error != MPI_SUCCESS ? error : check_range(window, call, offset);
}

int
window_access(Window *window, const RmaCall *call, Request **request)
{
  gint64 offset = 0;
  const int error = check_call(window, call, request != NULL, &offset);
  if (error != MPI_SUCCESS)
    return error;

  endpoint_begin_op(window->endpoint);
  transport_charge(window->endpoint, WORK_SEND, window->settings->rma_call);
  if (request != NULL)
    *request = rma_op_request_new(window->process);
  if (call->rank != MPI_PROC_NULL) {
    epoch_note_operation(window);
    announce(window, call, offset, request != NULL);
  }
  if (call->rank != MPI_PROC_NULL && length_moved(call) > 0)
    start(window, call, offset, request != NULL ? *request : NULL);
  else if (call->rank != MPI_PROC_NULL && call->notifies)
    notify_only(window, call, request != NULL ? *request : NULL);
  else if (request != NULL)
    request_finish(*request);
  return MPI_SUCCESS;
}
