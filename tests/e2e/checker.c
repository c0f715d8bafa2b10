#include "tests/support/command.h"
#include "tests/support/suite.h"

#define STAR "simulate --platform star:8 --output - --rma message,rdma "
#define RANDOM_PROGRAMS 24

typedef struct {
  char *path;
  GStrv lines;
  int ranks;
  char rule[32];
} Case;

static void
for_each_case(const char *folder, void (*check)(const Case *))
{
  g_autofree char *path = g_build_filename(SOURCE_DIR, "tests", "cases", folder, NULL);
  g_autoptr(GDir) files = g_dir_open(path, 0, NULL);

  for (const char *name; (name = g_dir_read_name(files)) != NULL;) {
    g_autofree char *file = g_build_filename(path, name, NULL);
    g_autofree char *text = NULL;
    CU_ASSERT_FATAL(g_file_get_contents(file, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autofree char *quoted = g_shell_quote(file);
    Case one = {.path = quoted, .lines = lines};
    CU_ASSERT_FATAL(sscanf(text, "/* ranks: %d; expect: %31s", &one.ranks, one.rule) == 2);
    check(&one);
  }
}

static JsonArray *
diagnostics_of(Command *command, guint run)
{
  return json_object_get_array_member(command_result(command, run), "diagnostics");
}

static gboolean
is_at_marked_line(JsonObject *diagnostic, const Case *one)
{
  JsonObject *site =
      json_array_get_object_element(json_object_get_array_member(diagnostic, "sites"), 0);
  const gint64 line = json_object_get_int_member(site, "line");

  return line > 0 && strstr(one->lines[line - 1], "<--") != NULL;
}

/* Every run's first diagnostic has the rule; with a case, it stands at a marked line too. */
static void
expect_rule(Command *command, const char *what, const char *rule, const Case *one)
{
  gboolean found = command->status == 3;

  for (guint run = 0; found && run < json_array_get_length(command_runs(command)); run++) {
    JsonArray *diagnostics = diagnostics_of(command, run);
    JsonObject *first = json_array_get_length(diagnostics) > 0
                            ? json_array_get_object_element(diagnostics, 0)
                            : NULL;
    found = first != NULL && g_str_equal(json_object_get_string_member(first, "rule"), rule) &&
            (one == NULL || is_at_marked_line(first, one));
  }
  if (!found)
    g_printerr("\n%s should give %s (exit %d):\n%s", what, rule, command->status, command->err);
  CU_ASSERT(found);
}

static void
expect_clean(const Command *command, const char *what)
{
  if (command->status != 0)
    g_printerr("\n%s should be clean:\n%s", what, command->err);
  ASSERT_INT(command->status, 0);
}

static void
check_erroneous(const Case *one)
{
  g_autoptr(Command) command = command_run(STAR "--scenario %s -n %d", one->path, one->ranks);
  expect_rule(command, one->path, one->rule, one);
}

static void
erroneous_cases_get_their_rule_at_a_marked_line(void)
{
  for_each_case("erroneous", check_erroneous);
}

static void
check_valid(const Case *one)
{
  g_autoptr(Command) command =
      command_run(STAR "--scenario %s -n %d --seed 1,2,3", one->path, one->ranks);
  expect_clean(command, one->path);
}

static void
valid_cases_get_no_finding_under_any_seed(void)
{
  for_each_case("valid", check_valid);
}

static void
build_program(const char *name)
{
  g_autoptr(Command) command = command_run(
      "simulate-cc --check-memory \"$SOURCE/tests/programs/checker/%s.c\" -o %s", name, name);
  expect_clean(command, name);
}

typedef struct {
  const char *name, *rule;
  const char *options, *says; /* may be NULL; what the wrong form's finding says */
} Pair;

static void
check_pairs(const char *program, const Pair *pairs, gsize count)
{
  build_program(program);
  for (const Pair *pair = pairs; pair < pairs + count; pair++) {
    g_autofree char *run =
        g_strdup_printf(STAR "--scenario ./%s -n 3 --ranks-per-node 3 --check memory %s", program,
                        pair->options != NULL ? pair->options : "");
    g_autoptr(Command) right = command_run("%s --seed 1,2 -- %s right", run, pair->name);
    g_autoptr(Command) wrong = command_run("%s -- %s wrong", run, pair->name);
    expect_clean(right, pair->name);
    expect_rule(wrong, pair->name, pair->rule, NULL);
    if (pair->says != NULL)
      ASSERT_CONTAINS(wrong->err, pair->says);
  }
}

static void
one_detail_decides_the_verdict(void)
{
  static const Pair pairs[] = {
      {"flush_local_then_message", "rma-race"},
      {"complete_then_message", "rma-race"},
      {"interleaved_columns", "rma-race"},
      {"memcpy_from_window", "rma-race"},
      {"send_from_window", "rma-race"},
      {"polled_counter", "rma-race"},
      {"shared_memory", "rma-race"},
      {"request_completes_locally", "rma-race"},
      {"separate_other_bytes", "rma-race", "--set rma.model=separate"},
      {"separate_needs_sync", "rma-race", "--set rma.model=separate"},
      {"no_store", "rma-assert"},
      {"no_precede", "rma-assert"},
      {"no_check_start", "rma-assert"},
      {"no_check_lock", "rma-assert"},
      {"same_size", "rma-assert"},
      {"lock_while_posted", "rma-sync"},
      {"misaligned_accumulates", "accumulate-ops"},
      {"overlapping_collectives", "buffer-in-use"},
      {"gatherv_counts", "collective-mismatch"},
      {"same_bytes_other_type", "collective-mismatch"},
      {"missing_member", "collective-mismatch"},
      {"lock_order", "deadlock", "--set spin.limit=100000", "cycle, 0 -> 1 -> "},
      {"spinning", "deadlock", "--set spin.limit=100000", "cycle, 0 -> 1 -> "},
  };

  check_pairs("pairs", pairs, G_N_ELEMENTS(pairs));
}

static void
every_use_of_a_buffer_is_seen(void)
{
  static const Pair pairs[] = {
      {"packed", "buffer-in-use", .says = "gives MPI_Pack bytes 0..3 of the receive buffer"},
      {"unpacked", "buffer-in-use", .says = "gives MPI_Unpack bytes 12..15 of the send buffer"},
      {"reduced_locally", "rma-race"},
      {"printed", "buffer-in-use"},
      {"freed", "buffer-in-use"},
      {"freed_by_mpi", "buffer-in-use"},
      {"boundary_block", "buffer-in-use"},
      {"send_overlaps_receive", "argument"},
      {"blocks_overlap", "argument"},
      {"origin_is_result", "argument"},
      {"in_place_on_one_rank", "collective-mismatch"},
      {"other_type_at_target", "argument"},
      {"short_put", "rma-race"},
  };

  check_pairs("buffer_pairs", pairs, G_N_ELEMENTS(pairs));
}

static void
epochs_are_judged_by_order_and_not_by_timing(void)
{
  static const Pair pairs[] = {
      {"lock_long_after_wait", "rma-sync"},
      {"post_long_after_unlock", "rma-sync"},
      {"no_check_after_two_readers", "rma-assert"},
      {"lock_in_fence_epoch", "rma-sync"},
      {"finalize_in_epoch", "rma-sync"},
      {"detach_in_epoch", "rma-race", .says = "detaches them"},
      {"empty_reduction", "rma-race"},
      {"store_after_remote_get", "rma-race", "--set rma.model=separate"},
      {"polling_by_fetch", "deadlock", "--set spin.limit=10000", "a loop that polls"},
      {"counted_reads", "deadlock", "--set spin.limit=10000"},
  };

  check_pairs("epoch_pairs", pairs, G_N_ELEMENTS(pairs));
}

static void
random_programs_are_flagged_exactly_when_a_synchronisation_is_missing(void)
{
  static const char *const locks[] = {"piggyback", "request", "atomic", "mcs"};

  build_program("random_handovers");
  for (int seed = 1; seed <= RANDOM_PROGRAMS; seed++) {
    g_autofree char *run = g_strdup_printf(
        STAR "--scenario ./random_handovers --check memory -n %d --seed %d --set rma.lock=%s -- %d",
        3 + seed % 4, seed, locks[seed / 4 % 4], seed);
    g_autoptr(Command) legal = command_run("%s -1", run);
    g_autoptr(Command) broken = command_run("%s %d", run, seed % 12);
    expect_clean(legal, run);
    expect_rule(broken, run, "rma-race", NULL);
  }
}

static void
a_repeated_finding_is_printed_once_with_a_count(void)
{
  g_autoptr(Command) command =
      command_run("simulate --platform star:8 --output - --scenario "
                  "\"$SOURCE/tests/cases/erroneous/iallreduce_send_overwritten.c\"");

  ASSERT_INT(json_array_get_length(diagnostics_of(command, 0)), 1);
  ASSERT_CONTAINS(command->err, "found 8 times");
}

static void
checking_changes_no_time(void)
{
  const char *run = "simulate --platform star:4 --output - --scenario "
                    "\"$SOURCE/tests/cases/valid/lock_counter.c\" --check";
  g_autoptr(Command) on = command_run("%s memory", run);
  g_autoptr(Command) off = command_run("%s off", run);

  ASSERT_NEAR(json_object_get_double_member(command_result(on, 0), "time"),
              json_object_get_double_member(command_result(off, 0), "time"), 0);
}

TEST_MAIN(TEST(erroneous_cases_get_their_rule_at_a_marked_line),
          TEST(valid_cases_get_no_finding_under_any_seed), TEST(one_detail_decides_the_verdict),
          TEST(every_use_of_a_buffer_is_seen), TEST(epochs_are_judged_by_order_and_not_by_timing),
          TEST(random_programs_are_flagged_exactly_when_a_synchronisation_is_missing),
          TEST(a_repeated_finding_is_printed_once_with_a_count), TEST(checking_changes_no_time))
