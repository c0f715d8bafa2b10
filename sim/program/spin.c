#include "sim/program/spin.h"

/* Loading one value this often, with no time passing, is waiting for it to change. */
#define FREE_TURNS 100
/* An address that does not come round within this many loads is not in the loop. */
#define LOOP_LENGTH_LIMIT 4096
/* The clock moves in steps of this fraction of the wait so far, which bounds the error. */
#define STEP_FRACTION 1024
#define WAIT_LIMIT (3600 * TIME_S)
/* An update that comes this soon after the rank first makes progress was waiting for that. */
#define PROMPTLY TIME_S

typedef struct {
  WindowId window;
  int rank;
  guintptr start;
  gsize size;
} Piece;

/* One address of those that the rank loads is the suspect. */
typedef struct {
  const void *suspect;
  const void *cleared; /* the suspect before, which gets no second turn */
  guint64 value;
  gsize size; /* of that */
  int other_loads;
  gint64 turns;
  Time clock; /* after the last turn */
  Time waited, owed;
} Spin;

/* Of all ranks, since one may spin on another's part of a shared window. */
static GArray *pieces;

static void
on_window(const Event *event, G_GNUC_UNUSED gpointer unused)
{
  const WindowEvent *window = event->window;
  const Piece named = {window->id, event->rank, (guintptr) window->base, window->size};

  if (window->change == WINDOW_CREATED || window->change == WINDOW_ATTACHED)
    g_array_append_val(pieces, named);
  if (window->change != WINDOW_FREED && window->change != WINDOW_DETACHED)
    return;
  for (guint i = pieces->len; i-- > 0;) {
    const Piece *piece = &g_array_index(pieces, Piece, i);
    if (piece->window == named.window && piece->rank == named.rank &&
        (window->change == WINDOW_FREED || piece->start == named.start))
      g_array_remove_index_fast(pieces, i);
  }
}

void
spins_begin(EventStream *events)
{
  pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
  events_observe(events, EVENT_BIT(EVENT_WINDOW), on_window, NULL);
}

void
spins_end(void)
{
  g_clear_pointer(&pieces, g_array_unref);
}

static gboolean
is_in_window(const void *address)
{
  for (guint i = 0; i < pieces->len; i++) {
    const Piece *piece = &g_array_index(pieces, Piece, i);
    if ((guintptr) address - piece->start < piece->size)
      return TRUE;
  }
  return FALSE;
}

static gboolean
has_changed(gconstpointer data)
{
  const Spin *spin = data;

  return memcmp(spin->suspect, &spin->value, spin->size) != 0;
}

static void
report_starving(Endpoint *endpoint, Site site)
{
  g_autofree char *text = g_strdup_printf(
      "rank %d spins on window memory and makes no MPI call, but the update needs its progress",
      endpoint->rank);
  const Party party = {endpoint->rank, site, transport_now(endpoint), text};
  const Finding finding = {RULE_DEADLOCK, &party, 1,
                           "call MPI_Win_sync in the loop, or run with --progress thread", NULL};

  ENDPOINT_EMIT(endpoint, EVENT_FINDING, event.finding = &finding);
}

/* If nothing changes the value, the run ends in a deadlock with the rank in here. */
static void
stop_spinning(Rank *rank, Spin *spin, Site site)
{
  Endpoint *endpoint = rank->process->endpoint;
  const gboolean polls = job_config(rank->job)->progress == PROGRESS_POLLING;

  transport_enter(endpoint, "a loop that loads window memory and makes no MPI call", site);
  if (!has_changed(spin)) {
    transport_wait(endpoint, has_changed, spin);
    if (transport_now(endpoint) - spin->clock < PROMPTLY && polls)
      report_starving(endpoint, site);
  }
  transport_leave(endpoint);
}

static void
take_turn(Rank *rank, Spin *spin, Site site)
{
  Endpoint *endpoint = rank->process->endpoint;
  const Time step = spin->waited / STEP_FRACTION;

  /* After so many turns the loop is no count that will run out, and may be hurried along. */
  spin->owed += spin->turns > endpoint->settings->spin_limit ? step : rank_poll_time(rank);
  if (spin->owed < step)
    return;
  rank_pass_time(rank, spin->owed);
  spin->waited += spin->owed;
  spin->owed = 0;
  spin->clock = transport_now(endpoint);

  if (spin->waited > WAIT_LIMIT)
    stop_spinning(rank, spin, site);
}

static void
clear_suspect(Spin *spin)
{
  *spin = (Spin){.cleared = spin->suspect};
}

void
spin_note_load(Rank *rank, const void *address, gsize size, Site site)
{
  if (pieces->len == 0)
    return;
  Spin *spin = rank_part(rank, PART_SPIN, sizeof *spin, NULL);
  const gboolean vacant = spin->suspect == NULL && address != spin->cleared;
  if (address != spin->suspect && !vacant) {
    if (++spin->other_loads > LOOP_LENGTH_LIMIT)
      clear_suspect(spin);
    return;
  }

  const Time now = transport_now(rank->process->endpoint);
  guint64 value = 0;
  memcpy(&value, address, MIN(size, sizeof value));
  spin->other_loads = 0;

  if (vacant || now != spin->clock)
    *spin =
        (Spin){.suspect = address, .value = value, .size = MIN(size, sizeof value), .clock = now};
  else if (value != spin->value || (++spin->turns == FREE_TURNS && !is_in_window(address)))
    clear_suspect(spin);
  else if (spin->turns >= FREE_TURNS)
    take_turn(rank, spin, site);
}
