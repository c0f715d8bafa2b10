/* Collectives that drive all the links of a torus host at once. The data is dealt among the ports,
 * two for each dimension, and each runs the same scheme on its share: starting in its own
 * dimension, and in its own direction. Ranks that fill no torus are one ring, with one port. */
#pragma once

#include "sim/nbc_schedules/patterns/parts.h"

typedef struct {
  int size, rank;
  int dimensions;
  int sides[TOPOLOGY_MAX_DIMENSIONS];
  int position;
  const int *rank_at; /* NULL if positions are ranks */
  int first_dimension;
  gboolean backwards;
} Port;

typedef enum {
  ONE_PORT,
  ALL_PORTS,
} PortUse;

/* No more than there are elements to deal among them. */
int port_count(const CollArgs *args, PortUse use);
Port port_new(const CollArgs *args, int index);

/* The dimension that the port takes in that turn, and how far apart its positions are. */
int port_dimension(const Port *port, int turn);
int port_stride(const Port *port, int dimension);
int port_rank_at(const Port *port, int position);
/* The ring through this rank, in the order of the coordinates. */
Line port_ring(const Port *port, int dimension);

/* A reduce-scatter and the allgather that retraces it, on a part for each rank. */
typedef struct {
  int (*own_place)(const Port *port);
  int (*owner)(const Port *port, int place);
  StepId (*reduce_scatter)(Sched *sched, const Port *port, const Parts *input, Buf result,
                           StepId after);
  StepId (*allgather)(Sched *sched, const Port *port, const Parts *vector, StepId after);
} PortScheme;

/* `places` is how many ranks take part. The input may be the output. */
StepId ports_allreduce(Sched *sched, const CollArgs *args, const PortScheme *scheme, PortUse use,
                       int places, Buf input, StepId after);

/* These have equal blocks, and copy them once between rank order and the order of the places. */
void ports_reduce_scatter(Sched *sched, const CollArgs *args, const PortScheme *scheme,
                          PortUse use);
void ports_allgather(Sched *sched, const CollArgs *args, const PortScheme *scheme, PortUse use);
