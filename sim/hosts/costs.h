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

static inline const AgentCosts *
costs_of_agent(const Costs *costs, AgentKind agent)
{
  return agent == AGENT_NIC ? &costs->offloaded : &costs->host;
}

/* Of WORK_BOUNCE, WORK_COPY or WORK_REDUCE. */
static inline Time
costs_of_bytes(const Costs *costs, const AgentCosts *rates, WorkKind kind, guint64 bytes)
{
  const double rate = kind == WORK_BOUNCE ? rates->bounce_rate
                      : kind == WORK_COPY ? rates->copy_rate
                                          : rates->reduce_rate;
  const Time cached = time_for_bytes(bytes, rate);

  if (G_LIKELY(bytes <= costs->cache))
    return cached;
  const double miss_rate = kind == WORK_REDUCE ? rates->reduce_miss_rate : rates->copy_miss_rate;
  return MIN(cached + time_for_bytes(bytes - costs->cache, miss_rate), TIME_LIMIT);
}

static inline Time
costs_past_first_byte(double per_byte, gsize length)
{
  return length > 1 ? time_from_picoseconds(per_byte * (double) (length - 1)) : 0;
}
