/* The LogGOPS model, charged as LogGOPSim charges it. With k = bytes - 1:
 *
 *   a send      o + kO of CPU,         g + kG of NIC, and arrives o + L after its start
 *   a receive   o + k max(O, G) of CPU, g + kG of NIC
 *
 * RDMA has no receive. Its bytes land when the target's NIC has taken them, kG after they arrive.
 */
#include "sim/hosts/wire.h"

#include <math.h>

static Costs
loggops_costs(const Settings *settings)
{
  const AgentCosts agent = {settings->loggops_o, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY};

  return (Costs){
      .host = agent,
      .offloaded = agent,
      .send_per_byte = settings->loggops_O,
      .receive_per_byte = MAX(settings->loggops_O, settings->loggops_G),
      .eager_limit = settings->loggops_S,
      .paced = TRUE,
      .gap = settings->loggops_g,
      .gap_per_byte = settings->loggops_G,
  };
}

static void
carry(Transfer *transfer)
{
  Node *target = transfer->target;
  const Time now = target->machine->engine.now;
  const Time bytes = costs_past_first_byte(target->machine->costs.gap_per_byte, transfer->bytes);
  Time arrival = time_add(now, target->endpoint.settings->loggops_L);

  transfer->latency = arrival - now;
  if (transfer->bypasses_cpu) {
    arrival = MAX(arrival, target->rdma_gate);
    target->rdma_gate = node_gate_after(target, arrival, transfer->bytes);
    transfer->transfer_time = bytes;
    arrival = time_add(arrival, bytes);
  } else {
    target->last_due = arrival;
  }
  wire_leaves_at(transfer, now);
  /* A message could pass RDMA only on its way to a rank that has memory exposed. */
  wire_arrives_at(transfer, arrival, target->regions != NULL);
}

const NetworkModel loggops_network = {
    .name = "loggops",
    .costs = loggops_costs,
    .carry = carry,
};
