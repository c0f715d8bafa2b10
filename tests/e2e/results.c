/* Result files: what they hold, that old ones keep working, and that none is lost. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

/* Written by version 0.1.0, and never to be changed. */
#define STORED "\"$SOURCE/tests/fixtures/results-format-1.json\""
/* The changelog's step for the times of that version. */
#define DEFAULTS_OF_0_1_0 "--set nic.dma=0 --set host.collective=0"
#define ONE_RUN                                                                                    \
  "simulate --platform star:8 --scenario ialltoall --size 1000 --algorithm pairwise "              \
  "--progress polling " IDEAL_COSTS

static void
assert_has_members(JsonObject *actual, JsonObject *expected)
{
  g_autoptr(GList) names = json_object_get_members(expected);

  for (const GList *name = names; name != NULL; name = name->next) {
    JsonNode *old = json_object_get_member(expected, name->data);
    JsonNode *now = json_object_get_member(actual, name->data);
    ASSERT_CONTAINS(now != NULL ? name->data : "no such member", name->data);
    if (now != NULL && JSON_NODE_HOLDS_OBJECT(old))
      assert_has_members(json_node_get_object(now), json_node_get_object(old));
  }
}

static void
a_stored_file_is_read_and_its_runs_repeat(void)
{
  g_autoptr(Command) same = command_run("simulate merge " STORED " --output - | cmp - " STORED);
  g_autoptr(Command) stored = command_run("cat " STORED);
  JsonObject *then = command_result(stored, 0);
  g_autoptr(Command) repeated = command_run("%s --output - " DEFAULTS_OF_0_1_0,
                                            json_object_get_string_member(then, "command"));
  JsonObject *now = command_result(repeated, 0);

  ASSERT_INT(same->status, 0);
  assert_has_members(now, then);
  ASSERT_NEAR(json_object_get_double_member(now, "time"), 21e-6, 0);
  ASSERT_NEAR(json_object_get_double_member(then, "time"), 21e-6, 0);
}

static void
a_runs_command_repeats_it_exactly(void)
{
  scratch_write("site.ini", "[host]\noverhead = 333ns\n");
  g_autoptr(Command) sweep = command_run(
      "simulate --platform torus:3x2 --scenario ireduce --size 8,1500 --root 1,4 --algorithm auto "
      "--progress thread --ranks-per-node 2 --placement random --seed 5 --compute 1.5us --polls 2 "
      "--settings site.ini --set link.bandwidth=3GB/s,7Gbps --no-data --explain --output -");
  JsonObject *last = command_result(sweep, 7);
  g_autoptr(Command) alone =
      command_run("%s --output -", json_object_get_string_member(last, "command"));
  g_autofree char *before = json_to_string(json_array_get_element(command_runs(sweep), 7), FALSE);
  g_autofree char *after = json_to_string(json_array_get_element(command_runs(alone), 0), FALSE);

  CU_ASSERT_STRING_EQUAL(before, after);
}

static void
csv_has_the_same_fields_flattened(void)
{
  g_autoptr(Command) command = command_run(
      ONE_RUN "--output r.csv && " ONE_RUN "--output r.json && "
              "simulate merge r.json --output converted.csv && cmp r.csv converted.csv");
  g_autofree char *csv = scratch_read("r.csv");

  ASSERT_INT(command->status, 0);
  ASSERT_CONTAINS(csv, "scenario,platform,ranks,bytes,algorithm,progress,rma,network,seed,time,"
                       "messages,wire_bytes,verified,link_bytes.host,");
  ASSERT_CONTAINS(csv, ",settings.host.overhead,");
  ASSERT_CONTAINS(csv, "\nialltoall,star:8,8,1000,pairwise,polling,,fifo,,2.1e-05,56,56000,true,");
}

static void
findings_are_recorded_with_their_lines(void)
{
  g_autoptr(Command) command =
      command_run("simulate --platform star:2 --output - "
                  "--scenario \"$SOURCE/tests/cases/erroneous/put_without_epoch.c\"");
  JsonArray *diagnostics = json_object_get_array_member(command_result(command, 0), "diagnostics");

  ASSERT_INT(command->status, 3);
  CU_ASSERT_FATAL(json_array_get_length(diagnostics) > 0);
  JsonObject *first = json_array_get_object_element(diagnostics, 0);
  JsonObject *site = json_array_get_object_element(json_object_get_array_member(first, "sites"), 0);
  g_autofree char *place =
      g_strdup_printf("%s:%d: error: ", json_object_get_string_member(site, "file"),
                      (int) json_object_get_int_member(site, "line"));
  CU_ASSERT_STRING_EQUAL(json_object_get_string_member(first, "rule"), "rma-sync");
  ASSERT_CONTAINS(command->err, place);
}

static void
bad_result_files_are_named_and_cost_no_output(void)
{
  static const char *const cases[][2] = {
      {": >bad.json", "bad.json:1: the file is empty"},
      {"head -n 9 " STORED " >bad.json", "bad.json:9: the file is cut short"},
      {"cat " STORED " " STORED " >bad.json", "more text follows"},
      {"printf '{\\n\"runs\": [1,,]}' >bad.json", "bad.json:2:"},
      {"echo '[]' >bad.json", "not a JSON object"},
      {"echo '{}' >bad.json", "not a result file"},
      {"echo '{\"format\": 2, \"runs\": []}' >bad.json", "its format is 2"},
      {"echo '{\"format\": 1, \"runs\": [3]}' >bad.json", "run 1 is not an object"},
      {"sed 's/\"time\": /&-/' " STORED " >bad.json", "run 1 needs a \"time\""},
      {"yes '{\"a\":' | head -n 99999 >bad.json", "nested more than"},
      {"rm bad.json; mkdir bad.json", "folder"},
  };

  scratch_write("kept.json", "precious");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command =
        command_run("%s; simulate merge " STORED " bad.json --output kept.json", cases[i][0]);
    g_autofree char *kept = scratch_read("kept.json");
    ASSERT_INT(command->status, 2);
    ASSERT_CONTAINS(command->err, cases[i][1]);
    CU_ASSERT_STRING_EQUAL(kept, "precious");
  }
}

static void
a_file_saved_on_windows_reads_the_same(void)
{
  g_autoptr(Command) command =
      command_run("{ printf '\\357\\273\\277'; sed 's/$/\\r/' " STORED "; } >saved.json && "
                  "simulate merge saved.json --output - | cmp - " STORED);

  ASSERT_INT(command->status, 0);
}

static void
replacing_a_file_keeps_its_links_and_its_mode(void)
{
  g_autoptr(Command) command =
      command_run("umask 22 && mkdir out && echo old >out/real.json && chmod 600 out/real.json && "
                  "ln -s real.json out/link.json && " ONE_RUN "--output out/link.json >table && "
                  "grep -c format out/real.json && stat -c '%%a %%n' out/*");

  CU_ASSERT_STRING_EQUAL(command->out, "1\n777 out/link.json\n600 out/real.json\n");
}

TEST_MAIN(TEST(a_stored_file_is_read_and_its_runs_repeat), TEST(a_runs_command_repeats_it_exactly),
          TEST(csv_has_the_same_fields_flattened), TEST(findings_are_recorded_with_their_lines),
          TEST(bad_result_files_are_named_and_cost_no_output),
          TEST(a_file_saved_on_windows_reads_the_same),
          TEST(replacing_a_file_keeps_its_links_and_its_mode))
