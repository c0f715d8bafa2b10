#include "sim/rma_protocols/locks/queue.h"

void
lock_queue_lock(Proto *proto, int target, bool exclusive)
{
  (void) exclusive;
  proto_request(proto, target);
}

void
lock_queue_unlock(Proto *proto, int target, bool exclusive)
{
  (void) exclusive;
  proto_release(proto, target);
}

static bool
admits(const LockQueue *queue, const ProtoRequest *request)
{
  return !queue->writer && (queue->readers == 0 || !request->exclusive);
}

static void
grant(Proto *proto, LockQueue *queue, const ProtoRequest *request)
{
  if (request->exclusive)
    queue->writer = true;
  else
    queue->readers++;
  proto_grant(proto, request);
}

static void
grant_waiting(Proto *proto, LockQueue *queue)
{
  /* A request that carries its release comes back here. */
  if (queue->granting)
    return;
  queue->granting = true;
  while (queue->first != NULL && admits(queue, queue->first)) {
    const ProtoRequest *request = queue->first;
    queue->first = request->next;
    grant(proto, queue, request);
  }
  queue->granting = false;
}

static void
enqueue(Proto *proto, LockQueue *queue, ProtoRequest *request)
{
  /* A lock_all wins a tie. */
  request->since =
      request->of_lock_all ? request->since - 1 : proto_now(proto) + proto_setback(proto);

  ProtoRequest **place = &queue->first;
  if (queue->first != NULL && queue->last->since <= request->since)
    place = &queue->last->next;
  while (*place != NULL && (*place)->since <= request->since)
    place = &(*place)->next;
  request->next = *place;
  *place = request;
  if (request->next == NULL)
    queue->last = request;
}

void
lock_queue_on_request(Proto *proto, const ProtoRequest *request)
{
  LockQueue *queue = proto_state(proto);
  if (queue->first == NULL && admits(queue, request)) {
    grant(proto, queue, request);
    return;
  }
  enqueue(proto, queue, proto_keep(proto, request));
  grant_waiting(proto, queue);
}

void
lock_queue_on_release(Proto *proto, int origin, bool exclusive)
{
  LockQueue *queue = proto_state(proto);
  (void) origin;
  if (exclusive)
    queue->writer = false;
  else
    queue->readers--;
  grant_waiting(proto, queue);
}
