#include "tests/support/command.h"
#include "tests/support/suite.h"

#define STAR "simulate --platform star:8 --output - --rma message,rdma "
#define RANDOM_PROGRAMS 16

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
  CU_ASSERT(strstr(command->err, "--suppress") == NULL);
}

static void
valid_cases_get_no_finding_or_warning_under_any_seed(void)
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
    g_autoptr(Command) right = command_run(
        "%s %s -- %s right", run, strstr(run, "--seed") == NULL ? "--seed 2" : "", pair->name);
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
      {.name = "flush_local_then_message", .rule = "rma-race"},
      {.name = "complete_then_message", .rule = "rma-race"},
      {.name = "interleaved_columns", .rule = "rma-race"},
      {.name = "memcpy_from_window", .rule = "rma-race"},
      {.name = "send_from_window", .rule = "rma-race"},
      {.name = "polled_counter", .rule = "rma-race"},
      {.name = "shared_memory", .rule = "rma-race"},
      {.name = "request_completes_locally", .rule = "rma-race"},
      {.name = "separate_other_bytes", .rule = "rma-race", .options = "--set rma.model=separate"},
      {.name = "separate_needs_sync", .rule = "rma-race", .options = "--set rma.model=separate"},
      {.name = "no_store", .rule = "rma-assert"},
      {.name = "no_precede", .rule = "rma-assert"},
      {.name = "no_check_start", .rule = "rma-assert"},
      {.name = "no_check_lock", .rule = "rma-assert"},
      {.name = "same_size", .rule = "rma-assert"},
      {.name = "lock_while_posted", .rule = "rma-sync"},
      {.name = "misaligned_accumulates", .rule = "accumulate-ops"},
      {.name = "overlapping_collectives", .rule = "buffer-in-use"},
      {.name = "gatherv_counts", .rule = "collective-mismatch"},
      {.name = "same_bytes_other_type", .rule = "collective-mismatch"},
      {.name = "missing_member", .rule = "collective-mismatch"},
      {.name = "lock_order",
       .rule = "deadlock",
       .options = "--set spin.limit=100000",
       .says = "cycle, 0 -> 1 -> "},
      {.name = "spinning",
       .rule = "deadlock",
       .options = "--set spin.limit=100000",
       .says = "cycle, 0 -> 1 -> "},
      {.name = "ring_of_sends", .rule = "deadlock", .options = "--seed 2"},
  };

  check_pairs("pairs", pairs, G_N_ELEMENTS(pairs));
}

static void
every_use_of_a_buffer_is_seen(void)
{
  static const Pair pairs[] = {
      {.name = "packed",
       .rule = "buffer-in-use",
       .says = "gives MPI_Pack bytes 0..3 of the receive buffer"},
      {.name = "unpacked",
       .rule = "buffer-in-use",
       .says = "gives MPI_Unpack bytes 12..15 of the send buffer"},
      {.name = "reduced_locally", .rule = "rma-race"},
      {.name = "printed", .rule = "buffer-in-use"},
      {.name = "freed", .rule = "buffer-in-use"},
      {.name = "freed_result", .rule = "buffer-in-use"},
      {.name = "freed_window", .rule = "rma-race"},
      {.name = "freed_by_mpi", .rule = "buffer-in-use"},
      {.name = "boundary_block", .rule = "buffer-in-use"},
      {.name = "send_overlaps_receive", .rule = "argument"},
      {.name = "blocks_overlap", .rule = "argument"},
      {.name = "origin_is_result", .rule = "argument"},
      {.name = "in_place_on_one_rank", .rule = "collective-mismatch"},
      {.name = "other_type_at_target", .rule = "argument"},
      {.name = "short_put", .rule = "rma-race"},
  };

  check_pairs("buffer_pairs", pairs, G_N_ELEMENTS(pairs));
}

static void
order_and_agreement_follow_the_standards_fine_print(void)
{
  static const Pair pairs[] = {
      {.name = "barrier_within_group", .rule = "rma-race"},
      {.name = "root_passes", .rule = "collective-mismatch", .says = "rank 1 gives MPI_Ibcast"},
      {.name = "receiver_passes", .rule = "collective-mismatch", .says = "rank 2 gives MPI_Bcast"},
      {.name = "fence_left_out", .rule = "collective-mismatch", .says = "fewer times"},
      {.name = "overlapping_receive", .rule = "argument", .says = "names some bytes twice"},
      {.name = "overlapping_broadcast", .rule = "argument", .says = "names some bytes twice"},
      {.name = "attach_after_telling", .rule = "rma-range", .says = "may not have attached"},
      {.name = "window_over_shared_memory", .rule = "rma-race"},
      {.name = "spinning_without_progress",
       .rule = "deadlock",
       .options = "--set spin.limit=10000 --set rma.transfer=message",
       .says = "the update needs its progress"},
      {.name = "spinning_for_long",
       .rule = "deadlock",
       .options = "--set spin.limit=10000 --progress thread"},
  };

  check_pairs("corner_pairs", pairs, G_N_ELEMENTS(pairs));
}

static const Pair lifetime_pairs[] = {
    {.name = "window_freed_by_mpi", .rule = "rma-race", .says = "rank 1 calls MPI_Free_mem here"},
    {.name = "window_reallocated", .rule = "rma-race", .says = "rank 1 calls realloc here"},
    {.name = "window_unmapped", .rule = "rma-race", .says = "rank 1 calls munmap here"},
    {.name = "attached_memory_freed", .rule = "rma-race", .says = "may be freed by then"},
    {.name = "window_freed_unordered", .rule = "rma-race", .says = "may be freed by then"},
    {.name = "receive_buffer_freed", .rule = "buffer-in-use", .says = "calls free, which frees"},
    {.name = "result_freed", .rule = "rma-race", .says = "result buffer of a pending MPI_Rget"},
    {.name = "buffer_in_allocated_window", .rule = "buffer-in-use", .says = "calls MPI_Win_free"},
    {.name = "buffer_in_shared_window", .rule = "buffer-in-use", .says = "calls MPI_Win_free"},
    {.name = "allocated_window_given_to_free", .rule = "argument"},
    {.name = "mpi_memory_given_to_free", .rule = "argument"},
    {.name = "window_outlives_function", .rule = "rma-race", .says = "has returned from"},
    {.name = "attached_memory_outlives_function", .rule = "rma-race", .says = "has returned from"},
    {.name = "receive_outlives_function", .rule = "buffer-in-use", .says = "has returned from"},
    {.name = "receive_outlives_function_in_sleep", .rule = "buffer-in-use"},
    {.name = "origin_outlives_function", .rule = "buffer-in-use", .says = "the origin buffer"},
    {.name = "counts_outlive_function", .rule = "buffer-in-use", .says = "the array of counts"},
    {.name = "recursion", .rule = "buffer-in-use", .says = "has returned from"},
};

static void
memory_that_is_given_up_too_early_is_found(void)
{
  check_pairs("lifetime_pairs", lifetime_pairs, G_N_ELEMENTS(lifetime_pairs));
}

/* The run either comes to its end or says why it cannot. */
static void
memory_that_is_given_up_too_early_does_no_harm(void)
{
  const char *run =
      "simulate --platform star:8 --output - --scenario ./plain -n 3 --ranks-per-node 3";
  g_autoptr(Command) build =
      command_run("simulate-cc -O2 \"$SOURCE/tests/programs/checker/lifetime_pairs.c\" -o plain");

  expect_clean(build, "lifetime_pairs");
  for (gsize i = 0; i < G_N_ELEMENTS(lifetime_pairs); i++) {
    const Pair *pair = &lifetime_pairs[i];
    g_autoptr(Command) right =
        command_run("%s --set rma.model=separate -- %s right", run, pair->name);
    g_autoptr(Command) wrong = command_run("%s -- %s wrong", run, pair->name);
    expect_clean(right, pair->name);
    expect_rule(wrong, pair->name, pair->rule, NULL);
    if (g_str_has_prefix(pair->name, "receive_outlives") || g_str_equal(pair->name, "recursion"))
      ASSERT_CONTAINS(wrong->err, "would write to a variable of a function that has returned");
    else
      CU_ASSERT(strstr(wrong->err, "simulate: error") == NULL);
  }
}

static void
memory_that_is_kept_long_enough_is_left_alone(void)
{
  static const char *const names[] = {"varying_frames", "called_from_two_places", "coroutine",
                                      "between_pieces", "between_blocks",         "no_neighbours"};

  for (int level = 0; level <= 2; level += 2) {
    g_autoptr(Command) build = command_run(
        "simulate-cc -O%d \"$SOURCE/tests/programs/checker/kept_memory.c\" -o kept", level);
    expect_clean(build, "kept_memory");
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
      g_autoptr(Command) run = command_run(STAR "--scenario ./kept -n 3 -- %s right", names[i]);
      expect_clean(run, names[i]);
    }
  }
}

static void
deleting_a_busy_buffer_is_found(void)
{
  g_autoptr(Command) command = command_run(
      STAR "--scenario \"$SOURCE/tests/programs/checker/dropped_vector.cpp\" -n 2 --check calls");

  expect_rule(command, "dropped_vector.cpp", "buffer-in-use", NULL);
  ASSERT_CONTAINS(command->err, "calls delete, which frees bytes 0..11999 of the receive buffer");
}

static void
epochs_are_judged_by_order_and_not_by_timing(void)
{
  static const Pair pairs[] = {
      {.name = "lock_long_after_wait", .rule = "rma-sync"},
      {.name = "post_long_after_unlock", .rule = "rma-sync"},
      {.name = "no_check_after_two_readers", .rule = "rma-assert"},
      {.name = "lock_in_fence_epoch", .rule = "rma-sync"},
      {.name = "finalize_in_epoch", .rule = "rma-sync"},
      {.name = "detach_in_epoch", .rule = "rma-race", .says = "MPI_Win_detach"},
      {.name = "empty_reduction", .rule = "rma-race"},
      {.name = "store_after_remote_get", .rule = "rma-race", .options = "--set rma.model=separate"},
      {.name = "polling_by_fetch",
       .rule = "deadlock",
       .options = "--set spin.limit=10000",
       .says = "raise spin.limit"},
      {.name = "counted_reads", .rule = "deadlock", .options = "--set spin.limit=10000"},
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
          TEST(valid_cases_get_no_finding_or_warning_under_any_seed),
          TEST(one_detail_decides_the_verdict), TEST(every_use_of_a_buffer_is_seen),
          TEST(memory_that_is_given_up_too_early_is_found),
          TEST(memory_that_is_given_up_too_early_does_no_harm),
          TEST(memory_that_is_kept_long_enough_is_left_alone),
          TEST(deleting_a_busy_buffer_is_found),
          TEST(order_and_agreement_follow_the_standards_fine_print),
          TEST(epochs_are_judged_by_order_and_not_by_timing),
          TEST(random_programs_are_flagged_exactly_when_a_synchronisation_is_missing),
          TEST(a_repeated_finding_is_printed_once_with_a_count), TEST(checking_changes_no_time))
