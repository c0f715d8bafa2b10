/* Options, their defaults and errors, the table, and the small commands. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define ALLTOALL "simulate --platform star:8 --scenario ialltoall "
#define ONE_ALLTOALL ALLTOALL "--size 1000 --progress polling --algorithm pairwise "

static JsonObject *
settings_of(Command *command, guint index)
{
  return json_object_get_object_member(command_result(command, index), "settings");
}

static void
the_table_has_units_a_heading_and_the_winner(void)
{
  g_autoptr(Command) command = command_run(
      ALLTOALL IDEAL_COSTS "--size 1000 --progress polling --algorithm pairwise,linear,bruck");

  ASSERT_INT(command->status, 0);
  CU_ASSERT(g_regex_match_simple("^(simulate: note: .* has no effect .*\n)*$", command->err, 0, 0));
  ASSERT_CONTAINS(command->out, "ialltoall on star:8: network fifo, 8 ranks, size 1000B");
  CU_ASSERT(g_regex_match_simple("pairwise +21 us +56 .* 14.3%\nlinear +9 us +\\* +56 .*\n"
                                 "bruck +18 us +24 ",
                                 command->out, 0, 0));
}

/* With one rank on each host there is no hierarchy, and a window of 32 does not bind 4 ranks. */
static void
equal_schedules_share_a_row_and_the_winner_is_named(void)
{
  g_autoptr(Command) command =
      command_run("simulate --platform star:4 --scenario ialltoall --size 8 --progress polling"
                  " --algorithm pairwise,scattered,sliding-window");
  g_autoptr(Command) next = command_run("%s", strstr(command->out, "  simulate "));

  CU_ASSERT(g_regex_match_simple("\nscattered .* sliding-window\n\n", command->out, 0, 0));
  ASSERT_CONTAINS(command->out, "Fastest: scattered at 8 B.\n");
  ASSERT_INT(next->status, 0);
  ASSERT_CONTAINS(next->out, "Critical path");
}

static void
progress_models_stand_side_by_side(void)
{
  g_autoptr(Command) command =
      command_run(ALLTOALL IDEAL_COSTS
                  "--size 1000,2000 --progress polling,offload --algorithm pairwise,linear");

  CU_ASSERT(g_regex_match_simple("messages +polling +overlap +offload +overlap\n"
                                 "1000 B +pairwise +56 +21 us +14.3% +21 us +100.0%\n"
                                 "1000 B +linear +56 +9 us +\\* .* 9 us +\\* +100.0%\n\n"
                                 "2000 B +pairwise +56 +28 us ",
                                 command->out, 0, 0));
}

static void
bad_options_get_one_line_and_status_2(void)
{
  static const char *const cases[][2] = {
      {"", "no --scenario"},
      {"--scenario ialltoall", "no --platform"},
      {"--scenario ialltoall --network loggops", "-n"},
      {"lsit", "did you mean 'list'"},
      {"list algoritms", "did you mean 'algorithms'"},
      {"--platform star:8 --scenario ialtoall", "did you mean 'ialltoall'"},
      {"--platform star:8 --scenario missing.c", "missing.c"},
      {"--platfrom star:8", "did you mean '--platform'"},
      {"--platform --scenario ialltoall", "--platform needs a value"},
      {"$A --algorithm pairwize", "did you mean 'pairwise'"},
      {"$A --algorithm ibcast=binomial", "calls ialltoall, not ibcast"},
      {"$A --progress ofload", "did you mean 'offload'"},
      {"$A --set host.overhed=0", "did you mean 'host.overhead'"},
      {"$A --set host.copy=0", "host.copy"},
      {"$A --set nic.gap", "NAME=VALUE"},
      {"$A -n 0", "--ranks"},
      {"$A -n 9", "9 ranks"},
      {"$A --size -8", "--size"},
      {"$A --size 99999999999999999999", "--size"},
      {"$A --size 1,024", "a comma parts two values"},
      {"$A --compute nan", "--compute"},
      {"$A --jobs 0", "--jobs"},
      {"$A --shard 2/2", "--shard"},
      {"$A --seed 1 --explore 2", "not both"},
      {"$A --seed 1..1000 --polls 1..1000", "at most 100000"},
      {"$A --output results.txt", ".json or .csv"},
      {"$A --output nowhere/results.json", "cannot write 'nowhere/results.json'"},
      {"$A --links nowhere/links.csv", "cannot write 'nowhere/links-"},
      {"$A --size 1000GiB", "--no-data"},
      {"--platform star:9999 --scenario accumulate-ordering --no-data --set "
       "workload.iterations=1000000",
       "would need about"},
      {"$A --algorithm ring --plot a.svg --timeline a.svg", "written twice"},
      {"$A stray", "unexpected argument 'stray'"},
      {"$A -- 1", "not a program"},
      {"--platform star:8 --scenario ibcast --root 8", "no rank 8"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command =
        command_run("A='--platform star:8 --scenario ialltoall'; simulate %s", cases[i][0]);
    ASSERT_INT(command->status, 2);
    ASSERT_CONTAINS(command->err, cases[i][1]);
    ASSERT_INT(strcspn(command->err, "\n") + 1, strlen(command->err));
    CU_ASSERT_STRING_EQUAL(command->out, "");
  }
}

static void
axes_that_cannot_matter_are_left_out(void)
{
  g_autoptr(Command) defaults = command_run(ALLTOALL "--algorithm linear --output -");
  g_autoptr(Command) barrier =
      command_run("simulate --platform star:4 --scenario ibarrier --algorithm auto --size 8,16 "
                  "--rma message,rdma --set rma.lock=mcs,atomic --progress thread --output -");

  ASSERT_INT(json_array_get_length(command_runs(defaults)), 3 * 3);
  ASSERT_INT(json_array_get_length(command_runs(barrier)), 1);
  CU_ASSERT(json_object_get_null_member(command_result(barrier, 0), "rma"));
  ASSERT_CONTAINS(barrier->err, "--size has no effect on ibarrier");
  CU_ASSERT_STRING_NOT_EQUAL(json_object_get_string_member(command_result(barrier, 0), "algorithm"),
                             "auto");
}

static void
each_source_of_settings_wins_over_the_one_before(void)
{
  scratch_write("props.xml", "<platform version='4.1'><cluster id='c' prefix='n' suffix='' "
                             "radical='0-1' speed='1Gf' bw='1GBps' lat='1us'>"
                             "<prop id='nic.gap' value='1ns'/><prop id='nic.step' value='1ns'/>"
                             "<prop id='rma.transfer' value='message'/></cluster></platform>");
  scratch_write("site.ini", "nic.step = 2ns\nnic.atomic = 2ns\nrma.lock = mcs\n");
  g_autoptr(Command) command =
      command_run("simulate --platform props.xml --scenario fence --size 8 --progress polling "
                  "--set nic.atomic=3ns --settings site.ini --rma rdma --output -");
  JsonObject *settings = settings_of(command, 0);

  ASSERT_NEAR(json_object_get_double_member(settings, "nic.gap"), 1e-9, 0);
  ASSERT_NEAR(json_object_get_double_member(settings, "nic.step"), 2e-9, 0);
  ASSERT_NEAR(json_object_get_double_member(settings, "nic.atomic"), 3e-9, 0);
  CU_ASSERT_STRING_EQUAL(json_object_get_string_member(settings, "rma.transfer"), "rdma");
  CU_ASSERT_STRING_EQUAL(json_object_get_string_member(settings, "rma.lock"), "mcs");
}

static void
link_settings_reach_shapes_and_are_noted_elsewhere(void)
{
  g_autoptr(Command) command =
      command_run(ONE_ALLTOALL IDEAL_COSTS "-n 8 --platform star:8,fattree.xml "
                                           "--set link.latency=1us,2us --output -");

  ASSERT_INT(json_array_get_length(command_runs(command)), 3);
  /* Seven exchanges, each over two links and with 1 us of transfer. */
  ASSERT_NEAR(json_object_get_double_member(command_result(command, 0), "time"), 21e-6, 1e-12);
  ASSERT_NEAR(json_object_get_double_member(command_result(command, 1), "time"), 35e-6, 1e-12);
  CU_ASSERT(json_object_get_null_member(settings_of(command, 2), "link.latency"));
  ASSERT_CONTAINS(command->err, "link.latency has no effect on fattree.xml");
}

static void
a_restricted_algorithm_is_left_out_or_refused(void)
{
  const char *line = "simulate --scenario iallreduce --size 64 --progress polling --platform";
  g_autoptr(Command) star = command_run("%s star:4", line);
  g_autoptr(Command) torus = command_run("%s torus:2x2", line);
  g_autoptr(Command) named = command_run("%s star:4 --algorithm all,torus-bucket", line);

  ASSERT_INT(star->status, 0);
  ASSERT_CONTAINS(star->err, "left out 1 run of torus-bucket, which needs");
  CU_ASSERT_PTR_NULL(strstr(star->out, "torus-bucket"));
  ASSERT_CONTAINS(torus->out, "torus-bucket");
  ASSERT_INT(named->status, 2);
  ASSERT_CONTAINS(named->err, "needs ranks that fill a box of a torus");
}

static void
explain_gives_rounds_and_the_lower_bound(void)
{
  g_autoptr(Command) command = command_run(ONE_ALLTOALL IDEAL_COSTS "--explain --output -");
  JsonObject *schedule = json_object_get_object_member(command_result(command, 0), "schedule");
  JsonObject *bound = json_object_get_object_member(command_result(command, 0), "lower_bound");

  ASSERT_INT(json_object_get_int_member(schedule, "rounds"), 7);
  ASSERT_NEAR(json_object_get_double_member(bound, "latency"), 2e-6, 1e-12);
  ASSERT_NEAR(json_object_get_double_member(bound, "bandwidth"), 7e-6, 1e-12);
  ASSERT_CONTAINS(command->err, "lower bound");
}

static void
links_and_schedules_get_a_file_per_run(void)
{
  g_autoptr(Command) command =
      command_run(ONE_ALLTOALL IDEAL_COSTS "-n 2,8 --links load.csv --schedule steps.goal");
  g_autofree char *links = scratch_read("load-n8.csv");
  g_autofree char *goal = scratch_read("steps-n2.goal");

  ASSERT_INT(command->status, 0);
  CU_ASSERT_FATAL(links != NULL && goal != NULL);
  ASSERT_CONTAINS(links, "link,class,bandwidth,latency,bytes,busy,utilization\n");
  ASSERT_CONTAINS(links, ",host,1000000000,1e-06,7000,7e-06,0.333333");
  ASSERT_CONTAINS(goal, "num_ranks 2");
}

static void
the_small_commands_answer(void)
{
  static const char *const cases[][2] = {
      {"--help", "--ranks-per-node LIST"},
      {"merge -h", "Usage: simulate merge"},
      {"--version", "Fencepost"},
      {"list", "lock-contention"},
      {"list algorithms", "pairwise"},
      {"list platforms", "fattree.xml"},
      {"list settings", "host.overhead"},
      {"list rules", "rma-race"},
      {"platform torus:4x4", "hosts     16\nlinks     32\n"},
      {"platform torus:4x4 --output t.xml && simulate platform t.xml", "diameter  4\n"},
      {"verify --scenario iallgather --algorithm ring -n 1..5,8", "on 1-5, 8 ranks"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command = command_run("simulate %s", cases[i][0]);
    ASSERT_INT(command->status, 0);
    ASSERT_CONTAINS(command->out, cases[i][1]);
  }
}

static void
a_users_algorithm_is_verified_and_raced(void)
{
  scratch_write("mine.c",
                "#include <fencepost/schedule.h>\n"
                "static void flat(Sched *s, const CollArgs *a) {\n"
                "  if (a->rank != a->root) sched_recv(s, sched_output(a), a->root, STEP_NONE);\n"
                "  else for (int r = 0; r < a->size; r++)\n"
                "    if (r != a->root) sched_send(s, sched_output(a), r, STEP_NONE);\n"
                "}\n"
                "static void idle(Sched *s, const CollArgs *a) {}\n"
                "const CollAlgorithm fencepost_algorithms[] = {\n"
                "  {\"mine\", \"ibcast\", 0, flat}, {\"idle\", \"ibcast\", 0, idle}, {0}};\n");
  g_autoptr(Command) verify = command_run("simulate verify --algorithm mine.c -n 1..4");
  g_autoptr(Command) race =
      command_run("simulate --platform star:4 --scenario ibcast --size 8 --root 2 "
                  "--progress polling --algorithm binomial,mine.c --output -");

  ASSERT_INT(verify->status, 1);
  ASSERT_CONTAINS(verify->out, "ibcast mine");
  ASSERT_CONTAINS(verify->err, "FAILED: ibcast's idle");
  ASSERT_INT(race->status, 1);
  CU_ASSERT_TRUE(json_object_get_boolean_member(command_result(race, 1), "verified"));
  ASSERT_CONTAINS(json_object_get_string_member(command_result(race, 1), "command"), "mine.c:mine");
  CU_ASSERT_FALSE(json_object_get_boolean_member(command_result(race, 2), "verified"));
}

static void
a_users_algorithm_that_crashes_is_reported(void)
{
  scratch_write("fatal.c", "#include <fencepost/schedule.h>\n#include <stdlib.h>\n"
                           "static void build(Sched *s, const CollArgs *a) { abort(); }\n"
                           "const CollAlgorithm fencepost_algorithms[] = {\n"
                           "  {\"fatal\", \"ibcast\", 0, build}, {0}};\n");
  g_autoptr(Command) command =
      command_run("simulate --platform star:4 --scenario ibcast --algorithm fatal.c");

  ASSERT_INT(command->status, 1);
  ASSERT_CONTAINS(command->err, "fatal.c crashed while building its schedule");
}

static void
a_bare_number_among_times_is_pointed_out(void)
{
  g_autoptr(Command) mixed = command_run(ONE_ALLTOALL "--set host.overhead=1,5us");
  g_autoptr(Command) plain = command_run(ONE_ALLTOALL "--set host.overhead=0,5us --size 8,1KiB");

  ASSERT_CONTAINS(mixed->err,
                  "in the list '1,5us', a number with no unit of its own is in seconds");
  CU_ASSERT_STRING_EQUAL(plain->err, "");
}

static void
an_output_may_not_replace_an_input(void)
{
  static const char *const lines[] = {
      ONE_ALLTOALL "--placement mine.csv --output ./mine.csv",
      ONE_ALLTOALL "--placement mine.csv --links mine.csv",
      "simulate compare --measurements mine.csv --output mine.csv",
  };

  scratch_write("mine.csv", "0\n1\n");
  for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
    g_autoptr(Command) command = command_run("%s || cat mine.csv", lines[i]);
    ASSERT_CONTAINS(command->err, "it is also an input");
    CU_ASSERT_STRING_EQUAL(command->out, "0\n1\n");
  }
}

TEST_MAIN(TEST(an_output_may_not_replace_an_input), TEST(a_bare_number_among_times_is_pointed_out),
          TEST(a_users_algorithm_that_crashes_is_reported),
          TEST(the_table_has_units_a_heading_and_the_winner),
          TEST(progress_models_stand_side_by_side),
          TEST(equal_schedules_share_a_row_and_the_winner_is_named),
          TEST(bad_options_get_one_line_and_status_2), TEST(axes_that_cannot_matter_are_left_out),
          TEST(each_source_of_settings_wins_over_the_one_before),
          TEST(link_settings_reach_shapes_and_are_noted_elsewhere),
          TEST(a_restricted_algorithm_is_left_out_or_refused),
          TEST(explain_gives_rounds_and_the_lower_bound),
          TEST(links_and_schedules_get_a_file_per_run), TEST(the_small_commands_answer),
          TEST(a_users_algorithm_is_verified_and_raced))
