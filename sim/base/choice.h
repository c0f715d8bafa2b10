/* The decisions that MPI leaves to a library. Each has answers from 0, and 0 is what the library
 * does unless it is told otherwise. Recordings store these numbers, so new kinds go last. */
#pragma once

typedef enum {
  CHOICE_SEND_BLOCKS,  /* 1: a standard send that could be buffered waits for its receive */
  CHOICE_ANY_REQUEST,  /* which of the complete requests MPI_Waitany or MPI_Testany returns */
  CHOICE_RMA_PASSES,   /* 1: an operation leaves before the earlier one that MPI does not order */
  CHOICE_RMA_DELAYED,  /* 1: a target's operations leave late */
  CHOICE_RMA_DELAY,    /* by this many picoseconds, and one */
  CHOICE_LOCK_SETBACK, /* a lock request queues as if it were this many picoseconds younger */
  CHOICE_LOCK_BLOCKS,  /* 1: MPI_Win_lock waits for a lock that its protocol would not wait for */
  /* 1: a blocking collective waits for all ranks. They must all be given the same answer. */
  CHOICE_COLLECTIVE_WAITS,
  CHOICE_KIND_COUNT,
} ChoiceKind;
