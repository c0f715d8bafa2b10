#include "sim/mpi/tools/variables.h"

#include "sim/mpi/tools/tools.h"

#define OF_ENDPOINT(class, field) MPI_T_PVAR_CLASS_##class, TRUE, offsetof(EndpointCounters, field)
#define OF_PROCESS(class, field) MPI_T_PVAR_CLASS_##class, FALSE, offsetof(ProcessCounters, field)

static const PerformanceVariable variables[] = {
    {"network.packets_sent", OF_ENDPOINT(COUNTER, network_packets), "packets sent to other hosts"},
    {"network.bytes_sent", OF_ENDPOINT(AGGREGATE, network_bytes),
     "bytes sent to other hosts, with headers"},
    {"shm.packets_sent", OF_ENDPOINT(COUNTER, shared_packets),
     "packets sent through shared memory, within this host"},
    {"shm.bytes_sent", OF_ENDPOINT(AGGREGATE, shared_bytes),
     "bytes sent through shared memory, with headers"},
    {"host.polls", OF_ENDPOINT(COUNTER, polls), "calls that only looked for progress"},
    {"p2p.unexpected_messages", OF_PROCESS(COUNTER, unexpected_messages),
     "messages that arrived before their receive was posted"},
    {"p2p.unexpected_queue", OF_PROCESS(LEVEL, unexpected_now),
     "messages that are waiting for a receive now"},
    {"rma.lock_wait", OF_PROCESS(TIMER, lock_wait), "seconds spent waiting for locks of windows"},
    {"rma.fence_wait", OF_PROCESS(TIMER, fence_wait), "seconds spent waiting in fences"},
};

const PerformanceVariable *
performance_variable(int index)
{
  return (gsize) index < G_N_ELEMENTS(variables) ? &variables[index] : NULL;
}

const char *
performance_variable_name(int index)
{
  const PerformanceVariable *variable = performance_variable(index);
  return variable != NULL ? variable->name : NULL;
}

guint64
performance_variable_read(const PerformanceVariable *variable, const Process *process)
{
  if (variable->is_of_endpoint)
    return G_STRUCT_MEMBER(guint64, &process->endpoint->counters, variable->offset);
  return G_STRUCT_MEMBER(guint64, &process->counters, variable->offset);
}
