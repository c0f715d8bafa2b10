#include "sim/hosts/spin.h"

/* A rank spins once it has polled this often with nothing happening anywhere. */
#define POLLS_OF_A_SPINNER 1000
/* Calls in a row that may take no time. */
#define INSTANT_CALLS 10000
/* A retry costs the simulator about as much as this many polls. */
#define POLLS_PER_RETRY 20
/* A loop that reads the clock may have a time-out, and one that reads shared memory may be getting
 * somewhere unseen. Such loops get this much simulated time. */
#define PATIENCE (10 * TIME_S)
/* Polls that are further apart than this have real work between them. */
#define TIGHT_LOOP TIME_US
/* The ranks share spin.limit between them, as if there were at most this many. */
#define MOST_SHARES 10

gboolean
spin_is_spinning(const Node *node)
{
  return node->spin.activity == node->machine->spin.activity &&
         node->spin.polls >= POLLS_OF_A_SPINNER;
}

/* A rank that has not polled since the last check has gone on to something else. */
static gboolean
nobody_can_go_on(Machine *machine)
{
  gboolean stuck = machine->spin.under_way == 0;

  for (int rank = 0; rank < machine->config.ranks; rank++) {
    Node *node = &machine->nodes[rank];
    const gboolean blocked =
        node->phase == PHASE_WAITING || node->phase == PHASE_ALIGNING || node->phase == PHASE_ENDED;
    if (blocked)
      stuck &= spin_is_spinning(node) ||
               (node->cpu.free_at <= machine->engine.now && node->inbox.head == NULL);
    else
      stuck &= spin_is_spinning(node) && node->spin.polls > node->spin.polls_at_check;
    node->spin.polls_at_check = node->spin.polls;
  }
  return stuck;
}

/* Starts the counts again if anything has happened since they were last raised. */
static void
catch_up(Node *node)
{
  SpinWatch *watch = &node->machine->spin;

  if (watch->seen_activity != watch->activity) {
    watch->seen_activity = watch->activity;
    watch->idle_polls = 0;
    watch->idle_since = node->machine->engine.now;
    watch->patient = FALSE;
  }
  if (node->spin.activity != watch->activity) {
    node->spin.activity = watch->activity;
    node->spin.polls = node->spin.polls_at_check = 0;
  }
}

static void
count_polls(Node *node, guint64 polls)
{
  Machine *machine = node->machine;
  SpinWatch *watch = &machine->spin;
  const guint64 limit = (guint64) machine->config.settings->spin_limit;
  const guint64 stride = limit / 4;
  const guint64 before = watch->idle_polls;

  node->spin.polls += polls;
  watch->idle_polls += polls;
  if (watch->idle_polls < stride || watch->idle_polls / stride == before / stride)
    return;
  if (nobody_can_go_on(machine) && watch->idle_polls >= limit &&
      (!watch->patient || machine->engine.now - watch->idle_since >= PATIENCE))
    machine_halt(machine, MACHINE_STUCK);
}

/* Programs time their clock by reading it a million times, so each rank gets the whole limit. */
static guint64
unhurried_polls(const Machine *machine, PollKind kind)
{
  const int shares = kind == POLL_CLOCK ? 1 : MIN(machine->config.ranks, MOST_SHARES);
  return (guint64) (machine->config.settings->spin_limit / shares);
}

/* A second of spinning would take seconds to simulate, for each rank. */
static gboolean
should_hurry(Node *node, PollKind kind, Time now)
{
  SpinState *spin = &node->spin;

  if (spin->polled_until == 0)
    spin->streak = 0;
  else if (kind != POLL_BOUNDED && now - spin->polled_until < TIGHT_LOOP)
    return ++spin->streak > unhurried_polls(node->machine, kind);
  return FALSE;
}

gboolean
machine_has_hurried(const Machine *machine)
{
  return machine->spin.hurried;
}

Time
spin_cost_of_poll(Node *node, PollKind kind)
{
  const Time now = node_now(node);
  const gboolean repeats = node->spin.polled_until == now + 1;
  Time cost = MAX(node->machine->costs.poll, repeats ? TIME_NS : 0);

  if (should_hurry(node, kind, now) && cost < HURRIED_POLL) {
    cost = HURRIED_POLL;
    node->machine->spin.hurried = TRUE;
  }
  node->spin.polled_until = now + cost + 1;
  catch_up(node);
  node->machine->spin.patient |= kind != POLL_TEST;
  if (kind == POLL_TEST || kind == POLL_MEMORY)
    count_polls(node, 1);
  return cost;
}

Time
spin_cost_of_call(Node *node)
{
  if (node_now(node) > node->since)
    node->spin.instant_calls = 0;
  else if (++node->spin.instant_calls > INSTANT_CALLS)
    return TIME_NS;
  return 0;
}

void
spin_note_retry(Node *node)
{
  catch_up(node);
  count_polls(node, POLLS_PER_RETRY);
}
