/* One-sided programs give the right results under every protocol. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#include <stdio.h>
#include <string.h>

#define PROGRAMS "\"$SOURCE\"/tests/programs/rma/"
#define LOCKS " --set rma.lock=piggyback,request,atomic,mcs"
#define ACCUMULATES " --set rma.accumulate=software,nic,lock"
#define TRANSFERS " --set rma.transfer=message,rdma"
#define FENCES " --set rma.fence=counts,barrier"
#define MODELS " --set rma.model=unified,separate"
#define PROGRESS " --progress polling,thread,offload"
/* Sends the longer of a random program's operations down the paths of large ones. */
#define SMALL_LIMITS " --set p2p.eager=24 --set rma.ordered_size=16 --set rma.piggyback_size=32"

static void
assert_succeeds(Command *run, const char *what)
{
  if (run->status != 0)
    fprintf(stderr, "%s:\n%.2000s\n", what, run->err);
  ASSERT_INT(run->status, 0);
  command_free(run);
}

static void
compile(const char *source, const char *program)
{
  assert_succeeds(command_run("test -e %s || simulate-cc %s -o %s", program, source, program),
                  source);
}

static void
assert_behaves(const char *cases, const char *options)
{
  compile(PROGRAMS "semantics.c", "semantics");
  assert_succeeds(
      command_run("simulate --platform star:4 --scenario ./semantics %s -- %s", options, cases),
      cases);
}

static void
assert_random_programs_pass(const char *options, int first, int count)
{
  compile(PROGRAMS "random_program.c", "random_program");
  assert_succeeds(
      command_run("simulate --scenario ./random_program %s -- %d %d", options, first, count),
      options);
}

static void
random_programs_match_the_model(void)
{
  assert_random_programs_pass("--platform star:4" TRANSFERS FENCES LOCKS ACCUMULATES PROGRESS, 1,
                              2);
}

static void
random_programs_match_it_when_perturbed(void)
{
  assert_random_programs_pass(
      "--platform star:5 --seed 1" SMALL_LIMITS TRANSFERS FENCES LOCKS ACCUMULATES MODELS, 3, 2);
  assert_random_programs_pass("--platform star:2 --ranks-per-node 2 --seed 2 --rma message,rdma "
                              "--network fifo,flow" SMALL_LIMITS PROGRESS,
                              5, 6);
}

static gboolean
assumes_unified_model(const char *name)
{
  return g_str_equal(name, "win_sync_polling.c");
}

/* Between them, the two presets and their variations try every value of every rma.* setting. */
static void
run_valid_case(const char *name, const char *text)
{
  const int ranks = (int) g_ascii_strtoll(strstr(text, "ranks:") + strlen("ranks:"), NULL, 10);
  g_autofree char *source = g_strdup_printf("\"$SOURCE\"/tests/cases/valid/%s", name);
  g_autofree char *program = g_strndup(name, strlen(name) - strlen(".c"));
  const char *const variations[] = {
      "--rma message,rdma --ranks-per-node 1,2",
      "--set rma.lock=request,mcs --set rma.accumulate=lock",
      assumes_unified_model(name) ? "--seed 1" : "--rma message,rdma --set rma.model=separate",
  };
  compile(source, program);
  for (gsize i = 0; i < G_N_ELEMENTS(variations); i++) {
    Command *run = command_run("simulate --platform star:%d -n %d --scenario ./%s %s", ranks, ranks,
                               program, variations[i]);
    ASSERT_CONTAINS(run->out, "ok\n");
    assert_succeeds(run, name);
  }
}

static void
the_valid_cases_pass_under_every_protocol(void)
{
  g_autoptr(GDir) folder = g_dir_open(SOURCE_DIR "/tests/cases/valid", 0, NULL);
  int count = 0;
  for (const char *name; (name = g_dir_read_name(folder)) != NULL;) {
    g_autofree char *path = g_build_filename(SOURCE_DIR "/tests/cases/valid", name, NULL);
    g_autofree char *text = NULL;
    CU_ASSERT_FATAL(g_file_get_contents(path, &text, NULL, NULL));
    if (strstr(text, "MPI_Win") != NULL) {
      run_valid_case(name, text);
      count++;
    }
  }
  CU_ASSERT(count > 0);
}

static void
windows_carry_hints_attributes_and_handlers(void)
{
  assert_behaves("hints properties", "");
}

static void
shared_parts_lie_as_their_hint_says(void)
{
  assert_behaves("shared_parts", "-n 4 --ranks-per-node 4");
}

static void
dynamic_windows_guard_their_ranges(void)
{
  assert_behaves("attached_ranges adjoining_pieces",
                 TRANSFERS ACCUMULATES MODELS " --set p2p.eager=8,16KiB");
}

static void
padded_and_large_data_arrive(void)
{
  assert_behaves("padded_pairs", ACCUMULATES);
  assert_behaves("large_transfers", "--seed 1,2" TRANSFERS FENCES);
}

static void
the_separate_model_shows_stale_data(void)
{
  assert_behaves("stale_copies", "--check off --rma message,rdma --set rma.model=separate");
}

static void
a_seed_reorders_only_what_is_unordered(void)
{
  assert_behaves("reordering", "--seed 1" ACCUMULATES);
}

static void
order_holds_when_the_op_chooses_the_route(void)
{
  assert_behaves("order_under_same_op", TRANSFERS ACCUMULATES);
}

static void
locks_admit_readers_and_make_progress(void)
{
  assert_behaves("readers_share crossing_lock_alls spinning_on_the_own_lock", LOCKS PROGRESS);
  assert_behaves("spinning_on_the_own_lock", IDEAL_COSTS LOCKS);
}

static void
queueing_locks_starve_no_writer(void)
{
  assert_behaves("no_starvation", "--set rma.lock=piggyback,request,mcs");
}

TEST_MAIN(TEST(random_programs_match_the_model), TEST(random_programs_match_it_when_perturbed),
          TEST(the_valid_cases_pass_under_every_protocol),
          TEST(windows_carry_hints_attributes_and_handlers),
          TEST(shared_parts_lie_as_their_hint_says), TEST(dynamic_windows_guard_their_ranges),
          TEST(padded_and_large_data_arrive), TEST(the_separate_model_shows_stale_data),
          TEST(a_seed_reorders_only_what_is_unordered),
          TEST(order_holds_when_the_op_chooses_the_route),
          TEST(locks_admit_readers_and_make_progress), TEST(queueing_locks_starve_no_writer))
