#include "sim/hosts/memory.h"

#include "sim/hosts/bandwidth.h"

/* A copy of at most this much stays in the core. */
#define CACHE_LINE 64

/* A queue at node.bandwidth, in which what is short goes ahead of what is long. */
typedef struct {
  Time free_at, short_free_at;
} Port;

struct RankPorts {
  Port out, in;
};

/* Only where a host's ranks could together pass its bandwidth does it need sharing. */
void
memory_init(Machine *machine)
{
  const Settings *settings = machine->config.settings;
  const int hosts = machine->layout.hosts;
  const AgentCosts *host = &machine->costs.host, *nic = &machine->costs.offloaded;
  const double fastest = MAX(MAX(host->copy_rate, host->reduce_rate), nic->copy_rate);
  g_autofree int *ranks = g_new0(int, hosts);

  machine->ports = g_new0(RankPorts, machine->config.ranks);
  for (int rank = 0; rank < machine->config.ranks; rank++)
    ranks[machine->layout.host_of_rank[rank]]++;
  for (int i = 0; i < hosts; i++) {
    if (ranks[i] * fastest <= settings->node_memory_bandwidth || ranks[i] == 0)
      continue;
    if (machine->memories == NULL)
      machine->memories = g_new0(Bandwidth *, hosts);
    machine->memories[i] = bandwidth_new(settings->node_memory_bandwidth, ranks[i]);
  }
}

void
memory_clear(Machine *machine)
{
  for (int host = 0; machine->memories != NULL && host < machine->layout.hosts; host++)
    g_clear_pointer(&machine->memories[host], bandwidth_free);
  g_free(machine->memories);
  g_free(machine->ports);
}

Time
memory_share(Node *node, guint64 bytes, Time duration)
{
  Bandwidth *memory = node->machine->memories[node->host];

  if (memory == NULL || bytes <= CACHE_LINE)
    return duration;
  return bandwidth_take(memory, node->machine->engine.now, node_now(node), bytes, duration);
}

static Time
port_pass(Port *port, Time start, guint64 bytes, Time duration)
{
  port->free_at = time_add(MAX(port->free_at, start), duration);
  if (bytes > SHORT_BYTES)
    return port->free_at;
  return port->short_free_at = time_add(MAX(port->short_free_at, start), duration);
}

void
memory_copy_between(Node *node, int owner, guint64 bytes)
{
  Machine *machine = node->machine;
  const AgentCosts *rates = costs_of_agent(&machine->costs, node->running->kind);
  const Time passing = time_for_bytes(bytes, machine->config.settings->node_bandwidth);
  const Time start = node_now(node);
  Time duration = MAX(costs_of_bytes(&machine->costs, rates, WORK_COPY, bytes), passing);

  if (machine->memories != NULL && duration > 0)
    duration = memory_share(node, bytes, duration);
  const Time passed = port_pass(&machine->ports[owner].out, start, bytes, passing);
  work_charge(node, WORK_COPY, MAX(duration, passed - start));
}

Time
memory_pass(Node *source, int target, guint64 bytes)
{
  Machine *machine = source->machine;
  const Settings *settings = machine->config.settings;
  const Time now = machine->engine.now;
  const Time duration = time_for_bytes(bytes, settings->node_bandwidth);
  const Time sent = port_pass(&machine->ports[source->endpoint.rank].out, now, bytes, duration);

  if (settings->node_transfer == NODE_TRANSFER_CPU)
    return sent;
  const Time taken = port_pass(&machine->ports[target].in, now, bytes, duration);
  return MAX(sent, taken);
}
