/* What no algorithm can avoid: the data that must cross from one host to another, and how far. */
#pragma once

#include "sim/nbc_schedules/collective.h"

typedef enum {
  INWARDS,
  OUTWARDS,
} Direction;

/* The network at its best. */
typedef struct {
  /* Which ranks share their way into the network. */
  const CollTopology *hosts;
  /* Of the route between two ranks. */
  Time (*latency)(gconstpointer data, int from, int to);
  /* Bytes per second that can enter a rank's host, or leave it, over all its links. */
  double (*bandwidth)(gconstpointer data, int rank, Direction direction);
  gconstpointer data;
  gboolean switches_reduce; /* and the algorithm may use them */
} NetworkLimits;

/* No algorithm beats either, so the bound is the greater. */
typedef struct {
  Time latency;   /* the longest way that some data must go */
  Time bandwidth; /* the bytes that must enter or leave one host */
  Time bound;
} LowerBound;

LowerBound collective_lower_bound(const CallSource *call, const NetworkLimits *network);
