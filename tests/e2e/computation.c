/* The time that a program's own code takes. */
#include "tests/e2e/must_succeed.h"

#define PROGRAMS "\"$SOURCE\"/tests/programs/running/"
#define SIMULATE "simulate --platform star:4 --set host.poll=0 --output - --scenario "
#define ADDITIONS SIMULATE PROGRAMS "additions.c "

static void
assert_model(Command *run, guint index, const char *model)
{
  JsonObject *result = command_result(run, index);
  CU_ASSERT_STRING_EQUAL(json_object_get_string_member(result, "compute_model"), model);
  ASSERT_INT(json_object_get_boolean_member(result, "deterministic"),
             !g_str_equal(model, "measured"));
}

static void
counted_time_is_in_proportion_to_the_work(void)
{
  g_autoptr(Command) run = command_run(ADDITIONS "-n 1,4 --set host.speed=1,2 -- add 100000");
  double times[2][2]; /* by ranks, by speed */

  for (guint i = 0; i < 4; i++) {
    JsonObject *result = command_result(run, i);
    JsonObject *settings = json_object_get_object_member(result, "settings");
    times[json_object_get_int_member(result, "ranks") > 1]
         [json_object_get_double_member(settings, "host.speed") > 1] = command_time(run, i);
    assert_model(run, i, "counted");
  }
  /* An unoptimised step takes a few cycles. */
  ASSERT_NEAR(times[0][0] / 100000, 2.5e-9, 2e-9);
  ASSERT_NEAR(times[1][0] / times[0][0], 4, 0.01);
  ASSERT_NEAR(times[0][0] / times[0][1], 2, 0.001);
}

static void
checking_changes_no_counted_time(void)
{
  g_autoptr(Command) checked = command_run(ADDITIONS "-n 2 --check memory -- add 1000");
  g_autoptr(Command) unchecked = command_run(ADDITIONS "-n 2 --check off -- add 1000");
  ASSERT_NEAR(command_time(checked, 0), command_time(unchecked, 0), 0);
}

static void
library_functions_are_counted(void)
{
  g_autoptr(Command) copies = command_run(ADDITIONS "-n 1 -- copy 10");
  g_autoptr(Command) sines = command_run(ADDITIONS "-n 1 -- sine 10000");
  ASSERT_NEAR(command_time(copies, 0), 10 * (1 << 20) / 12.5e9, 1e-6);
  ASSERT_NEAR(command_time(sines, 0) / 10000, 12.5e-9, 2.5e-9);
}

static void
the_model_follows_the_program(void)
{
  MUST_SUCCEED("simulate-cc -O2 " PROGRAMS "additions.c -o plain && "
               "simulate-cc -O2 --count-work " PROGRAMS "additions.c -o counted");
  g_autoptr(Command) declares = command_run(SIMULATE PROGRAMS "clocks.c -n 2");
  g_autoptr(Command) counted = command_run(SIMULATE "./counted -n 2 --seed 1 -- add 10");
  g_autoptr(Command) plain = command_run(SIMULATE "./plain -n 2 -- add 10");
  g_autoptr(Command) seeded = command_run(SIMULATE "./plain -n 2 --seed 1 -- add 10");
  g_autoptr(Command) refused = command_run(SIMULATE "./plain --set compute=counted -- add 10");

  assert_model(declares, 0, "declared");
  assert_model(counted, 0, "counted");
  assert_model(plain, 0, "measured");
  assert_model(seeded, 0, "declared");
  ASSERT_CONTAINS(seeded->err, "takes no time");
  ASSERT_INT(refused->status, 2);
  ASSERT_CONTAINS(refused->err, "simulate-cc --count-work");
}

static void
the_summary_names_the_model_and_unoptimised_code(void)
{
  g_autoptr(Command) source =
      command_run("simulate --platform star:1 --scenario " PROGRAMS "additions.c -- add 1");
  g_autoptr(Command) built = command_run("simulate-cc -O0 -O2 " PROGRAMS "additions.c -o fast && "
                                         "simulate --platform star:1 --scenario ./fast -- add 1");
  ASSERT_CONTAINS(source->err, "Computation is counted");
  ASSERT_CONTAINS(source->err, "not optimised");
  ASSERT_CONTAINS(built->err, "Computation is measured");
  CU_ASSERT_PTR_NULL(strstr(built->err, "not optimised"));
}

static void
measured_time_is_the_cpu_time(void)
{
  g_autoptr(Command) declared = command_run(SIMULATE PROGRAMS "work.c --set compute=declared");
  g_autoptr(Command) measured =
      command_run(SIMULATE PROGRAMS "work.c --set compute=measured --set host.speed=2");
  ASSERT_NEAR(command_time(declared, 0), 0, 0);
  /* The ranks compute side by side, though we run them in turn. */
  ASSERT_NEAR(command_time(measured, 0), 0.0145, 0.005);
}

TEST_MAIN(TEST(counted_time_is_in_proportion_to_the_work), TEST(checking_changes_no_counted_time),
          TEST(library_functions_are_counted), TEST(the_model_follows_the_program),
          TEST(the_summary_names_the_model_and_unoptimised_code),
          TEST(measured_time_is_the_cpu_time))
