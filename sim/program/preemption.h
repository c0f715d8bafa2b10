/* Interrupting a program that has no instrumentation, at each tick of the CPU clock. */
#pragma once

#include "sim/base/finding.h"

typedef struct {
  Site site;
  guintptr stack; /* the lowest address in use */
  const void *registers, *vector_registers;
  gsize registers_size, vector_registers_size;
} Interruption;

/* Has the function called on the stack of the code that was running, if that is the user's. It may
 * switch to another stack. Beginning again changes nothing. */
void preemption_begin(void (*interrupted)(const Interruption *));
/* Lets the code that runs next have a whole tick. */
void preemption_restart(void);
void preemption_end(void);
