#include "sim/hosts/stripes.h"

typedef struct {
  Sender sender; /* of the parts */
  Message *whole;
  int leaving, arriving;
  Time left, arrival;
  Message parts[];
} Stripes;

static void
leaves_at(Message *part, Time time)
{
  Stripes *stripes = (Stripes *) part->sender;

  stripes->left = MAX(stripes->left, time);
  if (--stripes->leaving == 0)
    stripes->whole->sender->leaves_at(stripes->whole, stripes->left);
}

static void
arrives_at(Message *part, Time time, G_GNUC_UNUSED gboolean may_pass)
{
  Stripes *stripes = (Stripes *) part->sender;

  stripes->arrival = MAX(stripes->arrival, time);
  if (--stripes->arriving > 0)
    return;
  stripes->whole->sender->arrives_at(stripes->whole, stripes->arrival, FALSE);
  g_free(stripes);
}

static void
takes_alone(Message *part, Time latency, Time transfer)
{
  Stripes *stripes = (Stripes *) part->sender;

  if (part == stripes->parts)
    stripes->whole->sender->takes_alone(stripes->whole, latency, transfer);
}

static int
nic_after(int nic, int distance, int nics)
{
  return nic - nic % nics + (nic + distance) % nics;
}

void
stripes_carry(Message *message, int nics, guint64 header)
{
  Network *network = message_network(message);
  const guint64 length = message->bytes - header;
  Stripes *stripes = g_malloc(sizeof *stripes + nics * sizeof *message);

  *stripes = (Stripes){.sender = {network, leaves_at, arrives_at,
                                  message->sender->takes_alone != NULL ? takes_alone : NULL},
                       .whole = message,
                       .leaving = nics,
                       .arriving = nics};
  for (int i = 0; i < nics; i++) {
    stripes->parts[i] = (Message){.sender = &stripes->sender,
                                  .bytes = header + (length + nics - 1 - i) / nics,
                                  .source = nic_after(message->source, i, nics),
                                  .target = nic_after(message->target, i, nics),
                                  .source_rank = message->source_rank,
                                  .target_rank = message->target_rank,
                                  .is_ordered = message->is_ordered && i == 0,
                                  .is_rdma = message->is_rdma,
                                  .awaits_leaving = TRUE};
    network->config.model->carry(&stripes->parts[i]);
  }
}
