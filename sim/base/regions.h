/* The memory that one rank has opened to RDMA, and what an RDMA operation does to it: the part of
 * a transport that does not depend on the network. */
#pragma once

#include "sim/base/transport.h"

/* NULL is an empty one. */
typedef GHashTable RegionTable;

/* As transport_expose, transport_attach, transport_region and transport_covers. */
void regions_expose(RegionTable **table, RegionId id, const Region *region);
void regions_attach(RegionTable *table, RegionId id, gint64 address, void *memory, gsize size,
                    gboolean attached);
const Region *regions_find(RegionTable *table, RegionId id);
gboolean regions_cover(RegionTable *table, RegionId id, gint64 offset, gsize length);
void regions_free(RegionTable *table);

gboolean rdma_reads(const Rdma *operation);
gboolean rdma_has_operand(const Rdma *operation);

/* Performs the operation on its target's table, with the operand and the value to compare as they
 * travelled. What it reads goes to `old`. Memory that is no longer exposed is left alone. Returns
 * whether it is a write: a compare-and-swap that fails is none. */
gboolean regions_apply(RegionTable *table, const Rdma *operation, const void *operand,
                       const void *compare, void *old);
