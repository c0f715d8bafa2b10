/* The built-in background jobs. A rank has one message under way, and as in a rendezvous it starts
 * the next when its own has arrived and the receiver is ready. */
#include "sim/network_models/background/other_job.h"

typedef struct PatternJob PatternJob;

typedef struct {
  Message message;
  PatternJob *job;
  guint64 step;
  int unfinished; /* of this step's send and receive */
  gboolean has_sent;
} Member;

struct PatternJob {
  OtherJob common;
  Pattern pattern;
  int hosts, rails;
  guint64 bytes, arrivals;
  int stride;         /* by which an all-to-all goes through its distances */
  int *order, *place; /* the hosts round the ring in which they send, and each one's place */
  Member members[];
};

/* The rank that `rank` sends to in this step, or with a direction of -1 receives from. */
static int
peer_of(const PatternJob *job, int rank, guint64 step, int direction)
{
  if (job->pattern == PATTERN_INCAST)
    return rank % job->rails;

  const int distance = job->pattern == PATTERN_ALLTOALL
                           ? 1 + (int) ((step + 1) * job->stride % (job->hosts - 1))
                           : 1;
  const int place =
      (job->place[rank / job->rails] + job->hosts + direction * distance) % job->hosts;
  return job->order[place] * job->rails + rank % job->rails;
}

static void
try_to_send(PatternJob *job, int rank)
{
  Member *member = &job->members[rank];
  const int target = peer_of(job, rank, member->step, 1);

  if (member->has_sent || job->common.is_stopping || target == rank ||
      (job->pattern != PATTERN_INCAST && job->members[target].step != member->step))
    return;
  member->has_sent = TRUE;
  other_job_send(&job->common, &member->message, rank, target, job->bytes);
}

static void
end_part(PatternJob *job, int rank)
{
  Member *member = &job->members[rank];

  if (--member->unfinished > 0)
    return;
  member->step++;
  member->unfinished = job->pattern == PATTERN_INCAST ? 1 : 2;
  member->has_sent = FALSE;
  try_to_send(job, rank);
  if (job->pattern != PATTERN_INCAST)
    try_to_send(job, peer_of(job, rank, member->step, -1));
}

static void
on_received(Timer *timer)
{
  Member *member = TIMER_OWNER(timer, Member, message.timer);
  PatternJob *job = member->job;
  const int rank = (int) (member - job->members), target = peer_of(job, rank, member->step, 1);

  job->common.has_done_a_round |= ++job->arrivals >= (guint64) (job->hosts - 1) * job->rails;
  if (job->pattern != PATTERN_INCAST)
    end_part(job, target);
  end_part(job, rank);
}

static void
arrives_at(Message *message, Time time, G_GNUC_UNUSED gboolean may_pass)
{
  const OtherJob *job = &((Member *) message)->job->common;

  message->timer.fire = on_received;
  engine_set(job->engine, &message->timer, time_add(time, job->pause));
}

static void
start(OtherJob *common)
{
  PatternJob *job = (PatternJob *) common;

  for (int rank = 0; rank < job->hosts * job->rails; rank++)
    try_to_send(job, rank);
}

static void
free_job(OtherJob *common)
{
  PatternJob *job = (PatternJob *) common;

  g_free(job->order);
  g_free(job->place);
  g_free(job);
}

static int
greatest_common_divisor(int a, int b)
{
  return b == 0 ? a : greatest_common_divisor(b, a % b);
}

/* A short run of ours sees only a few steps, which must not be just those between neighbours. */
static int
scattering_stride(int distances)
{
  int stride = MAX((int) (0.382 * distances), 1);

  while (greatest_common_divisor(distances, stride) != 1)
    stride++;
  return stride;
}

OtherJob *
pattern_job_new(const OtherJob *common, Pattern pattern, int hosts, int rails, guint64 bytes,
                guint32 seed)
{
  PatternJob *job = g_malloc0(sizeof *job + (gsize) hosts * rails * sizeof(Member));
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);

  *job = (PatternJob){.common = *common,
                      .pattern = pattern,
                      .hosts = hosts,
                      .rails = rails,
                      .bytes = bytes,
                      .stride = scattering_stride(hosts - 1),
                      .order = g_new0(int, hosts),
                      .place = g_new(int, hosts)};
  job->common.sender.arrives_at = arrives_at;
  job->common.start = start;
  job->common.free = free_job;
  for (int host = 0; host < hosts; host++) {
    const int other = pattern == PATTERN_PERMUTATION ? g_rand_int_range(random, 0, host + 1) : host;
    job->order[host] = job->order[other];
    job->order[other] = host;
  }
  for (int place = 0; place < hosts; place++)
    job->place[job->order[place]] = place;
  for (int rank = 0; rank < hosts * rails; rank++)
    job->members[rank] = (Member){.job = job, .unfinished = pattern == PATTERN_INCAST ? 1 : 2};
  return &job->common;
}
