/* The library functions that a program gets from us, because they keep state for a process, take
 * time, or touch memory that the checker watches. The simulator's own calls are not affected. */
#pragma once

#include "sim/program/rank.h"

typedef struct {
  const char *name;
  AnyFunction *function;
} Replacement;

#define REPLACE(name, function)                                                                    \
  {                                                                                                \
    (name), (AnyFunction *) (function)                                                             \
  }

/* Each ends with a zeroed row. */
extern const Replacement argp_replacements[], clock_replacements[], exit_replacements[],
    getopt_replacements[], heap_replacements[], host_replacements[], plugin_replacements[],
    poll_replacements[], process_id_replacements[], random_replacements[], static_replacements[],
    stream_replacements[];
/* Only for an instrumented program. */
extern const Replacement math_replacements[], stdio_replacements[], string_replacements[];

/* A FindReplacement. It knows a function by all of glibc's names for it. */
AnyFunction *replacement_find(const char *symbol, gboolean instrumented);
