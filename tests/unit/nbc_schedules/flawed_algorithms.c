/* The verifier and the builder, on algorithms with one flaw each. */
#include "sim/base/error.h"
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/verify/verify.h"
#include "tests/support/suite.h"

typedef enum {
  NO_FLAW,
  WRONG_PEER,
  MISSING_DEPENDENCY,
  DOUBLED_CONTRIBUTION,
  SWAPPED_ORDER,
  SEND_BEFORE_RECEIVE,
  ROUND_LEFT_OUT,
  SHORT_RECEIVE,
  SHIFTED_OPERAND,
  WRONG_BLOCK,
  PEER_OUT_OF_RANGE,
  RANGE_OUTSIDE_BUFFER,
  UNKNOWN_STEP,
  WRITTEN_INPUT,
  SPLIT_ELEMENT,
  ASSUMES_INTS,
  ASSUMES_WORDS,
  ASSUMES_SYMMETRY,
  ASSUMES_PERIODS,
  ASSUMES_GRID,
  FILLS_EDGES,
} Flaw;

static Flaw flaw;

static void
doubling_allreduce(Sched *sched, const CollArgs *args)
{
  const Buf sum = sched_output(args), incoming = sched_scratch(sched, args->bytes);
  StepId done = sched_copy(sched, sched_input(args), sum, STEP_NONE);

  for (int bit = 1; bit < (flaw == ROUND_LEFT_OUT ? args->size / 2 : args->size); bit *= 2) {
    const int peer = args->rank ^ bit;
    const StepId sent =
        sched_send(sched, sum, flaw == WRONG_PEER ? (peer + 2) % args->size : peer, done);
    const Buf room = sched_slice(incoming, 0, flaw == SHORT_RECEIVE ? 4 : args->bytes);
    const StepId received =
        sched_recv(sched, room, peer, flaw == SEND_BEFORE_RECEIVE ? sent : done);
    const gboolean theirs_first = (peer < args->rank) != (flaw == SWAPPED_ORDER);
    done = sched_reduce(sched, theirs_first ? incoming : sum, theirs_first ? sum : incoming, sum,
                        received);
    if (flaw != MISSING_DEPENDENCY)
      sched_also_after(sched, done, sent);
    if (flaw == DOUBLED_CONTRIBUTION && args->rank == 2 && bit == 1)
      done = sched_reduce(sched, sum, incoming, sum, done);
  }
  if (flaw == SHIFTED_OPERAND)
    sched_reduce(sched, sched_slice(sum, 4, 4), sched_slice(sum, 0, 4), sched_slice(sum, 0, 4),
                 done);
}

static void
direct_alltoall(Sched *sched, const CollArgs *args)
{
  for (int peer = 0; peer < args->size; peer++) {
    sched_recv(sched, sched_output_block(args, peer), peer, STEP_NONE);
    sched_send(sched, sched_input_block(args, flaw == WRONG_BLOCK ? args->rank : peer), peer,
               STEP_NONE);
  }
}

static void
misuse_the_builder(Sched *sched, const CollArgs *args)
{
  const Buf input = sched_input(args), output = sched_output(args);
  sched_copy(sched, input, output, STEP_NONE);
  if (flaw == PEER_OUT_OF_RANGE)
    sched_send(sched, input, args->size, STEP_NONE);
  if (flaw == RANGE_OUTSIDE_BUFFER)
    sched_recv(sched, sched_slice(output, 4, output.length), 1, STEP_NONE);
  if (flaw == UNKNOWN_STEP)
    sched_send(sched, input, 1, 7);
  if (flaw == WRITTEN_INPUT)
    sched_recv(sched, input, 1, STEP_NONE);
  if (flaw == SPLIT_ELEMENT)
    sched_reduce(sched, sched_slice(input, 0, 2), sched_slice(output, 0, 2),
                 sched_slice(output, 0, 2), 0);
}

/* The flaw that is found, or "proved". It lasts until the next call. */
static const char *
verdict_on(Collective collective, CollAlgorithm algorithm, int ranks)
{
  static char text[1024];
  Settings settings;
  settings_init(&settings);
  g_autoptr(GError) error = NULL;
  VerifyOutcome outcome;
  if (verify_algorithm(&(VerifyRequest){collective, &algorithm, ranks, &settings, NULL}, &outcome,
                       &error))
    return outcome.proved > 0 ? "proved" : outcome.lacking;
  ASSERT_INT(error->code, ERROR_FAILED);
  g_strlcpy(text, error->message, sizeof text);
  return text;
}

static const char *
verdict(Collective collective, void (*build)(Sched *, const CollArgs *), Flaw with)
{
  flaw = with;
  return verdict_on(collective, (CollAlgorithm){"mine", .build = build}, 4);
}

static const char *
allreduce_with(Flaw with)
{
  return verdict(COLL_ALLREDUCE, doubling_allreduce, with);
}

static void
the_same_algorithms_without_a_flaw_are_proved(void)
{
  CU_ASSERT_STRING_EQUAL(allreduce_with(NO_FLAW), "proved");
  CU_ASSERT_STRING_EQUAL(verdict(COLL_ALLTOALLV, direct_alltoall, NO_FLAW), "proved");
  CU_ASSERT_STRING_EQUAL(verdict(COLL_BARRIER, doubling_allreduce, NO_FLAW), "proved");
}

static void
a_wrong_peer_is_caught(void)
{
  ASSERT_CONTAINS(allreduce_with(WRONG_PEER),
                  "iallreduce's mine: rank 0, step 1 (send output block "
                  "0 to rank 3) has no matching receive at rank 3");
}

static void
a_missing_dependency_is_caught(void)
{
  ASSERT_CONTAINS(allreduce_with(MISSING_DEPENDENCY),
                  "rank 0, step 3 (reduce into output block 0) conflicts with step 1 (send output "
                  "block 0 to rank 1) on output block 0");
}

static void
a_doubled_contribution_is_caught(void)
{
  ASSERT_CONTAINS(allreduce_with(DOUBLED_CONTRIBUTION),
                  "holds rank 3's contribution twice, since rank 2's step 4");
}

static void
a_swapped_order_is_caught_unless_the_op_must_commute(void)
{
  ASSERT_CONTAINS(allreduce_with(SWAPPED_ORDER), "has rank 3's contribution before rank 2's");
  const CollAlgorithm declared = {"mine", .build = doubling_allreduce, .needs = NEEDS_COMMUTATIVE};
  CU_ASSERT_STRING_EQUAL(verdict_on(COLL_ALLREDUCE, declared, 4), "proved");
}

static void
relying_on_buffered_sends_is_caught(void)
{
  ASSERT_CONTAINS(allreduce_with(SEND_BEFORE_RECEIVE), "deadlocks when sends are synchronous");
}

static void
missing_and_misplaced_data_is_caught(void)
{
  ASSERT_CONTAINS(allreduce_with(ROUND_LEFT_OUT), "lacks rank 2's contribution");
  ASSERT_CONTAINS(allreduce_with(SHORT_RECEIVE), "which has 4");
  ASSERT_CONTAINS(allreduce_with(SHIFTED_OPERAND), "combines elements that do not correspond");
  ASSERT_CONTAINS(verdict(COLL_ALLTOALL, direct_alltoall, WRONG_BLOCK),
                  "rank 0, output block 1, written by step 2 (recv output block 1 from rank 1), "
                  "comes from input block 1, not 0");
  ASSERT_CONTAINS(verdict(COLL_BARRIER, doubling_allreduce, ROUND_LEFT_OUT),
                  "may leave before rank 2 has entered");
}

static void
undeclared_restrictions_are_caught(void)
{
  CollAlgorithm swing = allreduce_swing_latency;
  swing.needs = NEEDS_COMMUTATIVE;
  ASSERT_CONTAINS(verdict_on(COLL_ALLREDUCE, swing, 8), "may round differently");

  flaw = NO_FLAW;
  const CollAlgorithm direct = {"mine", .build = direct_alltoall, .works_in_place = true};
  ASSERT_CONTAINS(verdict_on(COLL_ALLTOALL, direct, 2), "in place]");
  ASSERT_CONTAINS(verdict_on(COLL_ALLGATHER, allgather_recursive_doubling, 6), "power-of-two");
}

static void
the_builder_names_its_misuse(void)
{
  static const char *const messages[] = {
      [PEER_OUT_OF_RANGE] = "rank 0, step 1 has peer 4, but the ranks are 0 to 3",
      [RANGE_OUTSIDE_BUFFER] = "step 1 uses 124 bytes at offset 4 of the output, which has 124",
      [UNKNOWN_STEP] = "step 1 waits for step 7, which has not been added",
      [WRITTEN_INPUT] = "step 1 writes to the input",
      [SPLIT_ELEMENT] = "step 1 reduces 2 bytes, which is no whole number of 4-byte elements",
  };
  for (Flaw each = PEER_OUT_OF_RANGE; each <= SPLIT_ELEMENT; each++)
    ASSERT_CONTAINS(verdict(COLL_ALLREDUCE, misuse_the_builder, each), messages[each]);
}

/* A shipped algorithm that is misled about the call. */
static void
presumptuous(Sched *sched, const CollArgs *args)
{
  CollArgs assumed = *args;
  if (flaw == ASSUMES_INTS)
    assumed.element = 4;
  if (flaw == ASSUMES_WORDS)
    assumed.bytes -= args->bytes % 4;
  if (flaw == ASSUMES_SYMMETRY)
    assumed.send_offsets = args->recv_offsets;
  (args->collective == COLL_ALLREDUCE ? allreduce_rabenseifner
   : args->collective == COLL_BCAST   ? bcast_binomial
                                      : alltoall_linear)
      .build(sched, &assumed);
}

static void
neighbor_exchange(Sched *sched, const CollArgs *args)
{
  const Neighbors *neighbors = &args->neighbors;
  for (int turn = 0; turn < neighbors->source_count; turn++) {
    const int i = neighbors->cartesian || flaw == ASSUMES_GRID ? turn ^ 1 : turn;
    if (i < neighbors->source_count && (neighbors->sources[i] >= 0 || flaw == ASSUMES_PERIODS))
      sched_recv(sched, sched_output_block(args, i), neighbors->sources[i], STEP_NONE);
    else if (flaw == FILLS_EDGES)
      sched_copy(sched, sched_input_block(args, i), sched_output_block(args, i), STEP_NONE);
  }
  for (int i = 0; i < neighbors->destination_count; i++)
    if (neighbors->destinations[i] >= 0)
      sched_send(sched, sched_input_block(args, i), neighbors->destinations[i], STEP_NONE);
}

static void
what_only_some_programs_would_meet_is_caught(void)
{
  ASSERT_CONTAINS(verdict(COLL_ALLREDUCE, presumptuous, ASSUMES_INTS), "in elements of");
  ASSERT_CONTAINS(verdict(COLL_BCAST, presumptuous, ASSUMES_WORDS), "31 bytes");
  ASSERT_CONTAINS(verdict(COLL_ALLTOALLV, presumptuous, ASSUMES_SYMMETRY), "one way than back");
  ASSERT_CONTAINS(verdict(COLL_NEIGHBOR_ALLTOALL, neighbor_exchange, ASSUMES_PERIODS),
                  "MPI_PROC_NULL");
  ASSERT_CONTAINS(verdict(COLL_NEIGHBOR_ALLTOALL, neighbor_exchange, FILLS_EDGES),
                  "must not be written");
  ASSERT_CONTAINS(verdict(COLL_NEIGHBOR_ALLTOALL, neighbor_exchange, ASSUMES_GRID),
                  "directed graph");
}

TEST_MAIN(TEST(what_only_some_programs_would_meet_is_caught),
          TEST(the_same_algorithms_without_a_flaw_are_proved), TEST(a_wrong_peer_is_caught),
          TEST(a_missing_dependency_is_caught), TEST(a_doubled_contribution_is_caught),
          TEST(a_swapped_order_is_caught_unless_the_op_must_commute),
          TEST(relying_on_buffered_sends_is_caught), TEST(missing_and_misplaced_data_is_caught),
          TEST(undeclared_restrictions_are_caught), TEST(the_builder_names_its_misuse))
