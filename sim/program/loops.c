#include "sim/program/loops.h"

#include "sim/hosts/spin_loops.h"
#include "sim/program/fingerprint.h"

/* A rank is looked at after so many visits with no change anywhere, and then ever more seldom. */
#define FIRST_LOOK 256
#define LOOKS_PER_LIMIT 64
/* A look lasts for at most so many visits, and compares a few times, and once more for
 * each so many of the visits so far. */
#define LONGEST_TURN 4096
#define VISITS_PER_COMPARISON 512
/* Keeps the cost of looking to a small part of what the visits cost. */
#define HASHED_BYTES_PER_VISIT 64

/* The rank's state as a look began. */
typedef struct {
  Site site; /* NULL between looks */
  guint64 locals, globals;
  guint64 visits, calls, polls, version;
  Time time;
  gboolean repeated; /* already, so that its turns cost what later ones will */
  guint comparisons_left;
} Mark;

typedef struct {
  guint64 changes; /* of the machine, when all this was reset */
  guint64 visits, calls, next_look;
  Mark mark;
  gboolean repeats;
  guint64 idle_in; /* the machine's version, or 0 */
  LoopTurn turn;
  guint64 next_skip, skip_interval; /* in visits */
} Loop;

static guint64 unwatched;
static struct {
  Machine *machine;
  guint64 *stores;
  gboolean sees_all;
} watch = {.stores = &unwatched};

/* A loop may wait by reading a window, and may lock and flush to do so. */
static gboolean
only_looks(const Event *event)
{
  if (event->kind == EVENT_RMA)
    return event->rma->kind != RMA_PUT && event->rma->kind != RMA_ACCUMULATE;
  return event->kind == EVENT_TOUCH ||
         (event->kind == EVENT_SYNC_BEGIN && event->sync->kind >= SYNC_LOCK);
}

static void
on_event(const Event *event, G_GNUC_UNUSED gpointer unused)
{
  if (!only_looks(event))
    machine_note_change(watch.machine);
  else if (event->kind != EVENT_SYNC_BEGIN || event->sync->kind != SYNC_MEMORY)
    loop_note_effect();
}

static void
before_call(Process *process, Site site)
{
  /* Since its last call, the rank may have stored what another waits for. */
  if (!watch.sees_all)
    loop_note_effect();
  loop_visit(rank_of(process), site, TRUE);
}

void
loops_begin(Job *job, gboolean sees_all)
{
  watch.machine = job_machine(job);
  watch.stores = machine_store_count(watch.machine);
  watch.sees_all = sees_all;
  job_before_calls(job, before_call);
  events_observe(job_config(job)->events,
                 EVENT_BIT(EVENT_SEND) | EVENT_BIT(EVENT_COLLECTIVE) | EVENT_BIT(EVENT_RMA) |
                     EVENT_BIT(EVENT_SYNC_BEGIN) | EVENT_BIT(EVENT_TOUCH),
                 on_event, NULL);
}

void
loops_end(void)
{
  watch.stores = &unwatched;
}

void
loop_note_effect(void)
{
  ++*watch.stores;
}

static Loop *
loop_of(Rank *rank)
{
  Loop *loop = rank_part(rank, PART_LOOP, sizeof *loop, NULL);
  const guint64 changes = machine_changes(watch.machine);

  if (loop->changes != changes || loop->next_look == 0) {
    loop->changes = changes;
    loop->visits = loop->idle_in = 0;
    loop->next_look = FIRST_LOOK;
    loop->mark.site = NULL;
    loop->repeats = FALSE;
  }
  return loop;
}

/* In visits. */
static guint64
cost_of_hashing(const Rank *rank)
{
  return fingerprint_size(rank) / HASHED_BYTES_PER_VISIT;
}

static void
begin_look(Rank *rank, Loop *loop, Site site)
{
  Endpoint *endpoint = rank->process->endpoint;

  if (loop->visits < cost_of_hashing(rank)) {
    loop->next_look = cost_of_hashing(rank);
    return;
  }
  loop->mark = (Mark){
      .site = site,
      .locals = fingerprint_locals(rank, site),
      .globals = fingerprint_globals(rank),
      .visits = loop->visits,
      .calls = loop->calls,
      .polls = endpoint->counters.polls,
      .version = machine_version(watch.machine),
      .time = transport_now(endpoint),
      .repeated = loop->repeats,
      .comparisons_left = 4 + MIN(loop->visits / VISITS_PER_COMPARISON, LONGEST_TURN),
  };
}

static void
end_look(Rank *rank, Loop *loop, gboolean repeats)
{
  Endpoint *endpoint = rank->process->endpoint;
  const Mark *mark = &loop->mark;
  guint64 pause = loop->visits;

  /* What is taken for a repeating loop is looked at again soon, and then well within the limit. */
  if (repeats)
    pause =
        mark->repeated ? MIN(pause, (guint64) endpoint->settings->spin_limit / LOOKS_PER_LIMIT) : 0;
  loop->repeats = repeats;
  loop->turn =
      (LoopTurn){transport_now(endpoint) - mark->time, endpoint->counters.polls - mark->polls};
  const gboolean is_idle = repeats && mark->repeated && watch.sees_all && loop->turn.period > 0 &&
                           loop->turn.polls == loop->calls - mark->calls &&
                           machine_version(watch.machine) == mark->version;
  loop->idle_in = is_idle ? mark->version : 0;
  loop->next_skip = loop->skip_interval = 0;
  loop->next_look = loop->visits + MAX(pause, FIRST_LOOK + cost_of_hashing(rank));
  loop->mark.site = NULL;
}

/* Returns whether the look is over. */
static gboolean
go_on_looking(Rank *rank, Loop *loop, Site site)
{
  Mark *mark = &loop->mark;

  if (site == mark->site && fingerprint_locals(rank, site) == mark->locals)
    end_look(rank, loop, fingerprint_globals(rank) == mark->globals);
  else if ((site == mark->site && --mark->comparisons_left == 0) ||
           loop->visits - mark->visits > MIN(mark->visits, LONGEST_TURN))
    end_look(rank, loop, FALSE);
  return mark->site == NULL;
}

/* Finding what is due costs a look at every rank, so after each failure the next try is later. */
static void
skip_turns(Rank *rank, Loop *loop)
{
  if (loop->visits < loop->next_skip)
    return;
  const gboolean skipped = machine_skip_turns(rank->process->endpoint, loop->turn);
  loop->skip_interval = skipped ? 1 : MIN(2 * loop->skip_interval + 1, LONGEST_TURN);
  loop->next_skip = loop->visits + loop->skip_interval;
}

/* `is_telling`: a loop that is found to repeat here is surely not just computing. */
static void
visit(Rank *rank, Loop *loop, Site site, gboolean is_telling)
{
  loop->visits++;
  if (loop->idle_in != 0 && loop->idle_in != machine_version(watch.machine)) {
    loop->idle_in = 0;
    loop->next_look = loop->visits + FIRST_LOOK + cost_of_hashing(rank);
  }

  if (loop->idle_in != 0)
    skip_turns(rank, loop);
  else if (loop->mark.site != NULL && go_on_looking(rank, loop, site))
    machine_set_repeating(rank->process->endpoint, loop->repeats && is_telling);
  else if (loop->mark.site == NULL && loop->visits >= loop->next_look)
    begin_look(rank, loop, site);
}

void
loop_visit(Rank *rank, Site site, gboolean is_call)
{
  Loop *loop = loop_of(rank);

  visit(rank, loop, site, TRUE);
  loop->calls += is_call;
}

guint
loop_visits_to_spare(Rank *rank)
{
  const Loop *loop = loop_of(rank);
  const guint64 due = loop->idle_in != 0 ? loop->next_skip : loop->next_look;

  return loop->mark.site != NULL || due <= loop->visits ? 0
                                                        : MIN(due - loop->visits - 1, LONGEST_TURN);
}

void
loop_add_calls(Rank *rank, guint calls)
{
  Loop *loop = loop_of(rank);

  loop->visits += calls;
  loop->calls += calls;
}

gboolean
loop_visit_block(Rank *rank, Site site)
{
  Loop *loop = loop_of(rank);

  /* The stretch stands for the visits that were not made. */
  if (loop->mark.site == NULL && !loop->repeats)
    loop->visits += LONGEST_TURN;
  visit(rank, loop, site, watch.sees_all && loop->mark.version == machine_version(watch.machine));
  return loop->mark.site != NULL || loop->repeats;
}

gboolean
loop_repeats(Rank *rank)
{
  return loop_of(rank)->repeats;
}
