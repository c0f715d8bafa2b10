/* What work costs a host and its NIC: the settings, as the network model reads them. */
#pragma once

#include "sim/base/transport.h"

typedef struct {
  Time per_packet;
  double bounce_rate, copy_rate, reduce_rate;
  double copy_miss_rate, reduce_miss_rate; /* of the bytes beyond the cache, on top of those */
} AgentCosts;

typedef struct {
  AgentCosts host, offloaded;
  double send_per_byte, receive_per_byte; /* picoseconds, on all bytes but the first */
  guint64 cache;
  guint64 inline_limit;
  Time dma;
  Time poll;
  Time atomic;
  guint64 header;
  Time gap;
  /* LogGOPS: a send or a receive waits, with the CPU free, until `gap` and `gap_per_byte` of the
   * one before have passed. Otherwise the gap delays only the packet. */
  gboolean paced;
  double gap_per_byte;
} Costs;

/* From the host.*, nic.* and p2p.* settings. */
Costs costs_from_settings(const Settings *settings);
Costs costs_of_loggops(const Settings *settings);
/* Makes the MPI library behave as LogGOPS assumes. */
void loggops_adapt_library(Settings *settings);

/* Of WORK_BOUNCE, WORK_COPY or WORK_REDUCE. */
Time costs_of_bytes(const Costs *costs, AgentKind agent, WorkKind kind, guint64 bytes);

static inline Time
costs_per_packet(const Costs *costs, AgentKind agent)
{
  return agent == AGENT_NIC ? costs->offloaded.per_packet : costs->host.per_packet;
}

static inline Time
costs_past_first_byte(double per_byte, gsize length)
{
  return length > 1 ? time_from_picoseconds(per_byte * (double) (length - 1)) : 0;
}
