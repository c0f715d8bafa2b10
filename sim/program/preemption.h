/* Interrupting a program that has no instrumentation, at each tick of the CPU clock. */
#pragma once

/* Has the function called on the stack of the code that was running, if that is the user's. It may
 * switch to another stack. Beginning again changes nothing. */
void preemption_begin(void (*interrupted)(void));
void preemption_end(void);
