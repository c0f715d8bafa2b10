/* One rank of a user's program: its copy of the code, and what libc would keep for a process. */
#pragma once

#include "sim/program/image.h"
#include "sim/program/job.h"

/* The state that one file of this layer keeps per rank. */
typedef enum {
  PART_CXX,
  PART_EXIT,
  PART_GETOPT,
  PART_LOOP,
  PART_OPENMP,
  PART_POLLS,
  PART_RANDOM,
  PART_SPIN,
  PART_STATICS,
  PART_STREAMS,
  PART_COUNT,
} RankPart;

typedef struct {
  Job *job;
  Process *process;
  ImageCopy copy;
  GStrv arguments;    /* owns the strings */
  char **argv;        /* the program's to reorder */
  guintptr stack_top; /* above the frames of the program */
  gpointer parts[PART_COUNT];
  GDestroyNotify clear_part[PART_COUNT];
} Rank;

/* The process owns the result. */
Rank *rank_new(Job *job, Process *process, const ImageCopy *copy);
Rank *rank_of(const Process *process);
/* The rank whose code is calling. */
Rank *rank_current(void);
void rank_set_current(Rank *rank);

/* Zeroed at first. `clear`, if not NULL, frees what it points to. */
static inline gpointer
rank_part(Rank *rank, RankPart part, gsize size, GDestroyNotify clear)
{
  if (G_UNLIKELY(rank->parts[part] == NULL)) {
    rank->parts[part] = g_malloc0(size);
    rank->clear_part[part] = clear;
  }
  return rank->parts[part];
}

/* Whether the caller is the rank's own code: not a callback from MPI, nor a thread that it made. */
gboolean rank_is_in_program(const Rank *rank);
gboolean rank_is_simulator_thread(void);
/* Whether the caller is a child process that a rank has forked. */
gboolean rank_is_forked(void);
/* Around whatever lets other ranks run from within the rank's own code. Pausing lets the time of
 * its work so far pass. */
void rank_pause(Rank *rank);
void rank_resume(Rank *rank);
/* Lets the time pass, as computation, unless the caller is a thread that the rank made. */
void rank_pass_time(Rank *rank, Time duration);
/* Takes the time that MPI_Wtime would. */
void rank_look_at_clock(Rank *rank);
/* What it costs to look at the clock or at a flag. Never zero, so that loops on them end. */
Time rank_poll_time(const Rank *rank);
