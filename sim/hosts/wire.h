/* A packet's way from its sender's NIC to its target: the part that all network models share. */
#pragma once

#include "sim/hosts/node.h"

typedef struct Transfer Transfer;

/* The start of an active message, an RDMA request or a reply. */
struct Transfer {
  Item item;
  Alarm leaving, arriving;
  Node *source, *target;
  void (*arrived)(Transfer *transfer); /* takes it over */
  const char *label;
  guint flags;
  gsize allocated;
  gboolean holds_lane;
  gboolean bypasses_cpu; /* the target's NIC takes it */
  guint64 bytes;         /* with the header */
  const void *payload;   /* the sender's until it has left, and then ours */
  gsize payload_size;
  void *snapshot;
  Callback sent;
  Time handed_at;
  Time latency, transfer_time; /* set by the model: what it would take on an idle network */
};

struct NetworkModel {
  const char *name;
  gboolean needs_platform;
  gboolean completes_on_arrival;
  Costs (*costs)(const Settings *settings);
  /* Starts the transfer now. The model calls wire_leaves_at and then wire_arrives_at, now or
   * later, and for ordered transfers of one pair in their order. */
  void (*carry)(Transfer *transfer);
};

extern const NetworkModel fifo_network, flow_network, loggops_network;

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
         transfer->source->machine->network->needs_platform;
}

/* The sender's NIC has the transfer: now, which only an alarm may say, or at `time`. */
void wire_inject(Transfer *transfer);
void wire_inject_at(Transfer *transfer, Time time);

/* The transfer whose arrival the alarm is, or NULL. */
const Transfer *wire_arriving_at(const Alarm *alarm);

/* For the models. From `carry`: the pair's next transfer must wait until this one has left. */
void wire_hold_lane(Transfer *transfer);
void wire_leaves_at(Transfer *transfer, Time time);
/* `may_pass` says that it could arrive before the pair's previous transfer. */
void wire_arrives_at(Transfer *transfer, Time time, gboolean may_pass);
