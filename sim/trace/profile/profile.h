/* Where a program's time in MPI went, by call site and by rank. Its size depends on the program's
 * text and its ranks, not on how long it runs. */
#pragma once

#include "sim/base/units.h"
#include "sim/check/source_lines.h"

typedef enum {
  WAIT_LATE_SENDER,
  WAIT_LATE_RECEIVER,
  WAIT_COLLECTIVE,
  WAIT_FENCE,
  WAIT_LATE_POST,
  WAIT_LOCK_HELD,
  WAIT_NO_PROGRESS,
  WAIT_CAUSE_COUNT,
} WaitCause;

typedef struct {
  const char *field; /* in results */
  const char *words;
  const char *deed; /* what the culprit did, up to the name of its call */
  const char *remedy;
} WaitCauseInfo;

extern const WaitCauseInfo wait_causes[WAIT_CAUSE_COUNT];

/* Picoseconds. A sum over many ranks can pass what a Time holds. */
typedef double TimeSum;

typedef struct {
  guint64 calls, bytes;
  TimeSum time;
  TimeSum waits[WAIT_CAUSE_COUNT];
} Totals;

/* One MPI function at one line, over all ranks. */
typedef struct {
  const char *call;
  const SourceLine *line; /* NULL if it is not known */
  Totals totals;
  /* Of the nonblocking operations that began here: how long they were under way while the program
   * was outside MPI, and how long they kept it inside. */
  TimeSum hidden, exposed;
} CallSite;

/* Who kept a call waiting. */
typedef struct {
  WaitCause cause;
  int rank;
  const CallSite *site; /* the call that came late, or that held the lock; may be NULL */
} Culprit;

typedef struct {
  const CallSite *site;
  Culprit culprit;
  TimeSum time; /* summed over the ranks that waited */
} Wait;

typedef struct Profile Profile;

Profile *profile_new(int ranks);
void profile_free(Profile *profile);

CallSite *profile_site(Profile *profile, const char *call, Site site);
Totals *profile_rank(const Profile *profile, int rank);
void profile_add_wait(Profile *profile, int rank, CallSite *site, Culprit culprit, Time time);

TimeSum totals_wait(const Totals *totals);

/* These give new arrays, the longest time first. */
GPtrArray *profile_sites(const Profile *profile);
/* Of Wait, one for each site and cause, with the culprit that had the greatest share. */
GArray *profile_waits(const Profile *profile);

/* By site, in a new table: the Culprit whose rank caused most of its waiting, where there was any.
 */
GHashTable *profile_culprits(const Profile *profile);
