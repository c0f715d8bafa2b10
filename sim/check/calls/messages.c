#include "sim/check/calls/messages.h"

#include "sim/check/calls/operations.h"
#include "sim/check/memory/buffers.h"
#include "sim/runtime/comm.h"

typedef struct {
  Operation operation;
  int peer; /* -1 for any */
  int tag;
  gboolean sends, synchronous, matched;
} Message;

static Awaited
message_awaits(Operation *operation)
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

static const OperationClass message_class = {
    .size = sizeof(Message), .awaits = message_awaits, .is_message = TRUE};

void
messages_on_start(Checker *checker, const Event *event)
{
  const MessageEvent *given = event->message;

  if (given->peer == MPI_PROC_NULL)
    return;
  Message *message = (Message *) operation_track(checker, &message_class, event, TRUE);
  message->operation.blocking = given->blocking;
  message->peer =
      given->peer == MPI_ANY_SOURCE ? -1 : comm_peer_world_rank(given->comm, given->peer);
  message->tag = given->tag;
  message->sends = event->kind == EVENT_SEND;
  message->synchronous = given->synchronous;
  /* A send may complete long before the match, which needs to know when it began. */
  message->operation.holds += message->sends;
  buffers_pin(checker, &message->operation, message->sends ? PIN_SEND : PIN_RECEIVE, given->buffer);
}

void
messages_on_match(Checker *checker, const Event *event)
{
  Message *send = (Message *) operation_find(checker, event->match.send_op, &message_class);

  if (send == NULL || send->matched)
    return;
  if (event->match.is_probe) {
    clock_learn(&checker->ranks[event->rank].present.clock, &send->operation.start);
    return;
  }
  Message *receive = (Message *) operation_find(checker, event->op, &message_class);
  if (receive != NULL) {
    receive->matched = TRUE;
    receive->operation.heard = moment_copy(&send->operation.start);
    /* Only a synchronous send promises this, whatever protocol a standard one used. */
    if (send->synchronous)
      send->operation.heard = moment_copy(&receive->operation.start);
  }
  send->matched = TRUE;
  operation_drop(checker, &send->operation);
}
