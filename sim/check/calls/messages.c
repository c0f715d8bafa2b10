#include "sim/check/calls/messages.h"

#include "sim/base/sorting.h"
#include "sim/check/calls/operations.h"
#include "sim/check/calls/signatures.h"
#include "sim/check/calls/strict_replay.h"
#include "sim/check/memory/buffers.h"
#include "sim/runtime/comm.h"

typedef struct {
  Operation operation;
  TypedBuffer buffer; /* holds a reference to its type */
  int peer;           /* -1 for any */
  int tag;
  guint sends : 1, synchronous : 1, partition : 1;
  guint matched : 1, probed : 1, cancelled : 1;
  Milestone started;
  Dependency *partner; /* NULL if it never waits for one */
} Message;

static void
complete(Checker *checker, Operation *operation)
{
  Message *message = (Message *) operation;

  if (message->partner == NULL || message->cancelled)
    return;
  if (!operation_is_waited_for(checker, operation))
    dependency_relax(message->partner);
  replay_wait(checker, operation->rank, message->partner,
              message->sends ? WAIT_FOR_RECEIVE : WAIT_FOR_SEND);
}

static Awaited
awaits(Operation *operation)
{
  const Message *message = (Message *) operation;
  g_autofree char *tag =
      message->tag == MPI_ANY_TAG ? g_strdup("any tag") : g_strdup_printf("tag %d", message->tag);

  if (message->matched)
    return (Awaited){-1, NULL};
  if (message->sends)
    return (Awaited){message->peer, g_strdup_printf("to receive its message with %s", tag)};
  return (Awaited){message->peer, g_strdup_printf("to send it a message with %s", tag)};
}

static void
clear(Operation *operation)
{
  Message *message = (Message *) operation;

  datatype_unref(message->buffer.type);
  dependency_unref(message->partner);
}

static const OperationClass message_class = {sizeof(Message), complete, awaits, clear, TRUE};

static Message *
find_message(Checker *checker, OpId op)
{
  return (Message *) operation_find(checker, op, &message_class);
}

void
messages_on_start(Checker *checker, const Event *event)
{
  const MessageEvent *given = event->message;

  if (given->peer == MPI_PROC_NULL)
    return;
  Message *message = (Message *) operation_track(checker, &message_class, event, TRUE);
  message->operation.blocking = given->blocking;
  message->buffer = given->buffer;
  datatype_ref(given->buffer.type);
  message->peer =
      given->peer == MPI_ANY_SOURCE ? -1 : comm_peer_world_rank(given->comm, given->peer);
  message->tag = given->tag;
  message->sends = event->kind == EVENT_SEND;
  message->synchronous = given->synchronous;
  message->partition = given->partition;
  message->started = replay_milestone(checker, event->rank);
  if (!given->buffered && !given->partition)
    message->partner = dependency_new(checker, 1);
  checker->ranks[event->rank].posts_wildcards |= message->peer < 0 && !given->blocking;
  /* A send may complete long before the match, which needs to know when it began. */
  message->operation.holds += message->sends;
  buffers_pin(checker, &message->operation, message->sends ? PIN_SEND : PIN_RECEIVE, given->buffer);
}

void
messages_on_cancel(Checker *checker, const Event *event)
{
  Message *message = find_message(checker, event->op);

  if (message != NULL)
    message->cancelled = TRUE;
}

static void
on_probed(Checker *checker, int rank, Message *send)
{
  Dependency *sender = dependency_new(checker, 1);

  send->probed = TRUE;
  clock_learn(&checker->ranks[rank].present.clock, &send->operation.start);
  checker->ranks[rank].news++;
  dependency_add(checker, sender, send->started);
  dependency_relax(sender);
  replay_wait(checker, rank, sender, WAIT_FOR_SEND);
  dependency_unref(sender);
}

/* After a wildcard or a probe, a stricter library might have led to other matches. */
static void
tie_together(Checker *checker, Message *send, Message *receive)
{
  dependency_add(checker, send->partner, receive->started);
  dependency_add(checker, receive->partner, send->started);
  if (receive->peer < 0 || send->probed)
    dependency_relax(receive->partner);
  if (checker->ranks[receive->operation.rank].posts_wildcards)
    dependency_relax(send->partner);
}

static void
on_received(Checker *checker, Message *send, Message *receive)
{
  /* Partitions may be cut differently, so only types of one element can be compared. */
  if (!send->partition || (send->buffer.type->element && receive->buffer.type->element))
    signatures_check(checker, &send->operation, send->buffer, &receive->operation, receive->buffer);
  tie_together(checker, send, receive);
  if (receive->matched)
    clock_learn(&receive->operation.learns, &send->operation.start);
  else
    receive->operation.heard = moment_copy(&send->operation.start);
  receive->matched = TRUE;
  /* Only a synchronous send promises this, whatever protocol a standard one used. */
  if (send->synchronous)
    send->operation.heard = moment_copy(&receive->operation.start);
}

void
messages_on_match(Checker *checker, const Event *event)
{
  Message *send = find_message(checker, event->match.send_op);

  if (send == NULL || send->matched)
    return;
  if (event->match.is_probe) {
    on_probed(checker, event->rank, send);
    return;
  }
  Message *receive = find_message(checker, event->op);
  if (receive != NULL)
    on_received(checker, send, receive);
  send->matched = TRUE;
  operation_drop(checker, &send->operation);
}

static int
compare_starts(gconstpointer a, gconstpointer b)
{
  return COMPARE((*(Operation *const *) a)->id, (*(Operation *const *) b)->id);
}

void
messages_warn_of_unreceived(Checker *checker)
{
  g_autoptr(GPtrArray) left = g_ptr_array_new();
  Message *message = NULL;

  for (guint i = 0; (message = id_map_next(&checker->operations, &i)) != NULL;)
    if (message->operation.class == &message_class && message->sends && !message->matched &&
        !message->cancelled && !message->partition)
      g_ptr_array_add(left, message);
  g_ptr_array_sort(left, compare_starts);
  for (guint i = 0; i < left->len; i++) {
    message = left->pdata[i];
    const Operation *send = &message->operation;
    WARN(checker, WARNING_LEAK, "receive every message before MPI_Finalize",
         party_new(send->rank, send->call,
                   "rank %d never receives the message with tag %d of this %s of rank %d",
                   message->peer, message->tag, send->call.name, send->rank));
  }
}
