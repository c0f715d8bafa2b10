#include "sim/mpi/requests/roster.h"

#include "sim/mpi/state.h"

/* A loop may turn to a few arrays in turn, such as its sends and its receives. */
#define ROSTERS_KEPT 8
#define COMPARED_AT_ONCE 512
#define ANNOUNCED 8
#define WORD_BITS 64

typedef struct {
  guint64 *words;
  int count;
  int lowest; /* no member is below it */
} IndexSet;

struct Roster {
  const MPI_Request *array;
  int count, capacity;
  MPI_Request *handles; /* MPI_REQUEST_NULL wherever there is no ticket */
  Ticket **tickets;
  IndexSet sets[ROSTER_STATES];
};

/* ---- Sets of indices ---- */

static guint64
bit_of(int index)
{
  return (guint64) 1 << (index % WORD_BITS);
}

static void
set_add(IndexSet *set, int index)
{
  set->words[index / WORD_BITS] |= bit_of(index);
  set->lowest = set->count++ == 0 ? index : MIN(set->lowest, index);
}

static void
set_remove(IndexSet *set, int index)
{
  set->count -= (set->words[index / WORD_BITS] & bit_of(index)) != 0;
  set->words[index / WORD_BITS] &= ~bit_of(index);
  set->lowest += set->lowest == index;
}

int
roster_count(const Roster *roster, RosterState state)
{
  return roster->sets[state].count;
}

int
roster_next(const Roster *roster, RosterState state, int start)
{
  const IndexSet *set = &roster->sets[state];

  for (gint64 index = MAX(start, set->lowest); set->count > 0 && index < roster->count;
       index += WORD_BITS - index % WORD_BITS) {
    const guint64 rest = set->words[index / WORD_BITS] >> (index % WORD_BITS);
    if (rest != 0)
      return (int) index + __builtin_ctzll(rest);
  }
  return -1;
}

int
roster_nth(const Roster *roster, RosterState state, int skipped)
{
  const IndexSet *set = &roster->sets[state];
  int word = set->lowest / WORD_BITS;

  while (skipped >= __builtin_popcountll(set->words[word]))
    skipped -= __builtin_popcountll(set->words[word++]);
  guint64 rest = set->words[word];
  for (; skipped > 0; skipped--)
    rest &= rest - 1;
  return word * WORD_BITS + __builtin_ctzll(rest);
}

/* ---- Places ---- */

void
roster_forget(Ticket *ticket)
{
  Roster *roster = g_steal_pointer(&ticket->roster);

  if (roster == NULL)
    return;
  roster->handles[ticket->place] = MPI_REQUEST_NULL;
  roster->tickets[ticket->place] = NULL;
  for (int state = 0; state < ROSTER_STATES; state++)
    set_remove(&roster->sets[state], ticket->place);
  if (ticket->active != NULL)
    ticket->active->on_complete = (Callback){0};
}

static void
on_complete(gpointer data)
{
  const Ticket *ticket = data;

  set_remove(&ticket->roster->sets[ROSTER_PENDING], ticket->place);
  set_add(&ticket->roster->sets[ROSTER_COMPLETE], ticket->place);
}

/* FALSE if the handle may not be there. */
static gboolean
enrol(Roster *roster, const Process *process, int place)
{
  Ticket *ticket = ticket_find(process, roster->array[place]);

  if (ticket == NULL || (ticket->roster == roster && ticket->active != NULL))
    return FALSE;
  roster_forget(ticket);
  ticket->roster = roster;
  ticket->place = place;
  roster->handles[place] = roster->array[place];
  roster->tickets[place] = ticket;
  if (ticket->active == NULL)
    return TRUE;
  set_add(&roster->sets[ticket->active->complete ? ROSTER_COMPLETE : ROSTER_PENDING], place);
  ticket->active->on_complete = (Callback){on_complete, ticket};
  return TRUE;
}

static void
vacate(Roster *roster, int place)
{
  if (roster->tickets[place] != NULL)
    roster_forget(roster->tickets[place]);
}

/* ---- Following the array ---- */

static void
grow(Roster *roster, int count)
{
  const gsize old_words = (gsize) (roster->capacity + (gint64) WORD_BITS - 1) / WORD_BITS;
  const int capacity = (int) CLAMP(2 * (gint64) roster->capacity, count, G_MAXINT);
  const gsize words = (gsize) (capacity + (gint64) WORD_BITS - 1) / WORD_BITS;

  roster->handles = g_renew(MPI_Request, roster->handles, capacity);
  roster->tickets = g_renew(Ticket *, roster->tickets, capacity);
  for (; roster->capacity < capacity; roster->capacity++) {
    roster->handles[roster->capacity] = MPI_REQUEST_NULL;
    roster->tickets[roster->capacity] = NULL;
  }
  for (IndexSet *set = roster->sets; set < roster->sets + ROSTER_STATES; set++) {
    set->words = g_renew(guint64, set->words, words);
    memset(set->words + old_words, 0, (words - old_words) * sizeof(guint64));
  }
}

static void
resize(Roster *roster, int count)
{
  if (count > roster->capacity)
    grow(roster, count);
  for (int place = count; place < roster->count; place++)
    vacate(roster, place);
  roster->count = count;
}

/* The first place from `start` on where the array differs from the copy; else `end`. */
static int
next_change(const Roster *roster, int start, int end)
{
  while (end - start > COMPARED_AT_ONCE && roster->array[start] == roster->handles[start] &&
         memcmp(&roster->array[start], &roster->handles[start],
                COMPARED_AT_ONCE * sizeof(MPI_Request)) == 0)
    start += COMPARED_AT_ONCE;
  while (start < end && roster->array[start] == roster->handles[start])
    start++;
  return start;
}

/* All leave before any enters, so that a request that has moved is not taken for a repeat. */
static gboolean
catch_up(Roster *roster, const Process *process)
{
  const int first = next_change(roster, 0, roster->count);
  int end = first;

  for (int place = first; place < roster->count; place = next_change(roster, end, roster->count)) {
    vacate(roster, place);
    end = place + 1;
  }
  for (int place = next_change(roster, first, end); place < end;
       place = next_change(roster, place + 1, end))
    if (!enrol(roster, process, place))
      return FALSE;
  return TRUE;
}

/* ---- A rank's rosters ---- */

static void
roster_free(gpointer data)
{
  Roster *roster = data;

  resize(roster, 0);
  for (int state = 0; state < ROSTER_STATES; state++)
    g_free(roster->sets[state].words);
  g_free(roster->handles);
  g_free(roster->tickets);
  g_free(roster);
}

/* They are kept in the order of their use. A new array takes over the longest unused. */
static Roster *
roster_of(Process *process, const MPI_Request *array)
{
  MpiState *state = mpi_state(process);
  guint index = 0;

  if (state->rosters == NULL)
    state->rosters = g_ptr_array_new_with_free_func(roster_free);
  GPtrArray *rosters = state->rosters;
  while (index < rosters->len && ((Roster *) rosters->pdata[index])->array != array)
    index++;
  if (index == rosters->len && rosters->len < ROSTERS_KEPT)
    g_ptr_array_add(rosters, g_new0(Roster, 1));
  index = MIN(index, rosters->len - 1);

  Roster *roster = rosters->pdata[index];
  memmove(&rosters->pdata[1], &rosters->pdata[0], index * sizeof(gpointer));
  rosters->pdata[0] = roster;
  if (roster->array != array)
    resize(roster, 0);
  roster->array = array;
  return roster;
}

int
arg_roster(Call *call, int count, const MPI_Request *handles, Roster **roster)
{
  PROPAGATE(arg_count(call, count));
  PROPAGATE(arg_array(call, handles, count, "request"));

  *roster = roster_of(call->process, handles);
  resize(*roster, count);
  return catch_up(*roster, call->process) ? MPI_SUCCESS : arg_requests(call, count, handles);
}

Roster *
roster_still_pending(Process *process, int count, const MPI_Request *handles)
{
  Roster *roster = roster_of(process, handles);
  const int place = roster->count == count ? roster_next(roster, ROSTER_PENDING, 0) : -1;

  return place >= 0 && handles[place] == roster->handles[place] ? roster : NULL;
}

void
roster_announce(const Roster *roster)
{
  const int announced = MIN(roster_count(roster, ROSTER_PENDING), ANNOUNCED);

  for (int i = 0, place = -1; i < announced; i++) {
    place = roster_next(roster, ROSTER_PENDING, place + 1);
    request_announce(roster->tickets[place]->active, EVENT_AWAIT);
  }
}
