/* The state that the checker's parts share, and how they report. */
#pragma once

#include "sim/base/event.h"
#include "sim/base/id_map.h"
#include "sim/check/memory/pins.h"
#include "sim/check/memory_watch.h"
#include "sim/check/order/clock.h"
#include "sim/check/rules.h"
#include "sim/check/suppressions.h"
#include "sim/runtime/process.h"

typedef struct Checker Checker;
typedef struct Shadow Shadow;
typedef struct Part Part;

typedef struct {
  Moment present;
  CallEvent call;    /* under way, or the last; its site knows its callers */
  GQueue operations; /* that the program has yet to complete */
  Pins pins;
  Process *process; /* of a user's program; else NULL */
  Range stack;      /* of that */
  IntervalSet
      unwritten;  /* window memory that it has not written since it synchronised that window */
  Shadow *shadow; /* of the memory that it exposes */
  int windows, special_windows; /* of them, the shared and the separate */
  /* The synchronisation call that it is in, if any. */
  Part *syncing;
  SyncKind sync_kind;
  int sync_target;
  gboolean finalized;
  IdMap handles;            /* that it has yet to free */
  gboolean posts_wildcards; /* it has started a nonblocking receive from any source */
  guint64 news;             /* how often it has waited for other ranks, but for locks */
  /* Of memory_barriers.c. */
  gboolean has_shared_stores;
  Stamp released, released_before;
  Moment acquired;
} CheckedRank;

struct Checker {
  EventStream *events;
  int rank_count;
  CheckedRank *ranks;
  Time now;
  /* Order matters only to windows, so it is not followed before the first one. */
  gboolean follows_order;
  IdMap operations;    /* by OpId */
  GHashTable *comms;   /* by CommId, while a collective is under way */
  GHashTable *windows; /* by WindowId */
  struct CheckedWindow *last_window;
  GPtrArray *shadows;
  GPtrArray *superseded;   /* scratch space of shadow_record */
  guint64 serial;          /* numbers what touches memory, in the order in which it does */
  gsize records, sweep_at; /* in all shadows */
  Clock *swept_floor;      /* what every rank knew at the last sweep */
  guintptr next_invented_address;
  MemoryWatch watch;
  struct AccessLog *log;
  GQueue held_blocks;        /* freed by the program, but still pinned */
  gboolean holds_all_blocks; /* a rank has freed memory that another has pinned */
  GQueue unfreed;            /* the ranks' handles */
  IdMap typed_calls;         /* those whose pointers have been compared with their datatype */
  struct Replay *replay;
  const Suppressions *suppressions; /* or NULL */
  guint64 suppressed;
  Process *stopped; /* whose call under way would wreck memory */
  gboolean began_with_one_thread;
  CallStack stack;
  const CheckedRank *stack_owner; /* or NULL, once its program has run on */
};

/* Stands for a call's name where a function has returned, and so given up its variables. */
#define RETURNING "return"

/* The rank's calls under way, from within the innermost; NULL unless it is a user's program. */
const CallStack *checker_stack(Checker *checker, int rank);
/* A site among those calls, with its callers. */
Site checker_trace(Checker *checker, int rank, Site site);

/* With a new text. */
Party party_new(int rank, CallEvent call, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Each emits it unless it is suppressed, returns whether it did, and frees the parties' texts. */
gboolean checker_report(Checker *checker, Rule rule, const char *remedy, Party *parties, int count);
gboolean checker_warn(Checker *checker, const char *kind, const char *remedy, Party *parties,
                      int count);

#define WITH_PARTIES(function, checker, kind, remedy, ...)                                         \
  G_STMT_START                                                                                     \
  {                                                                                                \
    Party parties_[] = {__VA_ARGS__};                                                              \
    function(checker, kind, remedy, parties_, G_N_ELEMENTS(parties_));                             \
  }                                                                                                \
  G_STMT_END
#define REPORT(...) WITH_PARTIES(checker_report, __VA_ARGS__)
#define WARN(...) WITH_PARTIES(checker_warn, __VA_ARGS__)

/* Whom a rank that cannot go on waits for. */
typedef struct {
  int rank;   /* -1 if that is not known, or not one rank */
  char *what; /* "to send it a message with tag 3"; NULL if nothing is known */
} Awaited;
