/* Round trips and message counts of the one-sided protocols against their closed forms, and the
 * epoch state machine. tests/programs/rma/script.c explains the scripts. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#include <mpi.h>
#include <string.h>

/* Two links each way. Payloads of a few words add some nanoseconds. */
#define ROUND_TRIP 4000.0
#define FOUR(word) word word word word
#define SIXTEEN(word) FOUR(FOUR(word))

typedef struct {
  double round_trips; /* of rank 0 */
  gint64 messages;
} Cost;

static Command *
run_script(int ranks, const char *options, const char *script)
{
  static gboolean built;
  if (!built) {
    g_autoptr(Command) build =
        command_run("simulate-cc \"$SOURCE\"/tests/programs/rma/script.c -o script");
    built = build->status == 0;
  }
  return command_run("simulate --platform star:%d --scenario ./script --output -" IDEAL_COSTS
                     "%s -- %s",
                     ranks, options, script);
}

static gint64
messages_of(Command *run)
{
  return json_object_get_int_member(command_result(run, 0), "messages");
}

/* Beyond making and freeing the window: a broadcast and two barriers. `ranks` is a power of two. */
static Cost
cost_of(int ranks, const char *options, const char *script)
{
  g_autoptr(Command) run = run_script(ranks, options, script);
  const gint64 setup = ranks - 1 + 2 * ranks * g_bit_nth_lsf(ranks, -1);
  const char *took = strstr(run->err, "took ");
  ASSERT_INT(run->status, 0);
  CU_ASSERT_PTR_NULL(strstr(run->err, "fails"));
  CU_ASSERT_PTR_NOT_NULL_FATAL(took);
  return (Cost){g_ascii_strtod(took + strlen("took "), NULL) / ROUND_TRIP,
                messages_of(run) - setup};
}

#define ASSERT_COST(options, script, trips, count)                                                 \
  G_STMT_START                                                                                     \
  {                                                                                                \
    const Cost cost = cost_of(2, options, script " /");                                            \
    ASSERT_NEAR(cost.round_trips, trips, 0.05);                                                    \
    ASSERT_INT(cost.messages, count);                                                              \
  }                                                                                                \
  G_STMT_END

#define PIGGYBACK "--set rma.lock=piggyback"
#define REQUEST "--set rma.lock=request"
#define ATOMIC "--rma rdma"
#define MCS "--rma rdma --set rma.lock=mcs"

static void
the_lazy_lock_rides_on_an_operation(void)
{
  ASSERT_COST(PIGGYBACK, "lock put unlock", 1, 2);
  ASSERT_COST(PIGGYBACK, "lock get unlock", 1, 2);
  ASSERT_COST(PIGGYBACK, "lock add unlock", 1, 2);
  ASSERT_COST(PIGGYBACK, "lock put flush unlock", 1, 3);
  ASSERT_COST(PIGGYBACK, "lock put put put put put unlock", 2, 5 + 2);
  ASSERT_COST(PIGGYBACK, "lock unlock", 0, 0);
  ASSERT_COST(PIGGYBACK " --rma rdma", "lock put unlock", 1, 2);
  ASSERT_COST(PIGGYBACK " --set rma.piggyback_size=4", "lock put unlock", 2, 4);
}

static void
the_early_request_takes_two_round_trips(void)
{
  ASSERT_COST(REQUEST, "lock put unlock", 2, 5);
  ASSERT_COST(REQUEST, "lock_shared put put put unlock", 2, 3 + 4);
  ASSERT_COST(REQUEST, "lock pause time put unlock", 1, 5);
  ASSERT_COST(REQUEST " --rma rdma", "lock put unlock", 2, 5);
}

/* Rank 0 has the global word, so it reaches that without the network. */
static void
atomic_locks_take_two_or_three(void)
{
  const Cost from_afar = cost_of(2, ATOMIC " --set node.latency=2us", "lock put unlock /");
  ASSERT_NEAR(from_afar.round_trips, 3, 0.05);
  ASSERT_INT(from_afar.messages, 8);
  ASSERT_COST(ATOMIC, "lock_shared put unlock", 2, 5);
  ASSERT_COST(ATOMIC " --set node.latency=2us", "lock_all unlock_all", 1, 3);
}

static void
an_mcs_lock_takes_one_round_trip_each_way(void)
{
  ASSERT_COST(MCS " --set node.latency=2us", "lock put unlock", 3, 3 + 2 + 2 + 2);
  ASSERT_COST(MCS, "lock_shared put unlock", 4, 2 + 2 + 2 + 2 + 2);
}

static void
nocheck_saves_the_lock(void)
{
  ASSERT_COST("--rma message", "lock_nocheck put unlock", 1, 3);
  ASSERT_COST("--rma rdma", "lock_nocheck put unlock", 1, 2);
}

static void
lock_all_reaches_only_the_targets_used(void)
{
  ASSERT_INT(cost_of(16, PIGGYBACK, "lock_all put unlock_all /").messages, 2);
  ASSERT_INT(cost_of(16, REQUEST, "lock_all put unlock_all /").messages, 5);
  ASSERT_INT(cost_of(16, ATOMIC, "lock_all put unlock_all /").messages, 3 + 2);
  ASSERT_INT(cost_of(16, MCS, "lock_all put unlock_all /").messages, 3 + 2);
}

static void
a_flush_takes_one_round_trip(void)
{
  ASSERT_COST("--rma message", "lock_nocheck put flush flush unlock", 1, 3);
  ASSERT_COST("--rma message", "lock_nocheck get flush unlock", 1, 2);
  ASSERT_COST("--rma message", "lock_nocheck " SIXTEEN("add ") "flush unlock", 1, 16 + 2);
  ASSERT_COST("--rma rdma", "lock_nocheck put flush unlock", 1, 2);
  ASSERT_COST("--rma rdma", "lock_nocheck get flush unlock", 1, 2);
  ASSERT_COST("--rma rdma", "lock_nocheck " SIXTEEN("add ") "flush unlock", 1, 2 * 16);
  ASSERT_COST("--rma message", "lock_nocheck " FOUR("put flush_local ") "unlock", 1, 4 + 2);
}

/* Each flush is a poll, as are the unlock and one of the two readings of the clock. */
static void
a_flush_of_the_own_window_is_a_poll_under_any_seed(void)
{
#define SLOW_POLLS "--set host.poll=4us --set host.copy=1GB/s"
  const char *script = "lock_nocheck " SIXTEEN("get flush ") "unlock";

  ASSERT_NEAR(cost_of(1, SLOW_POLLS, script).round_trips, 16 + 1 + 1, 0.05);
  ASSERT_NEAR(cost_of(1, SLOW_POLLS " --seed 1", script).round_trips, 16 + 1 + 1, 0.05);
}

static void
accumulating_under_a_lock_takes_three(void)
{
#define LOCKED "--set rma.accumulate=lock"
  ASSERT_COST(LOCKED, "lock_nocheck add unlock", 3, 7);
  ASSERT_COST(LOCKED, "lock_nocheck replace unlock", 2, 5);
  ASSERT_COST(LOCKED, "lock_nocheck read unlock", 2, 5);
  ASSERT_COST(LOCKED, "lock flush time add unlock", 2, 2 + 4 + 1);
}

static void
same_op_spares_the_lock(void)
{
  ASSERT_COST(LOCKED, "accumulate_ops=same_op lock_nocheck read unlock", 1, 2);
  ASSERT_COST("--rma rdma", "lock_nocheck add_complex unlock", 3, 7);
  ASSERT_COST("--rma rdma", "accumulate_ops=same_op lock_nocheck add_complex unlock", 1, 2);
}

static void
order_that_the_network_lacks_costs_a_round_trip(void)
{
#define UNORDERED_NETWORK "--set rma.ordered_size=0"
  /* Each needs a flush and its answer, and the last carries its flush. */
  ASSERT_COST(UNORDERED_NETWORK, "lock_nocheck " FOUR("add ") "unlock", 4, 4 * 3 - 1);
  ASSERT_COST(UNORDERED_NETWORK " --rma rdma", "lock_nocheck " FOUR("add ") "unlock", 4, 4 * 2);
  ASSERT_COST(UNORDERED_NETWORK, "accumulate_ordering=none lock_nocheck " FOUR("add ") "unlock", 1,
              4 + 2);
  ASSERT_COST(UNORDERED_NETWORK, "accumulate_ordering=raw lock_nocheck read add add read unlock", 2,
              8);
  ASSERT_COST(UNORDERED_NETWORK, "accumulate_ordering=war,rar lock_nocheck add add read unlock", 1,
              6);

  const Cost ordered = cost_of(2, "", "lock_nocheck " FOUR("add_long ") "unlock /");
  const Cost not_ordered =
      cost_of(2, "", "accumulate_ordering=none lock_nocheck " FOUR("add_long ") "unlock /");
  ASSERT_NEAR(ordered.round_trips - not_ordered.round_trips, 3, 0.05);
}

static void
a_write_waits_for_a_read_by_the_nic(void)
{
#define ADD_AND_READ "lock_nocheck " FOUR("add read ") "unlock"
  ASSERT_COST("--rma rdma", ADD_AND_READ, 4, 8 * 2);
  ASSERT_COST("--rma rdma", "accumulate_ordering=war " ADD_AND_READ, 4, 8 * 2);
  ASSERT_COST("--rma rdma", "accumulate_ordering=rar,raw,waw " ADD_AND_READ, 1, 8 * 2);
  ASSERT_COST("--rma rdma", "lock_nocheck " FOUR("add ") FOUR("read ") "unlock", 1, 8 * 2);
  ASSERT_COST("--rma message", ADD_AND_READ, 1, 4 + 4 * 2 + 2);
}

static void
a_busy_target_stalls_only_software_that_polls(void)
{
  const char *script = "lock put add unlock / compute";
  const double millisecond = 1e6 / ROUND_TRIP;
  ASSERT_NEAR(cost_of(2, "--rma message", script).round_trips, millisecond, 3);
  ASSERT_NEAR(cost_of(2, "--rma message --progress thread", script).round_trips, 2, 0.1);
  ASSERT_NEAR(cost_of(2, "--rma message --progress offload", script).round_trips, 2, 0.1);
  ASSERT_NEAR(cost_of(2, ATOMIC, script).round_trips, 2, 0.1);
  ASSERT_NEAR(cost_of(2, MCS, script).round_trips, 3, 0.1);
}

static void
each_fence_assertion_saves_its_messages(void)
{
  enum {
    P = 8,
    COLLECTIVE = P * 3
  };
  const char *counts = "--set rma.fence=counts", *barrier = "--set rma.fence=barrier";
  ASSERT_INT(cost_of(P, counts, "fence put fence").messages, 4 * COLLECTIVE + P);
  ASSERT_INT(cost_of(P, counts, "first_fence put fence").messages, 3 * COLLECTIVE + P);
  ASSERT_INT(cost_of(P, counts, "first_fence put last_fence").messages, 2 * COLLECTIVE + P);
  ASSERT_INT(cost_of(P, counts, "lone_fence").messages, 0);
  ASSERT_INT(cost_of(P, barrier, "first_fence put put last_fence").messages,
             2 * COLLECTIVE + 4 * P);
  ASSERT_INT(cost_of(P, barrier, "lone_fence").messages, 0);
  ASSERT_INT(cost_of(P, "--rma rdma", "fence put fence").messages, 2 * COLLECTIVE + 2 * P);
}

static void
pscw_sends_two_control_messages_per_pair(void)
{
  enum {
    P = 4,
    BARRIER = P * 2
  };
  ASSERT_INT(cost_of(P, "", "post start complete wait").messages, 2 * P);
  /* The put waits for the post, and then carries the completion. */
  ASSERT_INT(cost_of(2, "", "start put complete / pause post wait").messages, 2);
  ASSERT_INT(cost_of(P, "--rma rdma", "post start put complete wait").messages, (2 + 2) * P);
  ASSERT_INT(cost_of(P, "", "post_nocheck barrier start_nocheck put complete wait").messages,
             BARRIER + (1 + 1) * P);
}

/* ---- Illegal calls ---- */

/* The script goes on to its end, so the failure has left the window usable. */
static void
assert_only_failure(const char *script, const char *word, int error_class)
{
  g_autoptr(Command) run = run_script(2, "--check off", script);
  g_autofree char *expected = g_strdup_printf("%s fails with %d\ntook", word, error_class);
  const char *output = run->err;
  while (g_str_has_prefix(output, "simulate: note: "))
    output = strchr(output, '\n') + 1;
  g_autofree char *printed = g_strndup(output, strlen(expected));
  ASSERT_INT(run->status, 0);
  ASSERT_CONTAINS(printed, expected);
}

static void
illegal_transitions_are_refused(void)
{
  static const char *const cases[][2] = {
      {"put /", "put"},
      {"last_fence put", "put"},
      {"fence lock unlock get", "get"},
      {"fence rput", "rput"},
      {"fence flush", "flush"},
      {"fence sync", "sync"},
      {"fence put lock fence", "lock"},
      {"fence put post fence", "post"},
      {"fence put start fence", "start"},
      {"fence put free fence", "free"},
      {"complete /", "complete"},
      {"wait /", "wait"},
      {"test /", "test"},
      {"unlock /", "unlock"},
      {"unlock_all /", "unlock_all"},
      {"start_empty put complete /", "put"},
      {"start_empty lock complete /", "lock"},
      {"start_empty fence complete /", "fence"},
      {"post_empty post wait /", "post"},
      {"post_empty fence wait /", "fence"},
      {"post_empty lock_self wait /", "lock_self"},
      {"post_empty free wait /", "free"},
      {"lock lock_shared unlock /", "lock_shared"},
      {"lock lock_all unlock /", "lock_all"},
      {"lock unlock_all unlock /", "unlock_all"},
      {"lock_self put unlock_self /", "put"},
      {"lock_self flush unlock_self /", "flush"},
      {"lock_self post unlock_self /", "post"},
      {"lock_all lock unlock_all /", "lock"},
      {"lock_all unlock unlock_all /", "unlock"},
      {"lock_all free unlock_all /", "free"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_only_failure(cases[i][0], cases[i][1], MPI_ERR_RMA_SYNC);
}

static void
bad_arguments_have_their_classes(void)
{
  static const struct {
    const char *word;
    int error_class;
  } cases[] = {
      {"put_past_end", MPI_ERR_RMA_RANGE}, {"put_far", MPI_ERR_RMA_RANGE},
      {"put_before", MPI_ERR_DISP},        {"put_to_nobody", MPI_ERR_RANK},
      {"put_too_much", MPI_ERR_TYPE},      {"add_unlike", MPI_ERR_TYPE},
      {"add_nothing", MPI_ERR_OP},         {"swap_real", MPI_ERR_TYPE},
      {"lock_badly", MPI_ERR_LOCKTYPE},    {"fence_nocheck", MPI_ERR_ASSERT},
      {"attach", MPI_ERR_RMA_FLAVOR},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *script = g_strdup_printf("lock %s unlock /", cases[i].word);
    assert_only_failure(script, cases[i].word, cases[i].error_class);
  }
}

static void
a_lock_that_is_never_released_is_a_deadlock(void)
{
  g_autoptr(Command) run =
      run_script(2, "--set rma.lock=piggyback,request,atomic,mcs --set spin.limit=100000",
                 "lock_self barrier barrier unlock_self / barrier lock put unlock barrier");
  ASSERT_INT(run->status, 3);
  for (guint i = 0; i < 4; i++) {
    JsonArray *found = json_object_get_array_member(command_result(run, i), "diagnostics");
    ASSERT_CONTAINS(json_object_get_string_member(json_array_get_object_element(found, 0), "rule"),
                    "deadlock");
  }
}

static void
a_false_no_locks_is_reported_and_the_run_goes_on(void)
{
  g_autoptr(Command) checked = run_script(2, "", "no_locks=true lock put unlock /");
  g_autoptr(Command) unchecked = run_script(2, "--check off", "no_locks=true lock put unlock /");
  ASSERT_CONTAINS(checked->err, "[rma-assert]");
  ASSERT_CONTAINS(checked->err, "took");
  ASSERT_INT(unchecked->status, 0);
}

/* Rank 1 holds the lock until after a barrier that rank 0 enters between its lock and its unlock.
 */
static void
a_lazy_lock_may_block_under_a_seed(void)
{
  const char *script = "barrier lock barrier unlock / lock_self barrier barrier unlock_self";
  g_autoptr(Command) plain = run_script(2, PIGGYBACK, script);
  g_autoptr(Command) seeded = run_script(2, PIGGYBACK " --seed 1..8", script);
  ASSERT_INT(plain->status, 0);
  ASSERT_CONTAINS(seeded->err, "[deadlock]");
}

TEST_MAIN(TEST(a_false_no_locks_is_reported_and_the_run_goes_on),
          TEST(a_lazy_lock_may_block_under_a_seed), TEST(the_lazy_lock_rides_on_an_operation),
          TEST(the_early_request_takes_two_round_trips), TEST(atomic_locks_take_two_or_three),
          TEST(an_mcs_lock_takes_one_round_trip_each_way), TEST(nocheck_saves_the_lock),
          TEST(lock_all_reaches_only_the_targets_used), TEST(a_flush_takes_one_round_trip),
          TEST(a_flush_of_the_own_window_is_a_poll_under_any_seed),
          TEST(accumulating_under_a_lock_takes_three), TEST(same_op_spares_the_lock),
          TEST(order_that_the_network_lacks_costs_a_round_trip),
          TEST(a_write_waits_for_a_read_by_the_nic),
          TEST(a_busy_target_stalls_only_software_that_polls),
          TEST(each_fence_assertion_saves_its_messages),
          TEST(pscw_sends_two_control_messages_per_pair), TEST(illegal_transitions_are_refused),
          TEST(bad_arguments_have_their_classes), TEST(a_lock_that_is_never_released_is_a_deadlock))
