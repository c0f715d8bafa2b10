/* The calls under way on a rank's stack.
 *
 * It is taken at every MPI call, where the C library's unwinder would cost microseconds. So the
 * rule for leaving each frame is read from the unwinding tables only once. Only x86-64 is known; on
 * another CPU every stack is empty. */
#pragma once

#include "sim/base/finding.h"

#define CALL_STACK_LIMIT 128

typedef struct {
  Site site;     /* where the function goes on */
  Site original; /* that place in the original of the user's code; NULL in other code */
  guintptr top;  /* the canonical frame address: its variables lie below */
} StackFrame;

typedef struct {
  guintptr bottom;
  gboolean is_whole; /* not so in a coroutine, or past the limit */
  int count;
  StackFrame frames[CALL_STACK_LIMIT]; /* from the innermost */
} CallStack;

/* Tells a call from the next one at the same depth, unless both are made from the same place. */
typedef struct {
  guintptr top;
  guint64 callers; /* a hash */
} FrameId;

/* The caller's, which is empty unless it lies between these addresses. */
void call_stack_take(CallStack *stack, guintptr limit, guintptr top);

/* The site with its callers, or as it is if it is not on the stack. NULL stands for the innermost
 * in the user's code. */
Site call_stack_site(const CallStack *stack, Site site);
/* The frame that holds the address, or NULL. */
const StackFrame *call_stack_owner(const CallStack *stack, guintptr address);
FrameId call_stack_identify(const CallStack *stack, const StackFrame *frame);
/* FALSE too if that cannot be told. */
gboolean call_stack_has_left(const CallStack *stack, FrameId frame);
