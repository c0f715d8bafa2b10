#include "sim/hosts/spin.h"

#include "sim/base/event_repeats.h"
#include "sim/hosts/spin_loops.h"

/* From so many polls in one lull, a report calls the rank spinning. */
#define POLLS_OF_A_SPINNER 1000
/* Calls in a row that may take no time. */
#define INSTANT_CALLS 10000
/* A packet costs the simulator about as much as this many polls. */
#define POLLS_PER_RETRY 20
/* Past its limit, a rank looks at all the others once in so many polls. */
#define CHECK_INTERVAL 1024

static gboolean
is_blocked(const Node *node)
{
  return node->phase == PHASE_WAITING || node->phase == PHASE_ALIGNING ||
         node->phase == PHASE_ENDED;
}

static guint64
polls_in_lull(const Node *node)
{
  return node->spin.lull == node->machine->spin.activity ? node->spin.polls : 0;
}

gboolean
spin_is_spinning(const Node *node)
{
  return spin_repeats(node) || polls_in_lull(node) >= POLLS_OF_A_SPINNER;
}

static void
declare_stuck(Machine *machine, SpinVerdict verdict)
{
  machine->spin.verdict = (int) verdict;
  machine_halt(machine, MACHINE_STUCK);
}

/* ---- The limit ---- */

/* A rank that polls seldom would never reach the limit, so it is enough that its loop repeats. One
 * that is overdue has gone on to something else. */
static gboolean
spins_in_vain(const Node *node)
{
  const guint64 polls = polls_in_lull(node);
  const Time quiet_for = MAX(node->cpu.free_at, node->machine->engine.now) - node->spin.last_poll;

  return polls > 0 && quiet_for / 2 <= node->spin.longest_gap &&
         (spin_repeats(node) || polls >= (guint64) node->endpoint.settings->spin_limit);
}

static gboolean
has_retries(const Machine *machine)
{
  return machine->spin.retried_in == machine->spin.activity + 1;
}

static gboolean
waits_in_vain(const Node *node)
{
  /* Retries keep both their ends busy. */
  return is_blocked(node) &&
         (has_retries(node->machine) ||
          (node->cpu.free_at <= node->machine->engine.now && node->inbox.head == NULL));
}

static void
check_whether_stuck(Machine *machine)
{
  const Settings *settings = machine->config.settings;
  gboolean may_time_out = FALSE;

  for (int rank = 0; rank < machine->config.ranks; rank++) {
    const Node *node = &machine->nodes[rank];
    if (!spins_in_vain(node) && !waits_in_vain(node))
      return;
    may_time_out |= polls_in_lull(node) > 0 && node->spin.read_clock;
  }
  /* Retries set timers all the time. Any other may be what the ranks wait for, as for a file. */
  if (!has_retries(machine) && machine->spin.delays > 0)
    return;
  if (!may_time_out)
    declare_stuck(machine, VERDICT_BY_LIMIT);
  else if (machine->engine.now - machine->spin.lull_start >= settings->spin_patience)
    declare_stuck(machine, VERDICT_BY_PATIENCE);
}

static void
begin_lull(Node *node, Time now)
{
  SpinWatch *watch = &node->machine->spin;

  if (watch->lull != watch->activity) {
    watch->lull = watch->activity;
    watch->lull_start = node->machine->engine.now;
  }
  node->spin.lull = watch->activity;
  node->spin.polls = 0;
  node->spin.last_poll = now;
  node->spin.longest_gap = 0;
  node->spin.read_clock = FALSE;
}

static void
count_polls(Node *node, guint polls)
{
  SpinState *spin = &node->spin;
  const Time now = node_now(node);

  if (spin->lull != node->machine->spin.activity)
    begin_lull(node, now);
  spin->longest_gap = MAX(spin->longest_gap, now - spin->last_poll);
  spin->last_poll = now;
  spin->polls += polls;
  if (spin->polls % CHECK_INTERVAL < polls &&
      spin->polls >= (guint64) node->endpoint.settings->spin_limit &&
      node->machine->spin.under_way == 0)
    check_whether_stuck(node->machine);
}

/* A loop that reads the clock may do something else at any turn. */
static void
note_clock(Node *node)
{
  node->machine->spin.stores++;
  node->spin.repeats_in = 0;
  node->spin.read_clock = TRUE;
}

Time
spin_cost_of_poll(Node *node, PollKind kind)
{
  const Time now = node_now(node);
  /* Even if polls are free, a loop of them must let time pass. */
  const Time cost =
      MAX(node->machine->costs.poll, node->spin.polled_until == now + 1 ? TIME_NS : 0);

  node->spin.polled_until = now + cost + 1;
  if (kind == POLL_CLOCK)
    note_clock(node);
  else if (kind == POLL_TEST || spin_repeats(node))
    count_polls(node, 1);
  return cost;
}

Time
spin_cost_of_call(Node *node)
{
  SpinState *spin = &node->spin;
  const Time now = node_now(node);

  spin->instant_calls = now > spin->last_call ? 0 : MIN(spin->instant_calls + 1, INSTANT_CALLS);
  const Time cost = spin->instant_calls == INSTANT_CALLS ? TIME_NS : 0;
  spin->last_call = now + cost;
  return cost;
}

void
spin_note_retry(Node *source, gboolean is_its_own)
{
  SpinWatch *watch = &source->machine->spin;

  watch->retries_under_way++;
  watch->retried_in = watch->activity + 1;
  watch->stores++;
  if (is_its_own)
    count_polls(source, POLLS_PER_RETRY);
}

/* ---- Loops ---- */

void
machine_note_change(Machine *machine)
{
  machine->spin.changes++;
  machine->spin.activity++;
}

guint64
machine_changes(const Machine *machine)
{
  return machine->spin.changes;
}

guint64 *
machine_store_count(Machine *machine)
{
  return &machine->spin.stores;
}

guint64
machine_version(const Machine *machine)
{
  return machine->spin.activity + machine->spin.posts + machine->spin.stores + 1;
}

void
machine_set_repeating(Endpoint *endpoint, gboolean repeats)
{
  Node *node = node_of(endpoint);
  SpinWatch *watch = &node->machine->spin;

  if (spin_repeats(node) && !repeats)
    node->spin.polls = 0;
  node->spin.repeats_in = repeats ? watch->changes + 1 : 0;
  watch->repeats_in = MAX(watch->repeats_in, node->spin.repeats_in);
}

void
machine_note_load(Endpoint *endpoint, Site site)
{
  Node *node = node_of(endpoint);
  const gboolean starves =
      node->inbox.head != NULL && node->machine->config.progress == PROGRESS_POLLING;

  if (!spin_repeats(node))
    return;
  /* A loop that also makes calls is reported by those. */
  if (node->spin.last_call < node->spin.last_poll - node->spin.longest_gap ||
      node->call.name == NULL)
    node->call =
        (CallEvent){starves ? "window memory with no MPI call; if the update needs its progress, "
                              "call MPI_Win_sync in the loop or use --progress thread"
                            : "window memory",
                    site, node->call.began};
  count_polls(node, 1);
}

static gboolean
is_of_idle_rank(const Timer *timer, gpointer data)
{
  const Machine *machine = data;
  const gsize offset = (guintptr) timer - (guintptr) &machine->nodes[0].cpu.timer;
  const gsize rank = offset / sizeof(Node);

  return offset % sizeof(Node) == 0 && rank < (gsize) machine->config.ranks &&
         machine->nodes[rank].spin.idle_in == machine_version(machine);
}

/* When the first thing is due that is not a turn of an idle loop. */
static Time
horizon_of(Machine *machine)
{
  SpinWatch *watch = &machine->spin;

  if (watch->horizon_in != machine_version(machine) || watch->horizon <= machine->engine.now) {
    watch->horizon_in = machine_version(machine);
    watch->horizon = engine_earliest(&machine->engine, is_of_idle_rank, machine);
  }
  return watch->horizon;
}

/* Noise makes turns differ, and most observers of calls must see every one. */
static gboolean
may_skip(const Machine *machine)
{
  return !machine->is_noisy && !events_need_every_call(machine->config.events);
}

gboolean
machine_skip_turns(Endpoint *endpoint, LoopTurn turn)
{
  Node *node = node_of(endpoint);
  Machine *machine = node->machine;

  node->spin.idle_in = machine_version(machine);
  /* Under `flow`, a packet that is under way has no timer. */
  if (machine->spin.under_way + machine->spin.retries_under_way > 0)
    return FALSE;
  const Time horizon = horizon_of(machine);
  if (horizon == G_MAXINT64) {
    declare_stuck(machine, VERDICT_CERTAIN);
    return FALSE;
  }

  /* The last turn is run, so that ties with what is due break as they would have. */
  const gint64 turns = (horizon - node_now(node)) / turn.period - 2;
  if (turns <= 0 || !may_skip(machine) ||
      (turn.polls > 1 && events_wanted(endpoint->events, EVENT_REPEATS)))
    return FALSE;
  events_emit_repeats(
      endpoint->events,
      (RepeatsEvent){{.rank = endpoint->rank}, (guint64) turns * turn.polls, turn.period});
  endpoint->counters.polls += (guint64) turns * turn.polls;
  node->spin.polled_until += turns * turn.period;
  node->spin.last_call += turns * turn.period;
  node->spin.last_poll += turns * turn.period;
  transport_compute(endpoint, turns * turn.period);
  return TRUE;
}

/* ---- Polls whose answer is known ---- */

guint64
machine_stillness(Endpoint *endpoint)
{
  const Node *node = node_of(endpoint);
  const Machine *machine = node->machine;
  const gboolean is_still = node->inbox.head == NULL && node->pacing == NULL &&
                            node->helper.free_at <= machine->engine.now && !has_retries(machine) &&
                            !endpoint->has_choices && machine->costs.poll > 0;

  return is_still && may_skip(machine) ? machine->spin.activity + machine->spin.posts + 1 : 0;
}

Time
machine_still_for(Endpoint *endpoint, gboolean may_pass_others)
{
  const Node *node = node_of(endpoint);
  const Machine *machine = node->machine;
  const gboolean is_quiet = machine->spin.under_way + machine->spin.delays == 0;

  if (!is_quiet && machine->engine.follow != NULL)
    return 0;
  /* No packet arrives sooner than its sender takes over it. */
  const Time send_time = MIN(machine->costs.host.per_packet, machine->costs.offloaded.per_packet);
  const Time until_next = MIN(engine_next_time(&machine->engine), TIME_LIMIT) - node_now(node);
  return until_next + (is_quiet && may_pass_others ? send_time : 0);
}

Time
machine_poll_time(Endpoint *endpoint)
{
  const Machine *machine = node_of(endpoint)->machine;
  const gboolean locks = machine->config.progress == PROGRESS_THREAD;

  return machine->costs.poll + (locks ? endpoint->settings->thread_lock : 0);
}

void
machine_note_polls(Endpoint *endpoint, PollCounts polls)
{
  Node *node = node_of(endpoint);
  const guint counted = polls.tests + (spin_repeats(node) && polls.clocks == 0 ? polls.others : 0);

  endpoint->counters.polls += polls.tests + polls.others + polls.clocks;
  if (counted > 0 && node->spin.lull != node->machine->spin.activity)
    begin_lull(node, node_now(node));
  if (polls.clocks > 0)
    note_clock(node);
  if (counted > 0)
    count_polls(node, counted);
}

SpinVerdict
machine_spin_verdict(const Machine *machine)
{
  return (SpinVerdict) machine->spin.verdict;
}

gboolean
machine_is_repeating(const Machine *machine, int rank)
{
  return spin_repeats(&machine->nodes[rank]);
}
