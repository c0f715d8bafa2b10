#include "sim/rma_protocols/lock_services.h"

#include "sim/rma_protocols/routes/routes.h"

#define LONGEST_SETBACK (8 * TIME_US)

void
lock_announce(Window *window, LockChange change, int origin, int target, gboolean exclusive)
{
  if (!events_wanted(window->endpoint->events, EVENT_LOCK))
    return;
  Event event = endpoint_event(window->endpoint, EVENT_LOCK);
  const int world = target == SYNC_ALL_TARGETS ? target : window_world_rank(window, target);
  event.rank = window_world_rank(window, origin);
  event.lock = (LockEvent){window->id, change, world, exclusive};
  events_emit(window->endpoint->events, &event);
}

/* NULL unless this rank's lock on it is in that state. */
static Target *
target_in(Proto *proto, int rank, TargetLock state)
{
  Target *target = target_find(proto->window, rank);
  return target != NULL && target->lock == state ? target : NULL;
}

void
proto_acquired(Proto *proto, int rank)
{
  Target *target = target_in(proto, rank, TARGET_REQUESTED);
  PROTO_REQUIRE(target != NULL, "rank %d is not waiting for the lock on rank %d", proto_rank(proto),
                rank);
  lock_announce(proto->window, LOCK_GRANTED, proto_rank(proto), rank, target->exclusive);
  target->lock = TARGET_HELD;
  target_count_lock_wait(target);
  target_advance(target);
}

void
proto_released(Proto *proto, int rank)
{
  Target *target = target_in(proto, rank, TARGET_HELD);
  PROTO_REQUIRE(target != NULL, "rank %d does not hold the lock on rank %d", proto_rank(proto),
                rank);
  lock_announce(proto->window, LOCK_RELEASED, proto_rank(proto), rank, target->exclusive);
  target->lock = TARGET_RELEASED;
}

int64_t
proto_setback(Proto *proto)
{
  return transport_choose(proto->window->endpoint, CHOICE_LOCK_SETBACK, LONGEST_SETBACK);
}

/* ---- A lock that its target's CPU grants: the target ---- */

typedef struct {
  GList link; /* first, to be freed by it. In Proto.kept, with the copied message as its data */
  ProtoRequest request;
  const Am *message;
} LockRequest;

static LockRequest *
whole_of(const ProtoRequest *request)
{
  return (LockRequest *) ((char *) request - offsetof(LockRequest, request));
}

static void
on_request(Window *window, const Am *message)
{
  const AmHeader *header = message->header;
  const LockRequest request = {.request = {.origin = header->source,
                                           .exclusive = (header->flags & AM_EXCLUSIVE) != 0,
                                           .of_lock_all = (header->flags & AM_LOCK_ALL) != 0,
                                           .since = header->since},
                               .message = message};
  PROTO_HANDLE(window->lock, window->lock->protocol->on_request(window->lock, &request.request));
}

ProtoRequest *
proto_keep(Proto *proto, const ProtoRequest *request)
{
  LockRequest *copy = g_memdup2(whole_of(request), sizeof *copy);
  copy->link = (GList){.data = am_keep(proto->window, copy->message)};
  copy->message = copy->link.data;
  g_queue_push_tail_link(&proto->kept, &copy->link);
  return &copy->request;
}

static void
grant(Window *window, const Am *message)
{
  const AmHeader *asked = message->header;
  lock_announce(window, LOCK_GRANTED, asked->source, window->comm->rank,
                (asked->flags & AM_EXCLUSIVE) != 0);
  if (asked->cookie != NULL) /* it came on an operation */
    message_serve(window, message);
  else
    am_send_control(window, asked->source,
                    &(AmHeader){.handle = target_on_answer, .flags = AM_GRANT}, "grant");
}

void
proto_grant(Proto *proto, const ProtoRequest *request)
{
  LockRequest *whole = whole_of(request);
  am_run(proto->window, whole->message, grant);
  if (whole->link.data == NULL)
    return;
  g_queue_unlink(&proto->kept, &whole->link);
  g_free(whole->link.data);
  g_free(whole);
}

static void
on_release(Window *window, const Am *message)
{
  const int origin = message->header->source;
  const bool exclusive = (message->header->flags & AM_EXCLUSIVE) != 0;
  lock_announce(window, LOCK_RELEASED, origin, window->comm->rank, exclusive);
  PROTO_HANDLE(window->lock, window->lock->protocol->on_release(window->lock, origin, exclusive));
}

/* ---- Its origin ---- */

/* The target buffers it while the lock is taken. A put or get may leave its route for this, but an
 * accumulate must keep to the method that all origins use. */
gboolean
lock_can_piggyback(const Target *target)
{
  const Window *window = target->window;
  const RmaOp *op = target->unsent.head != NULL ? target->unsent.head->data : NULL;
  return window->lock->protocol->capabilities & PROTO_PIGGYBACKS && op != NULL &&
         footprint_is_contiguous(&op->footprint) &&
         op->footprint.length <= window->settings->rma_piggyback_size &&
         (route_is_by_message(op->route) || op->uses == 0);
}

void
proto_request(Proto *proto, int rank)
{
  Window *window = proto->window;
  Target *target = target_in(proto, rank, TARGET_REQUESTED);
  PROTO_REQUIRE(proto->protocol->on_request != NULL, "it declares no on_request");
  PROTO_REQUIRE(target != NULL, "rank %d is not locking rank %d", proto_rank(proto), rank);

  const guint flags = AM_LOCK | (target->exclusive ? AM_EXCLUSIVE : 0) |
                      (window->lock_all.locked->len > 0 ? AM_LOCK_ALL : 0);
  if (lock_can_piggyback(target)) {
    RmaOp *first = g_queue_peek_head(&target->unsent);
    first->route = &route_message;
    first->gate = on_request;
    target_issue_next(target, flags);
    return;
  }
  AmHeader header = {
      .handle = on_request, .flags = flags | AM_ACCESSES, .since = window->lock_all.began};
  am_send_control(window, rank, &header, "lock request");
}

void
proto_release(Proto *proto, int rank)
{
  static const Closing unlock = {"unlock", on_release};
  Target *target = target_find(proto->window, rank);
  PROTO_REQUIRE(proto->protocol->on_release != NULL, "it declares no on_release");
  PROTO_REQUIRE(target != NULL && target->lock != TARGET_UNLOCKED, "rank %d has not locked rank %d",
                proto_rank(proto), rank);

  const gboolean piggybacks = proto->protocol->capabilities & PROTO_PIGGYBACKS;
  target->releasing = TRUE;
  target_end(target,
             AM_FLUSH | (target->exclusive ? AM_EXCLUSIVE : 0) | (piggybacks ? 0 : AM_ALONE),
             &unlock);
}
