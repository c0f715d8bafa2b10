#include "sim/network_models/fifo/sharing.h"

#include "sim/base/pool.h"

#include <math.h>

/* Chunks of one grade take turns one for one, so they must be of nearly one size. */
#define GRADES_PER_DOUBLING 4

/* The messages of one grade on one link. Grade 0 has the link's own `free_at`. */
struct Grade {
  Grade *coarser;
  guint32 grade, messages;
  Time free_at;
  Time overtaken; /* the sum of the finer chunks that have gone ahead */
};

typedef struct {
  guint32 link;
  Grade *grade;
  Time end; /* of the message's last chunk here, less `overtaken` when that was reserved */
} Reservation;

guint32
sharing_grade(double packets)
{
  return (guint32) lround(GRADES_PER_DOUBLING * log2(MAX(packets, 1)));
}

static Grade *
join_grade(Sharing *sharing, guint32 link, guint32 grade)
{
  if (sharing->grades == NULL)
    sharing->grades = g_new0(Grade *, links_total(sharing->network));
  Grade **place = &sharing->grades[link];

  sharing->shared += *place == NULL;
  while (*place != NULL && (*place)->grade < grade)
    place = &(*place)->coarser;
  if (*place == NULL || (*place)->grade != grade) {
    Grade *added = pool_alloc(sizeof *added);
    *added = (Grade){.coarser = *place, .grade = grade};
    *place = added;
  }
  (*place)->messages++;
  return *place;
}

static void
leave_grade(Sharing *sharing, guint32 link, Grade *grade)
{
  Grade **place = &sharing->grades[link];

  if (--grade->messages > 0)
    return;
  while (*place != grade)
    place = &(*place)->coarser;
  *place = grade->coarser;
  pool_free(grade, sizeof *grade);
  sharing->shared -= sharing->grades[link] == NULL;
}

/* A chunk's next link is mostly the one after that which it, or the chunk before, took last. */
static Reservation *
find_reservation(Sharing *sharing, Reservations *held, guint32 link)
{
  if (held->links == NULL)
    held->links = g_array_sized_new(FALSE, FALSE, sizeof(Reservation), 8);
  Reservation *all = (Reservation *) held->links->data;
  const guint32 count = held->links->len;

  for (guint32 tried = 0; tried < count; tried++) {
    held->latest = held->latest + 1 < count ? held->latest + 1 : 0;
    if (all[held->latest].link == link)
      return &all[held->latest];
  }
  const Reservation reservation = {.link = link, .grade = join_grade(sharing, link, held->grade)};
  g_array_append_val(held->links, reservation);
  held->latest = count;
  return &g_array_index(held->links, Reservation, count);
}

/* Puts the coarser work back by a chunk that goes ahead of it. Returns the time that the chunk's
 * grade then leaves to that work, so that each of all the messages has an equal share. */
static Time
overtake(Grade *coarser, Time start, Time duration, double own_messages)
{
  Time busy_until = start;
  guint32 messages = 0;

  for (; coarser != NULL; coarser = coarser->coarser) {
    if (coarser->free_at <= start)
      continue;
    busy_until = MAX(busy_until, coarser->free_at);
    messages += coarser->messages;
    coarser->free_at = time_add(coarser->free_at, duration);
    coarser->overtaken = time_add(coarser->overtaken, duration);
  }
  return MIN(busy_until - start,
             time_from_picoseconds((double) duration * messages / own_messages));
}

Time
sharing_reserve(Sharing *sharing, guint32 link, Time duration, Reservations *held)
{
  LinkState *state = &sharing->network->links[link];
  const Time now = sharing->network->config.engine->now;
  Reservation *reservation = held != NULL ? find_reservation(sharing, held, link) : NULL;
  const guint32 own = held != NULL ? held->grade : 0;
  Grade *coarser = sharing->grades[link];
  Time start = MAX(now, state->free_at);

  for (; coarser != NULL && coarser->grade <= own; coarser = coarser->coarser)
    start = MAX(start, coarser->free_at);
  /* Messages of one packet keep no reservations, so the queue must tell how many there are. */
  const double messages = reservation != NULL
                              ? reservation->grade->messages
                              : 1 + (double) (start - now) / (double) MAX(duration, 1);
  const Time end = time_add(start, duration);
  const Time free_at =
      coarser != NULL ? time_add(end, overtake(coarser, start, duration, messages)) : end;

  *(own > 0 ? &reservation->grade->free_at : &state->free_at) = free_at;
  if (reservation != NULL)
    reservation->end = end - reservation->grade->overtaken;
  return start;
}

Time
sharing_busy_until(const Sharing *sharing, guint32 link)
{
  Time until = sharing->network->links[link].free_at;

  for (const Grade *grade = sharing->grades[link]; grade != NULL; grade = grade->coarser)
    until = MAX(until, grade->free_at);
  return until;
}

Time
reservations_end(const Reservations *held)
{
  Time end = 0;

  for (guint i = 0; held->links != NULL && i < held->links->len; i++) {
    const Reservation *reservation = &g_array_index(held->links, Reservation, i);
    end = MAX(end, reservation->end + reservation->grade->overtaken);
  }
  return MIN(end, TIME_LIMIT);
}

void
reservations_release(Reservations *held, Sharing *sharing)
{
  for (guint i = 0; held->links != NULL && i < held->links->len; i++) {
    const Reservation *reservation = &g_array_index(held->links, Reservation, i);
    leave_grade(sharing, reservation->link, reservation->grade);
  }
  g_clear_pointer(&held->links, g_array_unref);
}

void
sharing_clear(Sharing *sharing)
{
  g_clear_pointer(&sharing->grades, g_free);
}
