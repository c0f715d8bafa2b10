/* Many runs: jobs, shards, seeds, and what survives a failure. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define SWEEP "simulate --platform star:4,torus:2x2 --scenario ialltoall --size 8,1KiB "
#define PROGRAM "simulate --platform star:4 --scenario \"$SOURCE/tests/programs/sweep_subject.c\" "

static gint64
status_of(Command *command, guint index)
{
  return json_object_get_int_member(command_result(command, index), "status");
}

static void
output_does_not_depend_on_the_jobs(void)
{
  g_autoptr(Command) one = command_run(SWEEP "--jobs 1 --output r.json && cat r.json");
  g_autoptr(Command) many = command_run(SWEEP "--jobs 7 --output r.json && cat r.json");

  ASSERT_INT(one->status, 0);
  CU_ASSERT_STRING_EQUAL(one->out, many->out);
  CU_ASSERT_STRING_EQUAL(one->err, many->err);
}

static void
each_run_of_a_program_has_its_output_together(void)
{
  g_autoptr(Command) command = command_run(PROGRAM "-n 4,1,2 --jobs 3 | cut -c6 | tr -d '\\n'");

  CU_ASSERT_STRING_EQUAL(command->out, "4444122");
  ASSERT_CONTAINS(command->err, "== 1 rank ==\n");
}

static void
algorithms_of_a_program_combine_and_multiply(void)
{
  g_autoptr(Command) command = command_run(
      PROGRAM
      "--algorithm iallreduce=ring,ibcast=binomial,iallreduce=recursive-doubling --output -");

  ASSERT_INT(json_array_get_length(command_runs(command)), 2);
  CU_ASSERT_STRING_EQUAL(json_object_get_string_member(command_result(command, 1), "algorithm"),
                         "ibcast=binomial,iallreduce=recursive-doubling");
  /* Each of 4 ranks sends in each of 2 rounds. */
  ASSERT_INT(json_object_get_int_member(command_result(command, 1), "messages"), 8);
  ASSERT_CONTAINS(command->err, "3 of 4\n");
}

static void
shards_under_gnu_parallel_merge_into_the_whole(void)
{
  g_autoptr(Command) command = command_run(
      "HOME=$PWD parallel " SWEEP "--progress thread --jobs 1 --shard {}/3 --output part-{}.json"
      " ::: 0 1 2 && " SWEEP "--progress thread --output whole.json &&"
      " simulate merge part-2.json part-0.json --output some.json &&"
      " simulate merge part-1.json some.json part-0.json --output all.json &&"
      " cmp whole.json all.json");

  ASSERT_INT(command->status, 0);
  ASSERT_CONTAINS(command->err, "these files hold only");
}

static void
a_crash_costs_no_other_run(void)
{
  g_autoptr(Command) command = command_run(PROGRAM "-n 2..4 --output - -- crash 3");

  ASSERT_INT(command->status, 1);
  ASSERT_INT(status_of(command, 0), 0);
  ASSERT_INT(status_of(command, 1), 1);
  ASSERT_INT(status_of(command, 2), 0);
  CU_ASSERT(json_object_get_null_member(command_result(command, 1), "time"));
  ASSERT_CONTAINS(command->err, "== 3 ranks ==\nsimulate: the run was killed by signal 9");
  ASSERT_CONTAINS(command->err, "1 of 3 runs failed");
}

static void
a_repeated_shard_replaces_its_killed_run(void)
{
  g_autoptr(Command) command =
      command_run(PROGRAM "-n 2,3 --shard 1/2 --output good.json >table &&"
                          " sed 's/\"time\": [^,]*/\"time\": null/; s/\"status\": 0/\"status\": "
                          "1/' good.json >killed.json &&"
                          " ! cmp good.json killed.json &&"
                          " simulate merge good.json killed.json --output - | cmp - good.json &&"
                          " simulate merge killed.json good.json --output - | cmp - good.json");

  ASSERT_INT(command->status, 0);
}

/* Sends the signals while the third run hangs. */
static Command *
interrupt(const char *wrapper, const char *signals)
{
  return command_run("rm -f hanging; %s " PROGRAM "-n 1..4 --jobs 1 --output - -- hang 3 &"
                     " while kill -0 $! && [ ! -e hanging ]; do sleep 0.02; done;"
                     " for signal in %s; do kill -$signal $!; done; wait $!",
                     wrapper, signals);
}

static void
a_hangup_keeps_the_finished_runs_and_nohup_goes_on(void)
{
  g_autoptr(Command) hung_up = interrupt("env --default-signal=HUP", "HUP");
  g_autoptr(Command) immune = interrupt("nohup", "HUP TERM");

  ASSERT_INT(hung_up->status, 128 + SIGHUP);
  ASSERT_INT(json_array_get_length(command_runs(hung_up)), 2);
  ASSERT_INT(immune->status, 128 + SIGTERM);
}

static void
ctrl_c_keeps_the_finished_runs(void)
{
  g_autoptr(Command) command = interrupt("", "INT");

  ASSERT_INT(command->status, 130);
  ASSERT_INT(json_array_get_length(command_runs(command)), 2);
  ASSERT_CONTAINS(command->err, "MPI_Allreduce");
  ASSERT_CONTAINS(command->err, "interrupted, with 2 of 4 runs finished");
}

static void
explore_stops_at_a_failure_that_its_command_replays(void)
{
  g_autoptr(Command) clean = command_run(PROGRAM "--explore 3");
  g_autoptr(Command) failing = command_run(PROGRAM "-n 2..4 --explore 3 --output - -- fail 3");

  ASSERT_INT(clean->status, 0);
  ASSERT_CONTAINS(clean->err, "no failure with seeds 1 to 3");
  ASSERT_INT(failing->status, 1);
  ASSERT_INT(json_array_get_length(command_runs(failing)), 3 + 1);

  const char *line = json_object_get_string_member(command_result(failing, 3), "command");
  g_autoptr(Command) replay = command_run("%s", line);
  ASSERT_CONTAINS(failing->err, line);
  ASSERT_CONTAINS(line, "--seed 1");
  ASSERT_INT(replay->status, 1);
}

static void
seeds_share_a_row_with_their_median(void)
{
  const char *line = "simulate --platform star:4 --scenario ibarrier --algorithm auto "
                     "--progress polling --set noise.skew=50us --seed 1..3";
  g_autoptr(Command) table = command_run("%s", line);
  g_autoptr(Command) runs = command_run("%s --output -", line);
  double times[3];

  for (guint i = 0; i < 3; i++)
    times[i] = 1e6 * json_object_get_double_member(command_result(runs, i), "time");
  const double least = MIN(times[0], MIN(times[1], times[2]));
  const double most = MAX(times[0], MAX(times[1], times[2]));
  g_autofree char *row = g_strdup_printf(
      " 3 +%.4g us +%.4g us +%.4g us ", times[0] + times[1] + times[2] - least - most, least, most);
  CU_ASSERT(least < most);
  CU_ASSERT(g_regex_match_simple(row, table->out, 0, 0));
}

static void
the_estimate_of_memory_counts_the_platform_and_the_trace(void)
{
  /* ASan cannot start in so small an address space. */
#ifndef __SANITIZE_ADDRESS__
  g_autoptr(Command) platform = command_run(
      "ulimit -v 400000; simulate --platform torus:256x128x128 --scenario ibarrier -n 2");
  g_autoptr(Command) trace =
      command_run("ulimit -v 1000000; simulate --platform star:1500 --scenario iallreduce "
                  "--algorithm ring --size 64KiB --no-data --explain");
  g_autoptr(Command) stacks = command_run("ulimit -v 1000000; " PROGRAM "--ranks-per-node 100");

  ASSERT_CONTAINS(stacks->err, "raise `ulimit -v`");
  ASSERT_CONTAINS(platform->err, "most of that is the platform");
  ASSERT_CONTAINS(trace->err, "would need about");
#endif
}

TEST_MAIN(TEST(output_does_not_depend_on_the_jobs),
          TEST(each_run_of_a_program_has_its_output_together),
          TEST(algorithms_of_a_program_combine_and_multiply),
          TEST(shards_under_gnu_parallel_merge_into_the_whole), TEST(a_crash_costs_no_other_run),
          TEST(a_repeated_shard_replaces_its_killed_run),
          TEST(a_hangup_keeps_the_finished_runs_and_nohup_goes_on),
          TEST(the_estimate_of_memory_counts_the_platform_and_the_trace),
          TEST(ctrl_c_keeps_the_finished_runs),
          TEST(explore_stops_at_a_failure_that_its_command_replays),
          TEST(seeds_share_a_row_with_their_median))
