/* One execution under way: what its ranks have begun, and what has been decided. */
#pragma once

#include "sim/program/job.h"
#include "sim/runtime/arbiter.h"
#include "sim/study/exploration/step.h"

/* What MPI leaves open, this program has used, and the exploration does not vary in full. */
typedef enum {
  GAP_LOOP,
  GAP_UNSEEN_POLL,
  GAP_SOME,
  GAP_CANCEL,
  GAP_EARLY_RETURN,
  GAP_LOCAL_COMPLETION,
  GAP_SHARED_MEMORY,
  GAP_NOTIFICATION,
  GAP_PARTITION,
  GAP_FILE,
  GAP_CLOCK,
  GAP_COUNT,
} Gap;

typedef struct Activity Activity;

/* A point that several ranks reach: a collective, a fence, one side of a post or a complete. */
typedef struct {
  int expected, arrived;
  Past pasts[]; /* by rank; zeroed until it arrives */
} Meeting;

typedef enum {
  OFFER_NO,
  OFFER_YES,
  OFFER_IF_EARLY, /* only if a send is buffered or a collective returns early */
} Offer;

/* The behaviour of an activity that waits for a decision. */
typedef struct {
  int (*answers)(const Activity *activity); /* how many, from 0; NULL for one */
  Offer (*offer)(const Activity *activity, int answer);
  /* Adds what the answer depends on. FALSE if it never became possible in this execution. */
  gboolean (*add_causes)(const Activity *activity, int answer, Past *past);
  void (*carry_out)(Activity *activity); /* may be NULL */
  char *(*describe)(const Activity *activity);
} ActivityClass;

/* An operation, a poll or a request for a lock. It lasts as long as the execution. */
struct Activity {
  const ActivityClass *class; /* NULL if there is nothing to decide */
  Move move;
  const char *call;
  Site site;
  OpId op;
  Past begun;
  Past done;           /* what its completion implies; zeroed until that is known */
  gboolean is_open;    /* it waits for a decision */
  gboolean is_certain; /* there is only one, so it is no step */
  gboolean may_fail;   /* ANSWER_NONE is possible */
  gboolean is_parked;  /* it repeats a turn of a loop, and nothing has changed since */
  gboolean is_waiting; /* it found nothing, and the rank at once asked again */
  gboolean is_picked;  /* a test has let it complete */
  gboolean is_synchronous, is_standard; /* a send that must, or may, wait for its receive */
  gboolean is_in_transit;               /* a send whose message has not been seen to arrive */
  gboolean communicates;                /* a collective that is more than local bookkeeping */
  Activity *partner;                    /* of a message and its receive */
  Meeting *meeting;                     /* of a collective */
  Envelope envelope;
  Time decided_at;
  Past enabled; /* of a step: its past, had it come before all that it conflicts with */
  Past ended;   /* of a lock: the past of its release */
  gpointer details;
};

typedef struct {
  Process *process;
  Past present;
  guint serial;
  struct {
    Condition until; /* NULL unless the rank is held */
    gconstpointer data;
    guint serial;    /* unless 0, a library may also let the rank go on */
    const char *why; /* then what it waits for */
    gboolean is_over;
  } hold;
  GPtrArray *receives, *messages; /* of Activity, as they were posted and as they arrived */
  gboolean has_wildcards;
  GHashTable *failures; /* of its polls, since one last succeeded */
  GHashTable *turns;    /* of its reads of windows, since it last changed one */
  guint operations;     /* begun so far, without polls */
  guint idle_polls;
  Activity *last_poll;
} ExploredRank;

/* A choice, in words. */
typedef struct {
  Time time;
  int rank;
  Site site;
  char *text;
} Told;

/* An array of Told that owns their texts. */
GArray *tellings_new(void);

typedef struct {
  Job *job;
  int size;
  ExploredRank *ranks;
  GPtrArray *activities;
  GPtrArray *open;    /* the oldest first */
  GHashTable *by_op;  /* of Activity */
  GHashTable *shared; /* by a hash, each series of meetings */
  GPtrArray *parts;   /* of windows */
  GArray *steps;
  GPtrArray *deciders; /* the Activity of each step */
  GArray *early;       /* of Told: the calls that returned without waiting */
  guint gaps;          /* a bit for each Gap */
} Execution;

/* The process's only one, or NULL. */
extern Execution *execution;

void execution_begin(Job *job);
void execution_end(void);

static inline void
execution_note_gap(Gap gap)
{
  execution->gaps |= 1U << gap;
}

/* Of the rank's current call, and with its next serial number. */
Activity *activity_begin(ExploredRank *rank, const ActivityClass *class, MoveKind kind);
void activity_name(Activity *activity, OpId op);
Activity *activity_of(OpId op);
void activity_open(Activity *activity);
void activity_close(Activity *activity);
/* A Condition. */
gboolean activity_is_decided(gconstpointer activity);

/* On the rank's stack: blocks it until the condition holds and nothing else moves. */
void rank_hold(ExploredRank *rank, Condition until, gconstpointer data);
/* The same where MPI lets a library wait or not. The text follows "waits for ". */
void rank_may_hold(ExploredRank *rank, Condition until, gconstpointer data, const char *why);
void rank_release(ExploredRank *rank);
/* Has the rank run the callback, as it would a packet's handler. */
void rank_run(ExploredRank *rank, OpId op, Callback callback);

/* The rank's next meeting in the series with this key, which it need not attend. */
Meeting *meeting_next(const ExploredRank *rank, guint64 series, int expected);
void meeting_arrive(Meeting *meeting, const ExploredRank *rank);
/* A Condition. */
gboolean meeting_is_full(gconstpointer meeting);
void meeting_join(const Meeting *meeting, Past *past);

/* A table from hashes to blocks of memory. `table_get` makes a zeroed one if there is none. */
GHashTable *table_new(void);
gpointer table_get(GHashTable *table, guint64 key, gsize size);
