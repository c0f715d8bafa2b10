/* The small programs on which a protocol is verified.
 *
 * A rank's script is words of a letter and, for most, a target:
 *
 *   X1 S1 U1   exclusive lock, shared lock, unlock     A Z   lock_all, unlock_all
 *   P1 G1 F1   put, get, flush                         w m   work; meet the others in a barrier
 *   | < > -    a fence: plain; with NOPRECEDE; with NOSUCCEED; with both */
#pragma once

#include "sim/study/protocols/world.h"

/* Up to so many ranks there is a fixed set of programs, small enough for every order. */
#define PROGRAMS_EXHAUSTIVE_RANKS 3

typedef struct {
  int ranks;
  GStrv scripts;
  const char *transfer; /* the value of rma.transfer */
  int free_retries;
} TestProgram;

/* New arrays of TestProgram, the simplest first. On more ranks they are random, and repeat. */
GPtrArray *lock_programs_new(int ranks);
GPtrArray *fence_programs_new(int ranks);

typedef struct {
  const TestProgram *program;
  /* By rank, the ProtoAssertions that it gives wherever they are true. */
  guint assertions[WORLD_MAX_RANKS];
  guint64 buffer;
  /* A rank that left a closing call while an operation still used its buffer, or -1. */
  int hasty_rank;
} ProgramRun;

/* A WorldSpec's main, for a ProgramRun. */
void program_run_rank(Window *window, gpointer run);
/* The rank's calls in words. */
char *program_describe_rank(const ProgramRun *run, int rank);
