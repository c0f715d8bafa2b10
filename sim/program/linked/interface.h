/* All that a program built by simulate-cc and the simulator know of each other, beyond mpi.h.
 * The files of this folder become part of users' programs, so each rank has its own of what they
 * define. */
#pragma once

#include "sim/check/memory_filter.h"

#include <stdio.h>

#define PROGRAM_INTERFACE_VERSION 2

typedef int MainFunction(int argc, char **argv, char **environment);

/* Every program exports one, as fencepost_program. */
typedef struct {
  int version;
  MainFunction *main;
  /* The program's own copies of libc's variables. */
  FILE **input, **output, **errors;
  char **optarg;
  int *optind, *opterr, *optopt;
} ProgramDescriptor;

/* The sections that hold the code of counter.c and of hooks.c. */
#define COUNTER_SECTION "fencepost_counter_code"
#define HOOKS_SECTION "fencepost_hooks_code"

/* A file that reports its accesses exports one, as fencepost_hooks, for the simulator to fill in.
 */
typedef struct {
  const MemoryFilter *filter;
  /* Before each access that passes the filter, and each volatile or atomic load. */
  void (*accessed)(const void *address, size_t size, unsigned flags, const void *site);
  OpenRun *open_runs;
  /* Raised by each store that is not to the rank's stack. */
  uint64_t *store_count;
  uintptr_t stack_top, stack_size;
} ProgramHooks;

/* The work of the running rank. Code that runs on any other stack, as threads do, is left out. */
typedef struct {
  int64_t left;
  uintptr_t stack_top, stack_size;
  void (*ran_out)(const void *site); /* at the start of a block, once nothing is left */
} WorkCounter;

/* Returns whether nothing is left. */
static inline bool
work_counter_add(WorkCounter *counter, int64_t work)
{
  return counter->stack_top - (uintptr_t) __builtin_frame_address(0) < counter->stack_size &&
         (counter->left -= work) < 0;
}

/* No two calls end within so many bytes. */
#define BLOCK_GRAIN 4

/* A file whose work can be counted exports one, as fencepost_counter, likewise. */
typedef struct {
  WorkCounter *work;
  uintptr_t base;
  const uint16_t *lengths; /* of each basic block, by its offset from the base over BLOCK_GRAIN */
  size_t length_count;
} ProgramCounter;
