#include "sim/nbc_schedules/patterns/exchange.h"

void
exchange_allreduce(Sched *sched, const CollArgs *args, int radix)
{
  const Fold fold = fold_new(line_from(args, 0), radix);
  const Buf output = sched_output(args);
  Buf vector = sched_input(args);

  StepId done = fold_reduce(sched, &fold, &vector, output, STEP_NONE);
  if (!fold_sits_out(&fold)) {
    const Butterfly butterfly = butterfly_new(&fold, NEAREST_FIRST);
    done = butterfly_allreduce(sched, &butterfly, vector, output, done);
  }
  fold_bcast(sched, &fold, output, done);
}

static void
halve_and_double(Sched *sched, const CollArgs *args, const Fold *fold, Buf vector, StepId after)
{
  const Parts output = parts_even(sched_output(args), fold->groups, args->element);
  const Parts input = parts_in(output, vector);

  if (!fold_sits_out(fold)) {
    const Butterfly butterfly = butterfly_new(fold, NEAREST_FIRST);
    const Buf own = parts_one(&output, butterfly_place(&butterfly));
    after = butterfly_reduce_scatter(sched, &butterfly, &input, own, after);
    after = butterfly_allgather(sched, &butterfly, &output, after);
  }
  fold_bcast(sched, fold, output.whole, after);
}

void
exchange_halving_allreduce(Sched *sched, const CollArgs *args, int radix)
{
  const Fold fold = fold_new(line_from(args, 0), radix);
  Buf vector = sched_input(args);
  const StepId folded = fold_reduce(sched, &fold, &vector, sched_output(args), STEP_NONE);
  halve_and_double(sched, args, &fold, vector, folded);
}

void
exchange_shared_allreduce(Sched *sched, const CollArgs *args)
{
  Fold fold = fold_new(line_from(args, 0), 2);
  fold.first_acts = TRUE;
  Buf vector = sched_input(args);
  const StepId folded = fold_reduce_halves(sched, args, &fold, &vector, sched_output(args));
  halve_and_double(sched, args, &fold, vector, folded);
}

/* ---- Reduce-scatter ---- */

StepId
fold_input(Sched *sched, const CollArgs *args, const Fold *fold, Buf *sum)
{
  *sum = sched_input(args);
  const Buf spare = sched_scratch(sched, fold_followers(fold) > 0 ? sum->length : 0);
  return fold_reduce(sched, fold, sum, spare, STEP_NONE);
}

Buf
fold_output_buffer(Sched *sched, const CollArgs *args, const Fold *fold)
{
  if (fold_followers(fold) == 0)
    return sched_output(args);
  const Parts groups = parts_by_group(parts_of_input(args), fold);
  return sched_scratch(sched, parts_one(&groups, fold_own_group(fold)).length);
}

void
fold_scatter_output(Sched *sched, const CollArgs *args, const Fold *fold, Buf sums, StepId after)
{
  if (fold_sits_out(fold)) {
    if (args->bytes > 0 || !fold->skips_empty)
      sched_recv(sched, sched_output(args), fold_agent(fold, fold_own_group(fold)), after);
    return;
  }
  gsize offset = 0;
  for (int rank = args->rank - fold_followers(fold); rank < args->rank; rank++) {
    const gsize length = sched_input_block(args, rank).length;
    if (length > 0 || !fold->skips_empty)
      sched_send(sched, sched_slice(sums, offset, length), rank, after);
    offset += length;
  }
  sched_copy(sched, sched_slice(sums, offset, args->bytes), sched_output(args), after);
}

void
exchange_reduce_scatter(Sched *sched, const CollArgs *args, Fold fold)
{
  const Buf sums = fold_output_buffer(sched, args, &fold);
  Parts input = parts_by_group(parts_of_input(args), &fold);

  StepId done = fold_input(sched, args, &fold, &input.whole);
  if (!fold_sits_out(&fold)) {
    const Butterfly butterfly = butterfly_new(&fold, FARTHEST_FIRST);
    done = butterfly_reduce_scatter(sched, &butterfly, &input, sums, done);
  }
  fold_scatter_output(sched, args, &fold, sums, done);
}

/* ---- Allgather ---- */

StepId
fold_gather(Sched *sched, const Fold *fold, const Parts *vector, StepId after)
{
  const int own = fold->line.own;
  if (fold_sits_out(fold))
    return sched_send(sched, parts_one(vector, own), fold_agent(fold, fold_own_group(fold)), after);

  const StepId mark = sched_mark(sched);
  for (int member = own - fold_followers(fold); member < own; member++)
    sched_recv(sched, parts_landing(vector, member, 1), line_rank(&fold->line, member), after);
  return sched_end_round(sched, mark, after);
}

StepId
exchange_allgather(Sched *sched, const Fold *fold, const Parts *vector, StepId after)
{
  after = fold_gather(sched, fold, vector, after);
  if (fold_sits_out(fold))
    return fold_bcast(sched, fold, parts_landing(vector, 0, vector->count), after);

  const Butterfly butterfly = butterfly_new(fold, FARTHEST_FIRST);
  const Parts groups = parts_by_group(*vector, fold);
  after = butterfly_allgather(sched, &butterfly, &groups, after);
  return fold_bcast(sched, fold, vector->whole, after);
}
