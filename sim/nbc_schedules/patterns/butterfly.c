#include "sim/nbc_schedules/patterns/butterfly.h"

Butterfly
butterfly_new(const Fold *fold, ButterflyOrder order)
{
  Butterfly butterfly = {.width = fold->radix, .size = fold->groups, .fold = fold};
  const int group = fold_own_group(fold);
  for (int weight = 1; weight < fold->groups; weight *= fold->radix) {
    const int stride = order == NEAREST_FIRST ? weight : fold->groups / fold->radix / weight;
    const int digit = group / stride % fold->radix;
    butterfly.round[butterfly.rounds++] = (ButterflyRound){digit, group - digit * stride, stride};
  }
  return butterfly;
}

int
butterfly_place(const Butterfly *butterfly)
{
  int place = 0;
  for (int round = 0; round < butterfly->rounds; round++)
    place = place * butterfly->width + butterfly->round[round].own;
  return place;
}

int
reverse_digits(int number, int radix, int size)
{
  int reversed = 0;
  for (; size > 1; size /= radix, number /= radix)
    reversed = reversed * radix + number % radix;
  return reversed;
}

static int
butterfly_peer(const Butterfly *butterfly, int round, int member)
{
  const int number = butterfly->round[round].first + member * butterfly->round[round].stride;
  return butterfly->fold != NULL ? fold_agent(butterfly->fold, number) : number;
}

/* The member that is `distance` ahead in the round's group. Everyone sending to the next one first
 * keeps them from all sending to the same. */
static int
ahead(const Butterfly *butterfly, int round, int distance)
{
  return sched_wrap(butterfly->round[round].own + distance, butterfly->width);
}

/* ---- Reducing ---- */

/* What the members of a group contribute to one rank in one round. */
typedef struct {
  Buf own;
  Buf spare; /* has room for those of the others */
  int own_member;
} Operands;

static Buf
operand(const Operands *operands, int member)
{
  if (member == operands->own_member)
    return operands->own;
  const gsize index = (gsize) (member < operands->own_member ? member : member - 1);
  return sched_slice(operands->spare, index * operands->own.length, operands->own.length);
}

static void
receive_operands(Sched *sched, const Butterfly *butterfly, int round, const Operands *operands,
                 StepId after)
{
  for (int distance = 1; distance < butterfly->width; distance++) {
    const int member = ahead(butterfly, round, -distance);
    sched_recv(sched, operand(operands, member), butterfly_peer(butterfly, round, member), after);
  }
}

/* Starts when the messages since `mark` are done. */
static StepId
combine_operands(Sched *sched, int width, const Operands *operands, Buf result, StepId mark)
{
  const Buf partial = operand(operands, operands->own_member == 0 ? 1 : 0);
  StepId done = mark;
  for (int member = 1; member < width; member++) {
    done = sched_reduce(sched, member == 1 ? operand(operands, 0) : partial,
                        operand(operands, member), member == width - 1 ? result : partial, done);
    if (member == 1)
      sched_close_round(sched, mark);
  }
  return done;
}

StepId
butterfly_allreduce(Sched *sched, const Butterfly *butterfly, Buf input, Buf output, StepId after)
{
  if (butterfly->rounds == 0)
    return sched_copy(sched, input, output, after);

  const Buf spare = sched_scratch(sched, (gsize) (butterfly->width - 1) * input.length);
  for (int round = 0; round < butterfly->rounds; round++) {
    const Operands operands = {round == 0 ? input : output, spare, butterfly->round[round].own};
    const StepId mark = sched_mark(sched);
    receive_operands(sched, butterfly, round, &operands, after);
    for (int distance = 1; distance < butterfly->width; distance++)
      sched_send(sched, operands.own,
                 butterfly_peer(butterfly, round, ahead(butterfly, round, distance)), after);
    after = combine_operands(sched, butterfly->width, &operands, output, mark);
  }
  return after;
}

/* The first of the `share` places that a member of the round's group answers for. */
static int
share_of(const Butterfly *butterfly, int place, int share, int member)
{
  return place - place % (share * butterfly->width) + member * share;
}

StepId
butterfly_reduce_scatter(Sched *sched, const Butterfly *butterfly, const Parts *input, Buf result,
                         StepId after)
{
  if (butterfly->rounds == 0)
    return sched_copy(sched, input->whole, result, after);

  const int place = butterfly_place(butterfly);
  const gsize least = butterfly->fold != NULL && butterfly->fold->skips_empty ? 1 : 0;
  int share = butterfly->size / butterfly->width;
  const Buf widest = parts_range(input, place - place % share, share);
  const Buf spare = sched_scratch(sched, (gsize) (butterfly->width - 1) * widest.length);
  /* Partial sums keep their offsets, in a buffer of which only the widest share exists. */
  Parts sums = *input;
  sums.whole.slot = SLOT_SCRATCH;
  sums.whole.offset = sched_scratch(sched, butterfly->rounds > 1 ? widest.length : 0).offset -
                      (widest.offset - input->whole.offset);

  for (int round = 0; round < butterfly->rounds; round++, share /= butterfly->width) {
    const Parts *held = round == 0 ? input : &sums;
    const int kept = place - place % share;
    const Operands operands = {parts_range(held, kept, share), spare, butterfly->round[round].own};
    const StepId mark = sched_mark(sched);
    if (operands.own.length >= least)
      receive_operands(sched, butterfly, round, &operands, after);
    for (int distance = 1; distance < butterfly->width; distance++) {
      const int member = ahead(butterfly, round, distance);
      const Buf given = parts_range(held, share_of(butterfly, place, share, member), share);
      if (given.length >= least)
        sched_send(sched, given, butterfly_peer(butterfly, round, member), after);
    }
    if (operands.own.length < least)
      return sched_end_round(sched, mark, after);
    const Buf sum = share == 1 ? result : parts_range(&sums, kept, share);
    after = combine_operands(sched, butterfly->width, &operands, sum, mark);
  }
  return after;
}

/* ---- Gathering ---- */

static void
receive_shares(Sched *sched, const Butterfly *butterfly, int round, const Parts *vector, int share,
               StepId after)
{
  const int place = butterfly_place(butterfly);
  for (int distance = 1; distance < butterfly->width; distance++) {
    const int member = ahead(butterfly, round, -distance);
    sched_recv(sched, parts_landing(vector, share_of(butterfly, place, share, member), share),
               butterfly_peer(butterfly, round, member), after);
  }
}

StepId
butterfly_allgather(Sched *sched, const Butterfly *butterfly, const Parts *vector, StepId after)
{
  const int place = butterfly_place(butterfly);
  for (int round = butterfly->rounds - 1, share = 1; round >= 0;
       round--, share *= butterfly->width) {
    const StepId mark = sched_mark(sched);
    receive_shares(sched, butterfly, round, vector, share, after);
    for (int distance = 1; distance < butterfly->width; distance++)
      sched_send(sched, parts_range(vector, place - place % share, share),
                 butterfly_peer(butterfly, round, ahead(butterfly, round, distance)), after);
    after = sched_join_since(sched, mark);
  }
  return after;
}

StepId
butterfly_gather(Sched *sched, const Butterfly *butterfly, const Parts *vector, int root_place,
                 StepId after)
{
  const int place = butterfly_place(butterfly);
  for (int round = butterfly->rounds - 1, share = 1; round >= 0;
       round--, share *= butterfly->width) {
    const int collector = root_place / share % butterfly->width;
    if (collector != butterfly->round[round].own)
      return sched_send(sched, parts_range(vector, place - place % share, share),
                        butterfly_peer(butterfly, round, collector), after);
    const StepId mark = sched_mark(sched);
    receive_shares(sched, butterfly, round, vector, share, after);
    after = sched_join_since(sched, mark);
  }
  return after;
}
