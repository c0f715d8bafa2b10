/* The wire of the LogGOPS model: a message arrives L after it is sent. The hosts charge the rest,
 * as a message is received. RDMA has no receive: with k = bytes - 1, its bytes land when the
 * target's NIC has taken them, kG after they arrive, and that NIC takes the next g later. */
#include "sim/network_models/network.h"

static gboolean
init(Network *network, G_GNUC_UNUSED GError **error)
{
  network->state = g_new0(Time, network->nics);
  return TRUE;
}

static void
carry(Message *message)
{
  const Sender *sender = message->sender;
  Network *network = sender->network;
  const Settings *settings = network->config.settings;
  const Time now = network->config.engine->now;
  Time arrival = time_add(now, settings->loggops_L);
  Time transfer = 0;

  if (message->is_rdma) {
    Time *gate = (Time *) network->state + message->target;
    if (message->bytes > 1)
      transfer = time_from_picoseconds(settings->loggops_G * (double) (message->bytes - 1));
    arrival = time_add(MAX(arrival, *gate), transfer);
    *gate = time_add(arrival, settings->loggops_g);
    network->quiet_at = MAX(network->quiet_at, *gate);
  }
  if (sender->takes_alone != NULL)
    sender->takes_alone(message, settings->loggops_L, transfer);
  if (message->awaits_leaving)
    sender->leaves_at(message, now);
  sender->arrives_at(message, arrival, FALSE);
}

const NetworkModel loggops_network = {.name = "loggops", .init = init, .carry = carry};
