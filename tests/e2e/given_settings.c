/* A setting that the user gives takes effect, is refused, or gets a note. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define BCAST "simulate --scenario ibcast --algorithm binomial --size 64KiB --output - "

static const char *
setting_of(Command *command, const char *name)
{
  return json_object_get_string_member(
      json_object_get_object_member(command_result(command, 0), "settings"), name);
}

static void
one_that_cannot_affect_the_run_is_named_in_a_note_and_in_the_result(void)
{
  static const char *const cases[][2] = {
      {"--platform torus:2x2", "link.taper=2"},
      {"--platform dragonfly:2x2x2", "link.taper=2"},
      {"--platform star:4", "link.ties=split"},
      {"--platform star:4", "thread.wakeup=5us"},
      {"--platform star:4", "nic.step=5us"},
      {"--platform star:4 --set nic.dma=0", "nic.inline=0"},
      {"--platform star:4", "host.cache=1KiB"},
      {"--platform star:4 --network loggops", "host.copy=1GB/s"},
      {"--platform star:4", "node.latency=5us"},
      {"--platform star:4", "seed.jitter=5us"},
      {"--platform star:4", "rma.lock=mcs"},
      {"--platform star:4", "workload.hold=5us"},
      {"--platform star:4", "coll.window=2"},
      {"--platform star:4 --network flow", "link.chunk=1KiB"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) plain = command_run(BCAST "--progress polling %s", cases[i][0]);
    g_autoptr(Command) given =
        command_run(BCAST "--progress polling %s --set %s", cases[i][0], cases[i][1]);
    g_autofree char *name = g_strndup(cases[i][1], strcspn(cases[i][1], "="));
    JsonArray *warnings = json_object_get_array_member(command_result(given, 0), "warnings");
    ASSERT_CONTAINS(given->err, name);
    ASSERT_NEAR(command_time(given, 0), command_time(plain, 0), 0);
    CU_ASSERT_FATAL(json_array_get_length(warnings) == 1);
    ASSERT_CONTAINS(
        json_object_get_string_member(json_array_get_object_element(warnings, 0), "message"), name);
  }
}

static void
one_that_affects_some_run_gets_no_note(void)
{
  g_autoptr(Command) command = command_run(
      BCAST "--platform fattree:2x2 --set thread.wakeup=5us --set link.taper=2 --set nic.step=1us"
            " --set coll.segment=4KiB");

  ASSERT_INT(command->status, 0);
  CU_ASSERT_STRING_EQUAL(command->err, "");
}

/* 8,000 bytes take 8 us at 1 GB/s. */
static void
one_that_a_program_reads_under_loggops_gets_no_note(void)
{
  scratch_write("sum.c", "#include <mpi.h>\nstatic double a[1000], b[1000];\n"
                         "int main(int argc, char **argv) {\n  MPI_Init(&argc, &argv);\n"
                         "  MPI_Reduce_local(a, b, 1000, MPI_DOUBLE, MPI_SUM);\n"
                         "  return MPI_Finalize();\n}\n");
  g_autoptr(Command) command =
      command_run("simulate --network loggops -n 1 --scenario sum.c --output -"
                  " --set compute=declared --set host.reduce=1GB/s");

  ASSERT_NEAR(command_time(command, 0), 8e-6, 1e-12);
  CU_ASSERT(strstr(command->err, "host.reduce") == NULL);
}

static char *
kinds_of_warning(Command *command, guint run)
{
  JsonArray *warnings = json_object_get_array_member(command_result(command, run), "warnings");
  GString *kinds = g_string_new(NULL);

  for (guint i = 0; i < json_array_get_length(warnings); i++)
    g_string_append_printf(
        kinds, "%s;",
        json_object_get_string_member(json_array_get_object_element(warnings, i), "kind"));
  return g_string_free(kinds, FALSE);
}

static void
notes_on_options_lists_and_tuning_files_reach_the_results(void)
{
  scratch_write("gaps.json", "{\"collective=bcast\": {\"comm_type=intra\":"
                             " {\"algorithm=MPIR_Bcast_intra_binomial\": {}}}}");
  g_autoptr(Command) command = command_run(
      "simulate --platform star:4 --scenario ibarrier --algorithm auto --progress polling"
      " --size 8 --set coll.select=mpich,gaps.json --compute 1,2us --output -");
  g_autofree char *by_default = kinds_of_warning(command, 0);
  g_autofree char *by_file = kinds_of_warning(command, 2);

  ASSERT_CONTAINS(by_default, "unit;no-effect;");
  CU_ASSERT(strstr(by_default, "tuning-file") == NULL);
  ASSERT_CONTAINS(by_file, "unit;no-effect;tuning-file;");
}

static void
a_platform_property_loses_only_to_a_named_preset(void)
{
  const char *line =
      "simulate --platform lab.xml --scenario lock-contention --progress polling --output -";

  scratch_write("lab.xml",
                "<platform version='4.1'><cluster id='lab' prefix='n' suffix='' radical='0-3' "
                "speed='1Gf' bw='100Gbps' lat='200ns'><prop id='rma.lock' "
                "value='mcs'/></cluster></platform>");
  g_autoptr(Command) unnamed = command_run("%s", line);
  g_autoptr(Command) named = command_run("%s --rma message", line);
  g_autoptr(Command) replay = command_run(
      "%s --output -", json_object_get_string_member(command_result(unnamed, 0), "command"));

  CU_ASSERT_STRING_EQUAL(setting_of(unnamed, "rma.lock"), "mcs");
  CU_ASSERT_STRING_EQUAL(setting_of(named, "rma.lock"), "piggyback");
  CU_ASSERT_STRING_EQUAL(setting_of(replay, "rma.lock"), "mcs");
}

static void
ambiguous_quantities_are_refused_with_the_clear_spellings(void)
{
  static const char *const cases[][3] = {
      {"--size 16KB", "16KiB", "16kB"},
      {"--size 1Mb", "1MiB", "1MB"},
      {"--size 8:1K", "1KiB", "1kB"},
      {"--set p2p.eager=2m", "2MiB", "2MB"},
      {"--set loggops.L=2500", "2500ns", "seconds"},
      {"--set loggops.G=0.5", "0.5ns", "seconds"},
      {"--set host.overhead=1", "1us", "seconds"},
  };
  g_autoptr(Command) clear = command_run(
      BCAST "--platform star:2 --size 1kB,1kib,1MB --set host.overhead=2e-7 --set nic.gap=0");

  ASSERT_INT(clear->status, 0);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command = command_run(BCAST "--platform star:2 %s", cases[i][0]);
    ASSERT_INT(command->status, 2);
    ASSERT_CONTAINS(command->err, cases[i][1]);
    ASSERT_CONTAINS(command->err, cases[i][2]);
  }
}

TEST_MAIN(TEST(one_that_cannot_affect_the_run_is_named_in_a_note_and_in_the_result),
          TEST(one_that_affects_some_run_gets_no_note),
          TEST(one_that_a_program_reads_under_loggops_gets_no_note),
          TEST(notes_on_options_lists_and_tuning_files_reach_the_results),
          TEST(a_platform_property_loses_only_to_a_named_preset),
          TEST(ambiguous_quantities_are_refused_with_the_clear_spellings))
