/* What a collective's schedules amount to, without running them. */
#pragma once

#include "sim/nbc_schedules/collective.h"

typedef struct {
  guint64 total, most; /* over all ranks; at the rank with the most */
} RankTally;

typedef struct {
  int rounds; /* the most messages in one chain of dependencies */
  RankTally messages, bytes_sent, bytes_copied, bytes_reduced, scratch;
} CollectiveProfile;

/* Fails as schedule_build does, or with ERROR_FAILED if messages do not pair up. */
gboolean collective_profile(const CollAlgorithm *algorithm, const CallSource *call,
                            CollectiveProfile *profile, GError **error);

/* The network at its best. */
typedef struct {
  /* Of the route between two ranks. */
  Time (*latency)(gpointer data, int from, int to);
  gpointer data;
  /* Bytes per second that can enter one host, or leave it, over all its links. */
  double host_bandwidth;
} NetworkLimits;

/* No algorithm beats either, so the bound is the greater. */
typedef struct {
  Time latency;   /* the longest route that some data must cross */
  Time bandwidth; /* the bytes that must enter or leave the busiest host */
  Time bound;
} LowerBound;

LowerBound collective_lower_bound(const CallSource *call, const NetworkLimits *network);
