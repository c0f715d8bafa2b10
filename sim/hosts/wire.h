/* A packet's way from its sender's NIC to its target: the part that all network models share. */
#pragma once

#include "sim/hosts/node.h"

typedef struct Transfer Transfer;

/* The start of an active message, an RDMA request or a reply. */
struct Transfer {
  Item item;
  Message message;
  Timer leaving;
  Node *source, *target;
  void (*arrived)(Transfer *transfer); /* takes it over */
  const char *label;
  guint flags;
  gsize allocated;
  const void *payload; /* the sender's until it has left, and then ours */
  gsize payload_size;
  void *snapshot;
  Callback sent;
  Time handed_at;
  Time arrives_at;             /* where the network reorders; -1 until it is known */
  Time latency, transfer_time; /* set by the model: what it would take on an idle network */
};

void wire_init(Machine *machine);

/* Allocates `size` zeroed bytes that start with a transfer of the current operation, followed by
 * `spare` more. The item's length is what travels beyond the header. */
Transfer *transfer_new(Node *source, int target, gsize size, gsize spare, gsize length);
void transfer_free(Transfer *transfer);

/* From the layout's table, since the target's node is seldom in the cache when a transfer starts.
 */
static inline int
transfer_target_host(const Transfer *transfer)
{
  const Machine *machine = transfer->source->machine;
  return machine->layout.host_of_rank[transfer->target - machine->nodes];
}

/* A model with no topology knows no hosts either. */
static inline gboolean
transfer_is_within_host(const Transfer *transfer)
{
  return transfer->source->host == transfer_target_host(transfer) &&
         transfer->source->machine->model->needs_platform;
}

/* The sender's NIC has the transfer: now, which only a timer may say, or at `time`. */
void wire_inject(Transfer *transfer);
void wire_inject_at(Transfer *transfer, Time time);

/* `may_pass` says that it could arrive before the pair's previous transfer. */
void wire_arrives_at(Transfer *transfer, Time time, gboolean may_pass);
