#include "sim/program/spin.h"

#include "sim/hosts/spin_loops.h"
#include "sim/program/compute.h"
#include "sim/program/exposed_memory.h"
#include "sim/program/fingerprint.h"
#include "sim/program/loops.h"
#include "sim/program/preemption.h"
#include "sim/runtime/arbiter.h"

#include <sys/single_threaded.h>

/* Under compute=declared, loading one value this often with no time passing is waiting for it. */
#define FREE_TURNS 100
/* A rank that only computes lets the others run after this long, or this part of its stretch. */
#define SHORTEST_SLICE (10 * TIME_US)
#define SLICES_PER_STRETCH 32
/* A tick may interrupt a loop at any of its instructions. */
#define REMEMBERED_TICKS 32
/* An interrupted loop that is still there after so many waits may be in a deadlock. */
#define WAITS_OF_A_SPINNER 16

typedef struct {
  Time clock;       /* when it last came here. Any other time means that it has made a call since */
  Time stretch;     /* the work that it has done since that call */
  guint64 loads;    /* likewise */
  const void *flag; /* the address that it seems to wait on */
  guint64 value;
  gboolean came_round; /* to that, since the count of loads last doubled */
  guint turns;
  guint ticks;
  guint64 states[REMEMBERED_TICKS]; /* in which the latest ticks found it */
} Spin;

static ExposedMemory *windows;
static gboolean work_is_free;

gboolean
spins_have_windows(void)
{
  return exposed_memory_exists(windows);
}

static Spin *
spin_of(Rank *rank)
{
  Spin *spin = rank_part(rank, PART_SPIN, sizeof *spin, NULL);
  const Time now = transport_now(rank->process->endpoint);

  if (spin->clock != now)
    *spin = (Spin){.clock = now};
  return spin;
}

/* The flag is found as in Brent's search for cycles, since a turn may load from many places. */
static gboolean
ends_a_turn(Spin *spin, const void *address, gsize size)
{
  guint64 value = 0;
  memcpy(&value, address, MIN(size, sizeof value));
  const gboolean is_same = address == spin->flag && value == spin->value;

  spin->came_round |= is_same;
  spin->turns += is_same && spin->turns < FREE_TURNS;
  spin->loads++;
  if ((spin->loads & (spin->loads - 1)) == 0) {
    if (!spin->came_round) {
      spin->flag = address;
      spin->value = value;
      spin->turns = 0;
    }
    spin->came_round = FALSE;
  }
  return is_same && spin->turns == FREE_TURNS;
}

void
spin_note_load(Rank *rank, const void *address, gsize size, Site site)
{
  if (!exposed_memory_holds(windows, address))
    return;
  Endpoint *endpoint = rank->process->endpoint;
  Spin *spin = spin_of(rank);

  rank_pause(rank);
  if (arbiter != NULL)
    arbiter->load(rank->process, address, size, site);
  /* Where work takes time, a loop that gets somewhere is not taken for one that waits. */
  if (work_is_free ? ends_a_turn(spin, address, size) : loop_repeats(rank))
    transport_compute(endpoint, rank_poll_time(rank));
  machine_note_load(endpoint, site);
  loop_visit(rank, site, FALSE);
  spin->clock = transport_now(endpoint);
  rank_resume(rank);
}

/* For loops whose loads we do not see. */
static void
on_slice_over(Site site)
{
  Rank *rank = rank_current();
  Endpoint *endpoint = rank->process->endpoint;
  Spin *spin = spin_of(rank);
  gboolean looks_closely = FALSE;

  spin->stretch += compute_counted();
  if (spins_have_windows()) {
    rank_pause(rank);
    if (loop_repeats(rank))
      transport_compute(endpoint, rank_poll_time(rank));
    machine_note_load(endpoint, site);
    looks_closely = loop_visit_block(rank, site);
    spin->clock = transport_now(endpoint);
    rank_resume(rank);
  }
  compute_grant(looks_closely ? 0 : MAX(SHORTEST_SLICE, spin->stretch / SLICES_PER_STRETCH));
}

static gboolean
was_here_before(Spin *spin, guint64 state)
{
  for (guint i = 0; i < MIN(spin->ticks, REMEMBERED_TICKS); i++)
    if (spin->states[i] == state)
      return TRUE;
  spin->states[spin->ticks++ % REMEMBERED_TICKS] = state;
  return FALSE;
}

/* Where work is free, only a loop that comes round unchanged lets time pass. How much does not
 * depend on when the ticks fall, so the run repeats. */
static void
wait_if_looping(Rank *rank, const Interruption *interruption)
{
  Endpoint *endpoint = rank->process->endpoint;
  Spin *spin = spin_of(rank);
  const Time poll = rank_poll_time(rank);

  if (!was_here_before(spin,
                       fingerprint_interrupted(rank, interruption) ^ fingerprint_globals(rank)))
    return;
  if (spin->turns++ == 0)
    loop_note_effect(); /* whatever it stored on its way here */

  const Time until_next = machine_still_for(endpoint, FALSE);
  const gboolean is_alone = transport_now(endpoint) + until_next >= TIME_LIMIT;
  const Time wait = poll + MAX(is_alone ? 0 : until_next, spin->stretch / SLICES_PER_STRETCH);
  machine_set_repeating(endpoint, TRUE);
  machine_note_load(endpoint, interruption->site);
  if (spin->turns > WAITS_OF_A_SPINNER)
    machine_skip_turns(endpoint, (LoopTurn){.period = TIME_LIMIT}); /* for its verdict alone */
  transport_compute(endpoint, wait);
  spin->stretch += wait;
  spin->clock = transport_now(endpoint);
  preemption_restart();
}

static void
on_preemption(const Interruption *interruption)
{
  Rank *rank = rank_current();

  if (rank == NULL || !rank_is_in_program(rank) || !spins_have_windows())
    return;
  rank_pause(rank);
  /* A loop may also wait for another thread, which takes no simulated time. */
  if (work_is_free && __libc_single_threaded)
    wait_if_looping(rank, interruption);
  rank_resume(rank);
}

static void
on_window(G_GNUC_UNUSED const Event *event, G_GNUC_UNUSED gpointer unused)
{
  preemption_begin(on_preemption);
}

void
spins_begin(EventStream *events, int model, gboolean is_instrumented)
{
  windows = exposed_memory_new(events);
  work_is_free = model == COMPUTE_DECLARED;
  compute_slice(SHORTEST_SLICE, on_slice_over);
  if (model == COMPUTE_MEASURED || !is_instrumented)
    events_observe(events, EVENT_BIT(EVENT_WINDOW), on_window, NULL);
}

void
spins_end(void)
{
  preemption_end();
  g_clear_pointer(&windows, exposed_memory_free);
}
