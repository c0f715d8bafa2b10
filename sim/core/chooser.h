/* Who answers the choices of a run. A run is deterministic but for them, so the list of its answers
 * replays it. */
#pragma once

#include "sim/base/choice.h"
#include "sim/base/event.h"

typedef struct Chooser Chooser;

/* Pointers in here last only while it is being answered. */
typedef struct {
  ChoiceKind kind;
  guint count; /* of its answers */
  int rank;
  OpId op;                  /* the operation that it is about */
  const CallEvent *call;    /* the rank's MPI call under way, or its last */
  const OpId *alternatives; /* the operation that each answer picks; NULL if they are no such */
} Choice;

typedef struct {
  ChoiceKind kind;
  int rank;
  guint count, answer;
} RecordedChoice;

typedef guint (*Decider)(const Choice *choice, gpointer data);

/* A choice is answered by the first of these that is given, and otherwise with 0. */
typedef struct {
  const RecordedChoice *replay; /* the first answers; it must outlast the chooser */
  guint replay_length;
  Decider decide;
  gpointer decider_data;
  gboolean seeded;
  guint32 seed;

  guint32 fixed_kinds; /* a bit for each kind that is always 0, and not recorded */
  gboolean records;
} ChooserConfig;

Chooser *chooser_new(const ChooserConfig *config);
void chooser_free(Chooser *chooser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chooser, chooser_free)

guint chooser_answer(Chooser *chooser, const Choice *choice);

/* The RecordedChoices so far, if it records. Those with one answer are left out. */
const GArray *chooser_recording(const Chooser *chooser);
/* Whether the run has asked something other than what the replay answers. From then on the replay
 * is ignored. */
gboolean chooser_has_diverged(const Chooser *chooser);
