/* The receiver fetches the data by RDMA, so the sender need not make progress, as in UCX.
 * Offloaded, its NIC does that, and nor need the receiver once its receive is posted, as on
 * Slingshot.
 *
 *   READY ->   <- get   reply ->   <- FINISHED */
#include "sim/runtime/rendezvous/rendezvous.h"

enum {
  FINISHED = P2P_PROTOCOL
};

typedef struct {
  Process *process;
  int sender;
  Reply reply;
} Fetch;

/* Stands for the key that the READY would carry. No window's has this bit. */
static RegionId
region_of(const Send *send)
{
  return (RegionId) 1 << 63 | (guintptr) send;
}

static gboolean
is_offloaded(const Process *process)
{
  return process->settings->p2p_rendezvous == RENDEZVOUS_OFFLOADED;
}

/* What stands for abridged data travels with the offer, at no cost. */
static void
offer(Process *process, Send *send, Packet *packet)
{
  const Region region = {
      .base = send->abridged == 0 ? (void *) send->data : NULL, .size = send->length, .unit = 1};

  p2p_register_buffer(process);
  transport_expose(process->endpoint, region_of(send), &region);
  if (send->abridged == 0)
    return;
  packet->flags |= PACKET_BUFFERED;
  packet->payload = send->data;
  packet->abridged = send->abridged;
}

static void
on_fetched(gpointer data)
{
  g_autofree Fetch *fetch = data;
  const Callback finish = {p2p_finish_receive, fetch->reply.receive};

  p2p_reply(fetch->process, FINISHED, "finished", fetch->sender, fetch->reply);
  if (is_offloaded(fetch->process))
    transport_timer(fetch->process->endpoint, 0, finish);
  else
    callback_run(finish);
}

static void
accept(Process *process, const Offered *offered, const void *data, Reply reply)
{
  const Fetch fetch = {process, offered->info.sender, reply};
  const Rdma get = {.kind = RDMA_GET,
                    .target = fetch.sender,
                    .region = region_of(reply.send),
                    .length = reply.length,
                    .label = "rendezvous get",
                    .flags = PACKET_UNORDERED | (is_offloaded(process) ? PACKET_OFFLOADED : 0),
                    .result = reply.receive->data,
                    .is_message = TRUE,
                    .done = {on_fetched, g_memdup2(&fetch, sizeof fetch)}};

  p2p_fill(reply.receive, data, 0, offered->abridged);
  p2p_register_buffer(process);
  transport_rdma(process->endpoint, &get);
}

static void
withdraw(Process *process, Send *send)
{
  transport_expose(process->endpoint, region_of(send), NULL);
}

static void
on_finished(Process *process, const Packet *packet)
{
  Send *send = ((const Reply *) packet->header)->send;

  withdraw(process, send);
  process->endpoint->op = send->op;
  send->done(send);
}

const Rendezvous rendezvous_get = {
    .offer = offer, .accept = accept, .handle = on_finished, .withdraw = withdraw};
const Rendezvous rendezvous_offloaded = {.is_offloaded = TRUE,
                                         .offer = offer,
                                         .accept = accept,
                                         .handle = on_finished,
                                         .withdraw = withdraw};
