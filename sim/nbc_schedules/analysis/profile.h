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
