/* --profile and --explain on a program whose waits are planted: each is 1 ms long. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define LATE 1e-3
/* A few latencies. */
#define SLACK 3e-5
#define POLLING                                                                                    \
  "simulate --platform star:4 --profile --output - %s --scenario "                                 \
  "\"$SOURCE\"/tests/programs/running/"

static Command *
run(const char *options, const char *kind)
{
  static gboolean is_built;

  if (!is_built)
    command_free(command_run("simulate-cc -g \"$SOURCE/tests/programs/profile/waits.c\" -o waits"));
  is_built = TRUE;
  return command_run("simulate --platform star:3 --scenario ./waits --output - %s -- %s", options,
                     kind);
}

/* The costliest site of the first of these calls that the profile has. */
static JsonObject *
site_of(Command *command, const char *calls)
{
  JsonArray *sites = json_object_get_array_member(command_result(command, 0), "profile");

  for (guint i = 0; i < json_array_get_length(sites); i++) {
    JsonObject *site = json_array_get_object_element(sites, i);
    if (strstr(calls, json_object_get_string_member(site, "call")) != NULL)
      return site;
  }
  CU_FAIL_FATAL("the profile lacks the call");
  return NULL;
}

static double
number(JsonObject *object, const char *name)
{
  return json_object_get_double_member(object, name);
}

static void
each_wait_has_its_cause_its_rank_and_its_line(void)
{
  static const struct {
    const char *options, *kind, *calls, *cause;
    int waiters, culprit;
    const char *culprit_call;
  } cases[] = {
      {"", "sender", "MPI_Recv", "late_sender", 1, 0, "MPI_Send"},
      {"", "receiver", "MPI_Send", "late_receiver", 1, 1, "MPI_Recv"},
      {"--progress thread", "receiver", "MPI_Send", "late_receiver", 1, 1, "MPI_Recv"},
      {"--network loggops", "receiver", "MPI_Send", "late_receiver", 1, 1, "MPI_Recv"},
      {"", "overlap", "MPI_Send", "no_progress", 1, 1, "MPI_Wait"},
      {"", "collective 1", "MPI_Allreduce", "collective", 2, 2, "MPI_Allreduce"},
      {"--progress offload --algorithm binomial", "collective 1", "MPI_Allreduce", "collective", 2,
       2, "MPI_Allreduce"},
      {"", "fence", "MPI_Win_fence", "fence", 2, 2, "MPI_Win_fence"},
      {"--rma rdma", "fence", "MPI_Win_fence", "fence", 2, 2, "MPI_Win_fence"},
      {"", "post", "MPI_Win_start MPI_Win_complete", "late_post", 1, 1, "MPI_Win_post"},
      {"", "lock", "MPI_Win_lock MPI_Win_flush", "lock_held", 1, 2, "MPI_Win_lock"},
      {"--rma rdma --set rma.lock=mcs", "lock", "MPI_Win_lock MPI_Win_flush", "lock_held", 1, 2,
       "MPI_Win_lock"},
      {"", "busy", "MPI_Win_lock MPI_Win_flush", "no_progress", 1, 0, "MPI_Win_free"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *options = g_strconcat("--profile ", cases[i].options, NULL);
    g_autoptr(Command) command = run(options, cases[i].kind);
    JsonObject *site = site_of(command, cases[i].calls);
    ASSERT_NEAR(number(site, "wait"), cases[i].waiters * LATE, SLACK);
    ASSERT_NEAR(number(json_object_get_object_member(site, "waits"), cases[i].cause),
                cases[i].waiters * LATE, SLACK);
    CU_ASSERT(number(site, "wait") <= number(site, "time"));
    ASSERT_INT(json_object_get_int_member(site, "waited_for"), cases[i].culprit);
    ASSERT_CONTAINS(json_object_get_string_member(
                        json_object_get_object_member(site, "waited_for_site"), "call"),
                    cases[i].culprit_call);
  }
}

static void
a_buffered_send_waits_for_nobody(void)
{
  g_autoptr(Command) command = run("--profile", "eager");

  ASSERT_NEAR(number(site_of(command, "MPI_Send"), "wait"), 0, 0);
  ASSERT_NEAR(number(site_of(command, "MPI_Recv"), "bytes"), 8, 0);
}

static void
overlap_needs_progress(void)
{
  g_autoptr(Command) polling = run("--profile", "overlap");
  g_autoptr(Command) thread = run("--profile --progress thread", "overlap");

  CU_ASSERT(number(site_of(polling, "MPI_Irecv"), "overlap") < 5);
  CU_ASSERT(number(site_of(thread, "MPI_Irecv"), "overlap") > 95);
}

static void
counts_are_exact_and_cost_no_simulated_time(void)
{
  g_autoptr(Command) plain = run("", "collective 5000");
  g_autoptr(Command) command = run("--profile --explain", "collective 5000");
  JsonObject *site = site_of(command, "MPI_Allreduce");
  JsonArray *ranks = json_object_get_array_member(command_result(command, 0), "rank_profile");

  ASSERT_NEAR(number(command_result(command, 0), "time"), number(command_result(plain, 0), "time"),
              0);
  ASSERT_NEAR(number(site, "calls"), 3 * 5000, 0);
  ASSERT_NEAR(number(site, "bytes"), 3 * 5000 * 8, 0);
  ASSERT_NEAR(number(json_array_get_object_element(ranks, 0), "wait"), 5000 * LATE, 5000 * SLACK);
  ASSERT_NEAR(number(json_array_get_object_element(ranks, 2), "wait"), 0, 0);
  ASSERT_CONTAINS(json_object_get_string_member(site, "file"), "waits.c");
  ASSERT_CONTAINS(command->err, "mostly because rank 2 was late to MPI_Allreduce at waits.c:");
  CU_ASSERT(strstr(command->err, "Costliest waits") < strstr(command->err, "Critical path"));
}

static Command *
run_traffic(const char *kind)
{
  return command_run(
      "simulate --platform star:2 --scenario \"$SOURCE/tests/programs/profile/traffic.c\" "
      "--profile --output - -- %s",
      kind);
}

static void
messages_count_however_long_they_lie_unreceived(void)
{
  g_autoptr(Command) command = run_traffic("backlog");

  ASSERT_NEAR(number(site_of(command, "MPI_Recv"), "bytes"), 10000 * 4, 0);
}

/* 1 MB at the default 1 GB/s, after 0.1 ms of latency, is 1.1 ms. The first 0.55 ms are hidden. */
static void
a_file_access_has_its_bytes_and_its_overlap(void)
{
  g_autoptr(Command) command = run_traffic("file");
  JsonObject *site = site_of(command, "MPI_File_iwrite_at");

  ASSERT_NEAR(number(site, "bytes"), 1e6, 0);
  ASSERT_NEAR(number(site, "overlap"), 50, 0.01);
}

static void
flushing_a_buffer_waits_for_a_late_receiver(void)
{
  g_autoptr(Command) command = run_traffic("flush");
  JsonObject *waits = json_object_get_object_member(site_of(command, "MPI_Buffer_flush"), "waits");

  ASSERT_NEAR(number(waits, "late_receiver"), LATE, 1e-4);
}

static void
assert_same_totals(JsonObject *site, JsonObject *expected)
{
  static const char *const members[] = {"line", "calls", "time", "wait"};

  for (gsize i = 0; i < G_N_ELEMENTS(members); i++)
    ASSERT_NEAR(json_object_get_double_member_with_default(site, members[i], -1),
                json_object_get_double_member_with_default(expected, members[i], -1), 1e-12);
  /* In percent. It is not exact for a rank that polls, of which only the latest call is kept. */
  ASSERT_NEAR(json_object_get_double_member_with_default(site, "overlap", -1),
              json_object_get_double_member_with_default(expected, "overlap", -1), 0.01);
}

/* Under --explain every poll is made in full. */
static void
polls_that_are_skipped_count_like_those_that_are_made(void)
{
  static const char *const programs[] = {"polls.c -- idle 1e-3", "polls.c -- count 1e-3",
                                         "polls.c --progress thread -- idle 1e-3",
                                         "uneven_polls.c --set compute=counted"};

  for (gsize i = 0; i < G_N_ELEMENTS(programs); i++) {
    g_autoptr(Command) quick = command_run(POLLING "%s", "", programs[i]);
    g_autoptr(Command) full = command_run(POLLING "%s", "--explain", programs[i]);
    JsonArray *sites = json_object_get_array_member(command_result(quick, 0), "profile");
    JsonArray *expected = json_object_get_array_member(command_result(full, 0), "profile");

    CU_ASSERT_FATAL(json_array_get_length(sites) == json_array_get_length(expected));
    for (guint k = 0; k < json_array_get_length(sites); k++)
      assert_same_totals(json_array_get_object_element(sites, k),
                         json_array_get_object_element(expected, k));
  }
}

/* Three ranks poll for an hour, at 50 ns a poll. */
static void
an_idle_loop_of_an_hour_is_counted_at_once(void)
{
  g_autoptr(Command) command = command_run(POLLING "polls.c -- idle 3600", "");

  ASSERT_NEAR(number(site_of(command, "MPI_Test"), "calls"), 3 * 3600 / 50e-9, 200);
  ASSERT_NEAR(number(site_of(command, "MPI_Test"), "time"), 3 * 3600, SLACK);
}

TEST_MAIN(TEST(each_wait_has_its_cause_its_rank_and_its_line),
          TEST(a_buffered_send_waits_for_nobody), TEST(overlap_needs_progress),
          TEST(counts_are_exact_and_cost_no_simulated_time),
          TEST(messages_count_however_long_they_lie_unreceived),
          TEST(a_file_access_has_its_bytes_and_its_overlap),
          TEST(flushing_a_buffer_waits_for_a_late_receiver),
          TEST(polls_that_are_skipped_count_like_those_that_are_made),
          TEST(an_idle_loop_of_an_hour_is_counted_at_once))
