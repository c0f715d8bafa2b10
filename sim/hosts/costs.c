#include "sim/hosts/costs.h"

#include <math.h>

/* A copy touches two buffers where a reduction touches three. */
#define COPY_OVER_REDUCE 1.5

Costs
costs_from_settings(const Settings *settings)
{
  return (Costs){
      .host = {settings->host_overhead, settings->host_copy, settings->host_copy,
               settings->host_reduce, settings->host_copy_miss, settings->host_reduce_miss},
      /* A NIC moves packets straight to and from memory, with no eager buffer between. */
      .offloaded = {settings->nic_step, INFINITY, settings->nic_reduce * COPY_OVER_REDUCE,
                    settings->nic_reduce, INFINITY, INFINITY},
      .cache = settings->host_cache,
      .inline_limit = settings->nic_inline,
      .dma = settings->nic_dma,
      .poll = settings->host_poll,
      .atomic = settings->nic_atomic,
      .header = settings->nic_header,
      .gap = settings->nic_gap,
  };
}

/* As LogGOPSim charges them. With k = bytes - 1:
 *
 *   a send      o + kO of CPU,          g + kG of NIC, and arrives o + L after its start
 *   a receive   o + k max(O, G) of CPU, g + kG of NIC */
Costs
costs_of_loggops(const Settings *settings)
{
  const AgentCosts agent = {settings->loggops_o, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY};

  return (Costs){
      .host = agent,
      .offloaded = agent,
      .send_per_byte = settings->loggops_O,
      .receive_per_byte = MAX(settings->loggops_O, settings->loggops_G),
      .paced = TRUE,
      .gap = settings->loggops_g,
      .gap_per_byte = settings->loggops_G,
  };
}

void
loggops_adapt_library(Settings *settings)
{
  settings->p2p_eager = settings->loggops_S;
  settings->p2p_rendezvous = RENDEZVOUS_PUSH;
  settings->host_rendezvous = settings->host_collective = settings->host_block = 0;
  settings->host_first_touch = INFINITY;
  settings->nic_inject = G_MAXUINT64;
}
