/* One access to window memory, and MPI's table of which accesses conflict. */
#pragma once

#include "sim/check/order/byte_set.h"
#include "sim/check/state.h"

typedef enum {
  ACCESS_LOAD,
  ACCESS_STORE,
  ACCESS_WATCH, /* a volatile or atomic load under the unified model, which conflicts with nothing
                 */
  ACCESS_GET,
  ACCESS_PUT,
  ACCESS_ACCUMULATE, /* the fetching forms and compare-and-swap too */
  /* Under the separate model these two conflict anywhere in one window. Each stands for `whole`. */
  ACCESS_ANY_STORE,
  ACCESS_ANY_UPDATE,
} AccessKind;

#define PHASE_UNKNOWN G_MAXUINT

/* All that decides whether two accesses to the same bytes conflict, apart from their order. */
typedef struct {
  AccessKind kind;
  const Op *op; /* NULL for compare-and-swap */
  const Datatype *element;
  guint phase; /* where its elements begin, modulo their size; unknown if there are holes */
} AccessClass;

typedef struct Access Access;
struct Access {
  Interval interval;
  int references;
  AccessClass class;
  ByteSet footprint;
  int rank;
  CallEvent call; /* no name for the program's own loads and stores */
  OpId op;
  const char *epoch; /* static: "in a fence epoch" */
  Moment start;
  /* What its epoch came after; kept apart, as joining clocks is slow. In a private copy, all that
   * its rank knew: that puts it after reads, which leave nothing to copy, but not after writes. */
  Clock *admitted;
  Stamp done[2];  /* it is complete for whoever knows either */
  guint64 serial; /* when it touched memory */
  gboolean fetches;
  gboolean gives_up; /* a store that stands for detaching or freeing */
  gboolean may_poll; /* a load whose race with its `rival` is judged later: see byte_polls.h */
  Access *rival;
  Access *whole;
  Access *next_handed; /* among those that one MPI_Win_wait will complete */
};

/* Takes the footprint, and a copy of the moment. */
Access *access_new(AccessClass class, ByteSet footprint, const Moment *start, CallEvent call);
Access *access_ref(Access *access);
void access_unref(gpointer access);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Access, access_unref)

gboolean access_class_writes(const AccessClass *class);
gboolean access_class_equal(const AccessClass *a, const AccessClass *b);
gboolean access_is_done_before(const Access *access, const Access *later);
/* Adds to the clock all that came before the access. */
void access_teach(const Access *access, Clock **clock);

static inline gboolean
access_kind_is_local(AccessKind kind)
{
  return kind <= ACCESS_WATCH;
}

/* Whether two such accesses to the same bytes must be ordered. */
gboolean access_classes_conflict(const AccessClass *a, const AccessClass *b,
                                 const WindowHints *hints);
/* Whether accumulate_ordering puts one origin's later accumulate after its earlier one. */
gboolean access_follows_in_order(const Access *earlier, const Access *later,
                                 const WindowHints *hints);
