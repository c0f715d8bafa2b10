/* Profiles, lower bounds and exports, on 8 ranks with 8,000 bytes. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/analysis/export.h"
#include "sim/nbc_schedules/analysis/lower_bound.h"
#include "sim/nbc_schedules/analysis/profile.h"
#include "sim/nbc_schedules/catalogue.h"
#include "sim/nbc_schedules/sample_call.h"
#include "sim/nbc_schedules/topology.h"
#include "tests/support/suite.h"

static Settings settings;

/* Lasts until the next call. */
static const CallSource *
call_of(Collective collective, const Layout *layout)
{
  static SampleCall *sample;
  static CollArgs shape;
  static CallSource call;
  sample_call_free(sample);
  topology_release(shape.topology);

  settings_init(&settings);
  shape = coll_args_init(collective, 0, 8, &settings);
  shape.bytes = 8000;
  shape.topology = topology_acquire(layout, 8, NULL);
  sample = sample_call_new(&shape);
  call = sample_call_source(sample);
  return &call;
}

static void
profiles_have_the_textbook_rounds_and_bytes(void)
{
  static const struct {
    Collective collective;
    const CollAlgorithm *algorithm;
    int rounds, sent, copied, reduced; /* bytes at the rank with the most */
  } cases[] = {
      {COLL_ALLREDUCE, &allreduce_recursive_doubling, 3, 24000, 0, 24000},
      {COLL_ALLREDUCE, &allreduce_ring, 14, 14000, 0, 7000},
      {COLL_ALLREDUCE, &allreduce_rabenseifner, 6, 14000, 0, 7000},
      {COLL_ALLREDUCE, &allreduce_swing, 6, 14000, 0, 7000},
      {COLL_BCAST, &bcast_binomial, 3, 24000, 0, 0},
      {COLL_BCAST, &bcast_chain, 7, 8000, 0, 0},
      {COLL_ALLGATHER, &allgather_recursive_doubling, 3, 56000, 8000, 0},
      {COLL_ALLTOALL, &alltoall_linear, 1, 56000, 8000, 0},
      {COLL_ALLTOALL, &alltoall_pairwise, 7, 56000, 8000, 0},
      {COLL_ALLTOALL, &alltoall_bruck, 3, 96000, 64000 + 2 * 96000, 0},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    CollectiveProfile profile = {0};
    CU_ASSERT(
        collective_profile(cases[i].algorithm, call_of(cases[i].collective, NULL), &profile, NULL));
    ASSERT_INT(profile.rounds, cases[i].rounds);
    ASSERT_INT(profile.bytes_sent.most, cases[i].sent);
    ASSERT_INT(profile.bytes_copied.most, cases[i].copied);
    ASSERT_INT(profile.bytes_reduced.most, cases[i].reduced);
  }
}

static Time
latency_along_a_line(gconstpointer unused G_GNUC_UNUSED, int from, int to)
{
  return ABS(from - to) * TIME_US;
}

static double
a_byte_a_nanosecond(G_GNUC_UNUSED gconstpointer data, G_GNUC_UNUSED int rank,
                    G_GNUC_UNUSED Direction direction)
{
  return 1e9;
}

static LowerBound
bound_of(Collective collective, const Layout *layout)
{
  const CallSource *call = call_of(collective, layout);
  const NetworkLimits network = {call_source_args(call, 0).topology, latency_along_a_line,
                                 a_byte_a_nanosecond, NULL, FALSE};
  return collective_lower_bound(call, &network);
}

static void
bounds_count_what_must_cross_between_hosts(void)
{
  static const int host_of_rank[] = {0, 0, 0, 0, 1, 1, 1, 1};
  const Layout layout = {2, .host_of_rank = host_of_rank};

  ASSERT_INT(bound_of(COLL_ALLGATHER, &layout).bandwidth, 4 * 8 * TIME_US);
  ASSERT_INT(bound_of(COLL_ALLTOALL, &layout).bandwidth, 16 * 8 * TIME_US);
  ASSERT_INT(bound_of(COLL_BARRIER, NULL).bound, 7 * TIME_US);
  ASSERT_INT(bound_of(COLL_BCAST, NULL).bound, 8 * TIME_US);
  ASSERT_INT(bound_of(COLL_ALLREDUCE, NULL).bound, 14 * TIME_US);
  ASSERT_INT(bound_of(COLL_GATHER, NULL).bound, 56 * TIME_US);
  ASSERT_INT(bound_of(COLL_NEIGHBOR_ALLTOALL, NULL).bandwidth, 4 * 8 * TIME_US);
}

static Time
eight_bytes_a_nanosecond(const Step *step, G_GNUC_UNUSED gconstpointer data)
{
  return (Time) step->bytes * TIME_NS / 8;
}

static void
exports_have_steps_dependencies_and_messages(void)
{
  const CallSource *call = call_of(COLL_ALLREDUCE, NULL);
  g_autofree char *goal = schedule_export_goal(&allreduce_recursive_doubling, call,
                                               (StepTimer){eight_bytes_a_nanosecond, NULL}, NULL);
  ASSERT_CONTAINS(goal, "num_ranks 8\n\nrank 0 {\nl0: recv 8000b from 1 tag 0\n"
                        "l1: send 8000b to 1 tag 0\nl2: calc 1000\n");
  ASSERT_CONTAINS(goal, "l2 requires l0\nl2 requires l1\nl3 requires l2\n");

  g_autofree char *dot = schedule_export_dot(&allreduce_recursive_doubling, call, NULL);
  ASSERT_CONTAINS(dot, "r0_1 -> r0_2;");
  ASSERT_CONTAINS(dot, "r0_1 -> r1_0;");
}

TEST_MAIN(TEST(profiles_have_the_textbook_rounds_and_bytes),
          TEST(bounds_count_what_must_cross_between_hosts),
          TEST(exports_have_steps_dependencies_and_messages))
