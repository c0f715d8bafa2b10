/* A reliable network completes a send when the target's NIC has acknowledged it. Only a message of
 * up to nic.inject, which the NIC keeps a copy of, completes at once. */
#pragma once

#include "sim/hosts/transfer.h"

/* Of a buffered packet. */
static inline gboolean
acknowledgement_is_awaited(const Transfer *transfer)
{
  return G_UNLIKELY(transfer_length(transfer) >
                    transfer_machine(transfer)->config.settings->nic_inject) &&
         !(transfer->flags & TRANSFER_WITHIN_HOST);
}

/* From a transfer's arrival until its sender knows. The acknowledgement is short and goes ahead of
 * all data, so it takes the latency of the way back. */
static inline Time
acknowledgement_delay(const Transfer *transfer)
{
  if (transfer->message.is_rdma || !(transfer->flags & PACKET_BUFFERED))
    return 0;
  return platform_least_latency(transfer_machine(transfer)->config.platform,
                                transfer_target(transfer)->host, transfer_source(transfer)->host);
}
