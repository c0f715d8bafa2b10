#include "scenarios/collectives/repetition.h"

#include "sim/base/settings.h"
#include "sim/nbc_schedules/topology.h"
#include "tests/support/suite.h"

#define LONG_BLOCK ((gsize) 64 << 10)

static void
build_sound(Sched *sched, const CollArgs *args)
{
  const Buf theirs = sched_scratch(sched, args->bytes);
  const StepId received = sched_recv(sched, theirs, !args->rank, STEP_NONE);

  sched_send(sched, sched_input(args), !args->rank, STEP_NONE);
  sched_reduce(sched, sched_input(args), theirs, sched_output(args), received);
}

/* Right whenever the message comes within a second. */
static void
build_racy(Sched *sched, const CollArgs *args)
{
  const Buf theirs = sched_scratch(sched, args->bytes);

  sched_recv(sched, theirs, !args->rank, STEP_NONE);
  sched_send(sched, sched_input(args), !args->rank, STEP_NONE);
  sched_reduce(sched, sched_input(args), theirs, sched_output(args),
               sched_compute(sched, 1, STEP_NONE));
}

/* Right whenever fresh scratch holds zeros. */
static void
build_unset(Sched *sched, const CollArgs *args)
{
  const StepId mark = sched_mark(sched);

  build_sound(sched, args);
  sched_reduce(sched, sched_scratch(sched, args->bytes), sched_output(args), sched_output(args),
               sched_join_since(sched, mark));
}

static gboolean
is_proved(void (*build)(Sched *, const CollArgs *), gsize bytes)
{
  const CollAlgorithm algorithm = {.name = "pair", .collectives = "iallreduce", .build = build};
  const AlgorithmChoice choice = {.named[COLL_ALLREDUCE] = &algorithm};
  const Layout layout = {.hosts = 2, .host_of_rank = (const int[]){0, 1}};
  Settings settings;

  settings_init(&settings);
  CollArgs shape = coll_args_init(COLL_ALLREDUCE, 0, 2, &settings);
  shape.bytes = bytes;
  shape.element = sizeof(guint32);
  shape.topology = topology_acquire(&layout, 2, NULL);
  SampleCall *sample = sample_call_new(&shape);
  const gboolean proved = repetition_is_proved(sample, &choice, &settings);

  sample_call_free(sample);
  topology_release(shape.topology);
  return proved;
}

static void
only_long_blocks_are_worth_a_proof(void)
{
  CU_ASSERT(is_proved(build_sound, LONG_BLOCK));
  CU_ASSERT_FALSE(is_proved(build_sound, 8));
}

static void
what_is_right_by_luck_is_not_proved(void)
{
  CU_ASSERT_FALSE(is_proved(build_racy, LONG_BLOCK));
  CU_ASSERT_FALSE(is_proved(build_unset, LONG_BLOCK));
}

TEST_MAIN(TEST(only_long_blocks_are_worth_a_proof), TEST(what_is_right_by_luck_is_not_proved))
