/* All that a program built by simulate-cc and the simulator know of each other, beyond mpi.h.
 * The files of this folder become part of users' programs, so each rank has its own of what they
 * define. */
#pragma once

#include "sim/check/memory_filter.h"

#include <stdio.h>

#define PROGRAM_INTERFACE_VERSION 1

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

/* An instrumented program exports one, as fencepost_hooks, for the simulator to fill in. */
typedef struct {
  const MemoryFilter *filter;
  /* Before each access that passes the filter, and each volatile or atomic load. */
  void (*accessed)(const void *address, size_t size, unsigned flags, const void *site);
  OpenRun *open_runs;
} ProgramHooks;
