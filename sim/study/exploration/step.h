/* The decisions of which an execution consists. Two executions are of one class if they have the
 * same moves, and those that conflict in the same order. */
#pragma once

#include "sim/study/exploration/past.h"

/* Replay files store these numbers. */
typedef enum {
  MOVE_MATCH,  /* a wildcard receive meets a sender */
  MOVE_PROBE,  /* a probe finds a sender's message, or none */
  MOVE_PICK,   /* a test or MPI_Waitany returns a request, or none */
  MOVE_GRANT,  /* a lock is granted */
  MOVE_ATOMIC, /* an accumulate or its like takes effect */
  MOVE_COPY,   /* a put or get does */
  MOVE_LOAD,   /* the program loads from a window */
  MOVE_KIND_COUNT,
} MoveKind;

/* The answer of a probe or test that finds nothing. */
#define ANSWER_NONE (-1)

/* It names the same thing in every execution that leads to it. */
typedef struct {
  MoveKind kind;
  int rank;
  guint serial; /* its place among what the rank has begun */
  int answer;   /* the sender, or the request's index */
  gboolean writes;
  guint64 object;    /* a rank's part of a window, or what is polled for */
  guint64 commutes;  /* unless 0, updates that share it give the same result in any order */
  gint64 first, end; /* bytes of that part */
} Move;

gboolean move_is_same(const Move *a, const Move *b);
gboolean moves_overlap(const Move *a, const Move *b);
/* Whether they are two answers to one question, or their order matters. */
gboolean moves_conflict(const Move *a, const Move *b);
/* A fact mixes the first, of its move, with the sum of the second over earlier ones in conflict. */
guint64 move_hash(const Move *move);
guint64 move_hash_as_earlier(const Move *move);

typedef struct {
  Move move;
  guint64 fact;   /* a hash of the move and of those before it that it conflicts with */
  guint replaces; /* in a reversal: the step that is undone, with all that follows from it */
  Past past;      /* with the step itself */
} Step;

/* An array of Step that owns their pasts. */
GArray *steps_new(void);

static inline Step *
step_at(const GArray *steps, guint index)
{
  return &g_array_index(steps, Step, index);
}

/* For another process of this command. `steps_unpack` moves the cursor past what it has read. */
void steps_pack(const GArray *steps, GByteArray *bytes);
GArray *steps_unpack(const guint8 **cursor);
