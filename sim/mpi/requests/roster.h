/* What is known of an array of requests that the program passes again and again.
 *
 * The program may change the array between calls, so a call must compare it with a copy. But only
 * the handles that differ are looked up, and a request marks its own place when it completes. */
#pragma once

#include "sim/mpi/requests/ticket.h"

typedef enum {
  ROSTER_PENDING,
  ROSTER_COMPLETE,
  ROSTER_STATES, /* a null or inactive request has neither */
} RosterState;

/* Checks the array as arg_requests does. The roster lasts until the program's code next runs. */
int arg_roster(Call *call, int count, const MPI_Request *handles, Roster **roster);
/* The array's roster if a request that it has as pending is still in its place; else NULL. It may
 * be out of date in the other places. */
Roster *roster_still_pending(Process *process, int count, const MPI_Request *handles);

int roster_count(const Roster *roster, RosterState state);
/* The first index in that state, from `start` on; -1 if there is none. */
int roster_next(const Roster *roster, RosterState state, int start);
/* The index that has `skipped` others of that state before it. */
int roster_nth(const Roster *roster, RosterState state, int skipped);
/* Emits EVENT_AWAIT for the first few pending requests, which is enough to explain a deadlock. */
void roster_announce(const Roster *roster);

/* Must come before any change to the ticket, or to which request it has. */
void roster_forget(Ticket *ticket);
