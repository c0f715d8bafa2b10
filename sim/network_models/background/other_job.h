/* The background job, as far as the network sees it: it makes messages, round after round. */
#pragma once

#include "sim/network_models/background/script.h"
#include "sim/network_models/network.h"

typedef struct OtherJob OtherJob;

/* It starts the struct of each kind of job. */
struct OtherJob {
  Sender sender;
  Engine *engine;
  void (*carry)(Message *message);
  guint64 header;
  Time pause;       /* of a rank between two steps; never 0, so that its rounds take time */
  int *nic_of_rank; /* its own */
  gboolean has_done_a_round;
  gboolean is_stopping; /* it starts nothing more */
  void (*start)(OtherJob *job);
  void (*free)(OtherJob *job);
};

static inline void
other_job_send(OtherJob *job, Message *message, int source, int target, guint64 bytes)
{
  /* Connections are told apart by their ranks, and ours count from 0. */
  *message = (Message){.sender = &job->sender,
                       .bytes = bytes + job->header,
                       .source = job->nic_of_rank[source],
                       .target = job->nic_of_rank[target],
                       .source_rank = -1 - source,
                       .target_rank = -1 - target};
  job->carry(message);
}

typedef enum {
  PATTERN_ALLTOALL,
  PATTERN_INCAST,
  PATTERN_PERMUTATION,
} Pattern;

/* Each copies `common`, and sets its sender's `arrives_at`, `start` and `free`. */

/* patterns.c. Rank h * rails + k is NIC k of host h, and each rail runs the pattern by itself. */
OtherJob *pattern_job_new(const OtherJob *common, Pattern pattern, int hosts, int rails,
                          guint64 bytes, guint32 seed);
/* script_job.c. The script must outlast it. */
OtherJob *script_job_new(const OtherJob *common, const Script *script);
/* Whether every step of the script can end, and it sends something from one rank to another. */
gboolean script_check(const Script *script, GError **error);
