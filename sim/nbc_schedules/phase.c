/* Running an algorithm's builder, as a whole schedule or as a part of one. MPI_IN_PLACE is dealt
 * with here, once, so that every builder sees an input and an output. */
#include "sim/nbc_schedules/buffers.h"
#include "sim/nbc_schedules/schedule_private.h"

typedef enum {
  IN_PLACE_NOT,
  IN_PLACE_INPUT_IS_OWN_BLOCK,  /* gathers */
  IN_PLACE_OUTPUT_IS_OWN_BLOCK, /* scatters */
  IN_PLACE_OUTPUT_IS_PREFIX,    /* reduce-scatters */
  IN_PLACE_SAME,
} InPlace;

static InPlace
in_place_form(const CollArgs *args)
{
  const CollectiveInfo *info = collective_info(args->collective);
  if (!args->in_place || !info->has_in_place || (info->rooted && args->rank != args->root))
    return IN_PLACE_NOT;
  if (info->input == SIDE_PER_RANK_AT_ROOT)
    return IN_PLACE_OUTPUT_IS_OWN_BLOCK;
  if (info->reduces)
    return info->input == SIDE_PER_RANK ? IN_PLACE_OUTPUT_IS_PREFIX : IN_PLACE_SAME;
  return info->input == SIDE_ONE ? IN_PLACE_INPUT_IS_OWN_BLOCK : IN_PLACE_SAME;
}

static Buf
within(Buf whole, Buf block)
{
  return sched_slice(whole, block.offset, block.length);
}

static void
call_builder(Sched *sched, const CollAlgorithm *algorithm, const CollArgs *args)
{
  const CollPreset *preset = algorithm->preset;
  if (preset == NULL) {
    algorithm->build(sched, args);
    return;
  }
  CollArgs tuned = *args;
  tuned.blocking = preset->blocking;
  tuned.in_turn |= preset->in_turn;
  if (preset->radix > 0)
    tuned.radix = preset->radix;
  if (preset->segment > 0)
    tuned.segment = preset->segment;
  else if (tuned.segment == 0)
    tuned.segment = preset->default_segment;
  algorithm->build(sched, &tuned);
}

/* The phase's buffers are still those of the enclosing frame. */
static StepId
run_builder(Sched *sched, const Phase *phase, Buf input, Buf output, StepId after)
{
  const Frame *outer = sched->frame;
  const StepId mark = sched_mark(sched);
  if (!sched_resolve(sched, &input, FALSE) || !sched_resolve(sched, &output, FALSE))
    return STEP_NONE;

  const Frame frame = {.outer = outer,
                       .input = input,
                       .output = output,
                       .size = phase->args->size,
                       .peers = phase->peers,
                       .start = after != STEP_NONE ? after : outer->start,
                       .element = phase->args->element,
                       .phase = phase,
                       .serial = ++sched->frames,
                       .scratch_start = sched_next_scratch(sched)};
  sched->frame = &frame;
  call_builder(sched, phase->algorithm, phase->args);
  sched->frame = outer;
  return mark;
}

/* The result goes where other ranks' blocks of the input lie, so it must wait until the end. */
static void
run_with_output_aside(Sched *sched, const Phase *phase, StepId after)
{
  const Buf result = sched_scratch(sched, sched_output(phase->args).length);
  const StepId mark = run_builder(sched, phase, phase->output, result, after);
  const StepId done = sched_end_round(sched, mark, after);
  sched_copy(sched, result, sched_slice(phase->output, 0, result.length), done);
}

static void
run_with_input_aside(Sched *sched, const Phase *phase, StepId after)
{
  const Buf input = sched_scratch(sched, phase->output.length);
  run_builder(sched, phase, input, phase->output, sched_copy(sched, phase->output, input, after));
}

static void
add_phase(Sched *sched, const Phase *phase, StepId after)
{
  const CollArgs *args = phase->args;
  Buf input = phase->input, output = phase->output;

  switch (in_place_form(args)) {
  case IN_PLACE_NOT:
    break;
  case IN_PLACE_INPUT_IS_OWN_BLOCK:
    input = within(output, sched_output_block(args, args->rank));
    break;
  case IN_PLACE_OUTPUT_IS_OWN_BLOCK:
    output = within(input, sched_input_block(args, args->rank));
    break;
  case IN_PLACE_OUTPUT_IS_PREFIX:
    run_with_output_aside(sched, phase, after);
    return;
  case IN_PLACE_SAME:
    if (!phase->algorithm->works_in_place) {
      run_with_input_aside(sched, phase, after);
      return;
    }
    input = output;
    break;
  }
  run_builder(sched, phase, input, output, after);
}

StepId
sched_phase(Sched *sched, const Phase *phase, StepId after)
{
  const StepId mark = sched_mark(sched);
  add_phase(sched, phase, after);
  return sched_end_round(sched, mark, after);
}

Schedule *
schedule_build(const CollAlgorithm *algorithm, const CollArgs *args, GError **error)
{
  Phase phase = {algorithm, args, sched_input(args), sched_output(args), {0}};
  const InPlace form = in_place_form(args);
  if (form == IN_PLACE_OUTPUT_IS_PREFIX)
    phase.output.length = phase.input.length;
  if (form == IN_PLACE_OUTPUT_IS_OWN_BLOCK)
    phase.output.length = 0;
  else if (form != IN_PLACE_NOT)
    phase.input.length = 0;

  Sched *sched = sched_new(args->size, phase.input.length, phase.output.length);
  sched->operands_swap = args->exact;
  add_phase(sched, &phase, STEP_NONE);
  Schedule *schedule = sched_finish(sched, error);
  if (schedule == NULL)
    g_prefix_error(error, "%s's %s: rank %d, ", collective_info(args->collective)->name,
                   algorithm->name, args->rank);
  return schedule;
}
