#include "sim/check/calls/strict_replay.h"

#include "sim/base/pool.h"

/* A longer cycle is shown only so far. */
#define LINKS_SHOWN 8
/* With more waits than this in hand, those for messages that nobody has received are let go. */
#define LARGEST_BACKLOG ((gsize) 1 << 18)

struct Dependency {
  int references;
  int expected, added;
  int first, end; /* the milestones that the replay has yet to reach */
  gboolean is_relaxed;
  Milestone milestones[];
};

typedef struct {
  GList link;
  Dependency *dependency;
  WaitKind kind;
  CallEvent call;
  guint64 serial;
} Wait;

typedef struct {
  GQueue waits;
  guint64 passed;
  int depth;          /* its place in the chain, from 1; 0 if it is in none */
  guint64 stalled_in; /* the latest round in which it could not get on */
} ReplayedRank;

/* A rank that the one before it waits for. */
typedef struct {
  int rank;
  guint64 goal; /* the waits that it must pass */
} Link;

struct Replay {
  ReplayedRank *ranks;
  Link *chain;
  int length;
  guint64 serial, round;
  gsize backlog, advance_at;
  IdMap warned; /* by site */
};

static const struct {
  const char *leniency, *awaited, *remedy;
} wait_kinds[] = {
    [WAIT_FOR_RECEIVE] = {"buffers the message", "to receive its message",
                          "post the receive first, or use MPI_Sendrecv, MPI_Isend or MPI_Bsend"},
    [WAIT_FOR_SEND] = {NULL, "to send it a message", NULL},
    [WAIT_FOR_MEMBERS] = {"lets it leave early", "to make the same call",
                          "order the calls so that they would work if each collective were a "
                          "barrier, or use the nonblocking form"},
    [WAIT_FOR_POST] = {"does not wait for the post", "to call MPI_Win_post",
                       "post before any call that waits for the origin"},
    [WAIT_FOR_COMPLETE] = {NULL, "to call MPI_Win_complete", NULL},
};

/* ---- Dependencies ---- */

static gsize
dependency_size(int milestones)
{
  return sizeof(Dependency) + milestones * sizeof(Milestone);
}

Dependency *
dependency_new(const Checker *checker, int milestones)
{
  if (checker->replay == NULL)
    return NULL;
  Dependency *dependency = pool_alloc(dependency_size(milestones));
  *dependency = (Dependency){.references = 1, .expected = milestones};
  return dependency;
}

Dependency *
dependency_ref(Dependency *dependency)
{
  if (dependency != NULL)
    dependency->references++;
  return dependency;
}

void
dependency_unref(Dependency *dependency)
{
  if (dependency != NULL && --dependency->references == 0)
    pool_free(dependency, dependency_size(dependency->expected));
}

void
dependency_add(Checker *checker, Dependency *dependency, Milestone milestone)
{
  if (dependency == NULL || dependency->added == dependency->expected)
    return;
  dependency->added++;
  if (checker->replay->ranks[milestone.rank].passed < milestone.waits)
    dependency->milestones[dependency->end++] = milestone;
}

void
dependency_relax(Dependency *dependency)
{
  if (dependency != NULL)
    dependency->is_relaxed = TRUE;
}

static const Milestone *
first_unreached(const struct Replay *replay, Dependency *dependency)
{
  for (; dependency->first < dependency->end; dependency->first++) {
    const Milestone *milestone = &dependency->milestones[dependency->first];
    if (replay->ranks[milestone->rank].passed < milestone->waits)
      return milestone;
  }
  return NULL;
}

/* ---- Replaying ---- */

static Wait *
wait_of(const struct Replay *replay, int rank)
{
  return g_queue_peek_head(&replay->ranks[rank].waits);
}

static void
pass(struct Replay *replay, int rank)
{
  Wait *wait = g_queue_pop_head_link(&replay->ranks[rank].waits)->data;

  dependency_unref(wait->dependency);
  pool_free(wait, sizeof *wait);
  replay->ranks[rank].passed++;
  replay->backlog--;
}

static void
push_link(struct Replay *replay, int rank, guint64 goal)
{
  replay->chain[replay->length++] = (Link){rank, goal};
  replay->ranks[rank].depth = replay->length;
}

static void
shorten_chain(struct Replay *replay, int length)
{
  while (replay->length > length)
    replay->ranks[replay->chain[--replay->length].rank].depth = 0;
}

static void
warn_of_cycle(Checker *checker, const Link *cycle, int length, int lenient)
{
  const struct Replay *replay = checker->replay;
  const int shown = MIN(length, LINKS_SHOWN), first = cycle[lenient].rank;
  const Wait *own = wait_of(replay, first);
  g_autoptr(GString) ranks = g_string_new(NULL);
  Party parties[1 + LINKS_SHOWN];

  for (int i = 0; i < shown; i++) {
    const int rank = cycle[(lenient + i) % length].rank;
    const Wait *wait = wait_of(replay, rank);
    g_string_append_printf(ranks, "%d -> ", rank);
    parties[1 + i] = party_new(rank, wait->call, "rank %d would wait in %s for rank %d %s", rank,
                               wait->call.name, cycle[(lenient + i + 1) % length].rank,
                               wait_kinds[wait->kind].awaited);
  }
  if (length > shown)
    g_string_append_printf(ranks, "%d more -> ", length - shown);
  parties[0] = party_new(first, own->call,
                         "rank %d gets past this %s only because the library %s; another would "
                         "hang in the cycle %s%d",
                         first, own->call.name, wait_kinds[own->kind].leniency, ranks->str, first);
  checker_warn(checker, WARNING_UNSAFE, wait_kinds[own->kind].remedy, parties, 1 + shown);
}

/* The run itself did not hang, so one of the waits really ended before its milestone came. */
static void
break_cycle(Checker *checker, int start)
{
  struct Replay *replay = checker->replay;
  const Link *cycle = &replay->chain[start];
  const int length = replay->length - start;
  gboolean is_relaxed = FALSE;
  int lenient = 0;

  for (int i = length; i-- > 0;) {
    const Wait *wait = wait_of(replay, cycle[i].rank);
    is_relaxed |= wait->dependency->is_relaxed;
    if (first_unreached(replay, wait->dependency)->serial > wait->serial)
      lenient = i;
  }
  const Wait *wait = wait_of(replay, cycle[lenient].rank);
  if (!is_relaxed && wait_kinds[wait->kind].leniency != NULL &&
      id_map_find(&replay->warned, (gintptr) wait->call.site) == NULL) {
    id_map_set(&replay->warned, (gintptr) wait->call.site, replay);
    warn_of_cycle(checker, cycle, length, lenient);
  }
  pass(replay, cycle[lenient].rank);
  shorten_chain(replay, start + lenient + 1);
}

/* Takes the last rank of the chain one step on. FALSE if it waits for what is not known yet. */
static gboolean
step(Checker *checker, gboolean lets_go)
{
  struct Replay *replay = checker->replay;
  const Link last = replay->chain[replay->length - 1];

  if (replay->ranks[last.rank].passed >= last.goal) {
    shorten_chain(replay, replay->length - 1);
    return TRUE;
  }
  Dependency *dependency = wait_of(replay, last.rank)->dependency;
  const Milestone *awaited = first_unreached(replay, dependency);
  if (awaited == NULL ? !lets_go && dependency->added < dependency->expected
                      : replay->ranks[awaited->rank].stalled_in == replay->round)
    return FALSE;
  if (awaited == NULL)
    pass(replay, last.rank);
  else if (replay->ranks[awaited->rank].depth > 0)
    break_cycle(checker, replay->ranks[awaited->rank].depth - 1);
  else
    push_link(replay, awaited->rank, awaited->waits);
  return TRUE;
}

static void
advance(Checker *checker, gboolean lets_go)
{
  struct Replay *replay = checker->replay;

  replay->round++;
  for (int rank = 0; rank < checker->rank_count; rank++) {
    push_link(replay, rank, replay->ranks[rank].passed + replay->ranks[rank].waits.length);
    while (replay->length > 0 && step(checker, lets_go))
      continue;
    for (int i = 0; i < replay->length; i++)
      replay->ranks[replay->chain[i].rank].stalled_in = replay->round;
    shorten_chain(replay, 0);
  }
  replay->advance_at = 2 * replay->backlog + 2 * (gsize) checker->rank_count;
}

Milestone
replay_milestone(Checker *checker, int rank)
{
  struct Replay *replay = checker->replay;

  if (replay == NULL)
    return (Milestone){0};
  return (Milestone){rank, replay->ranks[rank].passed + replay->ranks[rank].waits.length,
                     ++replay->serial};
}

void
replay_wait(Checker *checker, int rank, Dependency *dependency, WaitKind kind)
{
  struct Replay *replay = checker->replay;

  if (dependency == NULL ||
      (dependency->added == dependency->expected && first_unreached(replay, dependency) == NULL))
    return;
  Wait *wait = pool_alloc(sizeof *wait);
  *wait = (Wait){{.data = wait},
                 dependency_ref(dependency),
                 kind,
                 checker->ranks[rank].call,
                 ++replay->serial};
  g_queue_push_tail_link(&replay->ranks[rank].waits, &wait->link);
  if (++replay->backlog > replay->advance_at)
    advance(checker, replay->backlog > LARGEST_BACKLOG + 64 * (gsize) checker->rank_count);
}

/* ---- Life ---- */

void
replay_begin(Checker *checker)
{
  checker->replay = g_new0(struct Replay, 1);
  checker->replay->ranks = g_new0(ReplayedRank, checker->rank_count);
  checker->replay->chain = g_new(Link, checker->rank_count);
}

void
replay_finish(Checker *checker)
{
  if (checker->replay != NULL)
    advance(checker, TRUE);
}

void
replay_clear(Checker *checker)
{
  g_autofree struct Replay *replay = checker->replay;

  if (replay == NULL)
    return;
  for (int rank = 0; rank < checker->rank_count; rank++)
    while (wait_of(replay, rank) != NULL)
      pass(replay, rank);
  id_map_clear(&replay->warned, NULL);
  g_free(replay->ranks);
  g_free(replay->chain);
}
