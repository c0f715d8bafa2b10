/* Rounds in each of which a rank exchanges data within a small group: recursive doubling and
 * halving, their forms of higher radix, and Swing. */
#pragma once

#include "sim/nbc_schedules/patterns/parts.h"

#define BUTTERFLY_MAX_ROUNDS 31

/* Member i of a round's group is first + i * stride. */
typedef struct {
  int own;
  int first, stride;
} ButterflyRound;

typedef struct {
  int width; /* of each group */
  int size;  /* width to the power of rounds */
  int rounds;
  ButterflyRound round[BUTTERFLY_MAX_ROUNDS];
  const Fold *fold; /* if not NULL, members are its groups; else they are ranks */
} Butterfly;

typedef enum {
  NEAREST_FIRST,  /* keeps rank order in a reduction */
  FARTHEST_FIRST, /* a group's place is its number */
} ButterflyOrder;

/* Among the agents of a fold, which must outlast it. Groups differ in one digit of their number. */
Butterfly butterfly_new(const Fold *fold, ButterflyOrder order);

/* The part that the rank owns: its indices in the rounds' groups, read as the digits of a number.
 */
int butterfly_place(const Butterfly *butterfly);
/* The place of a fold's group under NEAREST_FIRST, and the reverse. */
int reverse_digits(int number, int radix, int size);

/* The phases combine operands in the order of the members, so all who compute a sum get the same
 * bits. Their results may lie over the same bytes of their input. */

/* Every round exchanges the whole vector. */
StepId butterfly_allreduce(Sched *sched, const Butterfly *butterfly, Buf input, Buf output,
                           StepId after);
/* Every round keeps a fraction, down to the part at the rank's place. */
StepId butterfly_reduce_scatter(Sched *sched, const Butterfly *butterfly, const Parts *input,
                                Buf result, StepId after);
/* Retraces that, from the part at the rank's place. */
StepId butterfly_allgather(Sched *sched, const Butterfly *butterfly, const Parts *vector,
                           StepId after);
/* Likewise, but only the rank at `root_place` gets it all. */
StepId butterfly_gather(Sched *sched, const Butterfly *butterfly, const Parts *vector,
                        int root_place, StepId after);
