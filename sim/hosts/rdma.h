/* RDMA, which the target's NIC serves without its CPU. */
#pragma once

#include "sim/base/transport.h"

/* As transport_rdma, transport_expose, transport_attach, transport_region and transport_covers. */
void rdma_start(Endpoint *endpoint, const Rdma *operation);
void rdma_expose(Endpoint *endpoint, RegionId id, const Region *region);
void rdma_attach(Endpoint *endpoint, RegionId id, gint64 address, void *memory, gsize size,
                 gboolean attached);
const Region *rdma_region(Endpoint *endpoint, int rank, RegionId id);
gboolean rdma_covers(Endpoint *endpoint, int rank, RegionId id, gint64 offset, gsize length);
