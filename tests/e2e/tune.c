/* `simulate tune`: its choices, and that it resumes and shards. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#include <stdio.h>

#define IDEAL "--platform star:8 -n 8 --jobs 1 --set p2p.eager=1GiB" IDEAL_COSTS

static void
run_ok(const char *line)
{
  g_autoptr(Command) command = command_run("%s", line);
  if (command->status != 0)
    ASSERT_CONTAINS(command->err, "no error");
}

/* The size from which the file's first rule of that name holds, or -1. */
static gint64
threshold(const char *path, const char *algorithm)
{
  g_autofree char *text = scratch_read(path);
  g_autofree char *pattern = g_strdup_printf("^ *([0-9]+) [0-9 ]+# %s$", algorithm);
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;

  if (text == NULL || !g_regex_match(regex, text, 0, &match))
    return -1;
  g_autofree char *number = g_match_info_fetch(match, 1);
  return g_ascii_strtoll(number, NULL, 10);
}

/* In nanoseconds, Open MPI's default below 8 KiB takes 6,000 + 3n and Rabenseifner 12,000 + 1.75n.
 * They cross at 4,800 bytes; the second is 10% better from 6,947. */
static void
a_crossover_is_where_the_closed_forms_put_it(void)
{
  run_ok("simulate tune --library openmpi --scenario allreduce --size 1KiB,8000 --margin 0 "
         "--output exact.conf " IDEAL);
  run_ok("simulate tune --library openmpi --scenario allreduce --size 1KiB,8000 --margin 10% "
         "--output wary.conf " IDEAL);
  run_ok("simulate tune --library openmpi --scenario allreduce --size 1KiB,8000 --margin 20 "
         "--output none.conf " IDEAL);

  ASSERT_NEAR((double) threshold("exact.conf", "rabenseifner"), 4800 * 1.01, 4800 * 0.01);
  ASSERT_NEAR((double) threshold("wary.conf", "rabenseifner"), 6947 * 1.01, 6947 * 0.01);
  ASSERT_INT(threshold("none.conf", "rabenseifner"), -1);
}

/* On 6 ranks the ring moves the fewest bytes. */
static void
open_mpi_gets_no_algorithm_that_breaks_rank_order_unasked(void)
{
  static const char line[] = "simulate tune --platform star:6 -n 6 --library openmpi --jobs 1 "
                             "--size 4MiB --scenario allreduce,iallreduce --output";
  g_autoptr(Command) safe = command_run("%s safe.conf", line);
  g_autoptr(Command) bold = command_run("%s bold.conf --commutative", line);

  ASSERT_INT(threshold("safe.conf", "(?:segmented_)?ring"), -1);
  ASSERT_CONTAINS(safe->out, "--commutative");
  ASSERT_INT(threshold("bold.conf", "(?:segmented_)?ring"), 2 << 20);
  ASSERT_CONTAINS(bold->out, "--mca coll_libnbc_iallreduce_algorithm 1");
}

#define GRID "--platform fattree:2x3 -n 4,6 --ranks-per-node 1,2 --size 8,2KiB,256KiB --jobs 1"

/* Returns how many runs were faster. */
static int
assert_never_slower(const char *library, const char *call)
{
  g_autoptr(Command) command =
      command_run("simulate " GRID " --scenario %s --algorithm auto --progress polling --no-data "
                  "--compute 0 --set coll.select=%s,tuned --output -",
                  call, library);
  int faster = 0;

  for (guint i = 0; i < json_array_get_length(command_runs(command)); i += 2) {
    const double by_default = json_object_get_double_member(command_result(command, i), "time");
    const double tuned = json_object_get_double_member(command_result(command, i + 1), "time");
    if (tuned > by_default)
      printf("%s's %s, run %u\n", library, call, i);
    CU_ASSERT(tuned <= by_default);
    faster += tuned <= 0.95 * by_default;
  }
  return faster;
}

static void
the_tuned_file_is_never_slower_on_its_grid(void)
{
  static const char *const cases[][2] = {
      {"mpich", "bcast,ibcast,reduce,allreduce,iallreduce,alltoall,ireduce_scatter_block"},
      {"openmpi", "bcast,reduce,allreduce,allgatherv,reduce_scatter_block,scan"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) tune = command_run("simulate tune " GRID " --library %s --scenario %s "
                                          "--output tuned",
                                          cases[i][0], cases[i][1]);
    g_auto(GStrv) calls = g_strsplit(cases[i][1], ",", 0);
    int faster = 0;

    ASSERT_INT(tune->status, 0);
    for (char **call = calls; *call != NULL; call++)
      faster += assert_never_slower(cases[i][0], *call);
    CU_ASSERT(faster >= 10);
  }
}

#define SMALL                                                                                      \
  "simulate tune --platform star:8 -n 4,8 --size 8:4KiB --library mpich --scenario "               \
  "alltoall,allreduce --jobs 1 "

static void
shards_give_the_whole_file(void)
{
  run_ok(SMALL "--output whole.json && for i in 0 1 2; do " SMALL
               "--shard $i/3 --output $i.json; done");
  run_ok("simulate merge 2.json 0.json 1.json --output merged.json --plot map.svg && "
         "cmp whole.json merged.json && grep -q brucks map.svg");

  g_autoptr(Command) few = command_run("simulate merge 0.json 2.json --output merged.json");
  g_autoptr(Command) mixed = command_run(
      SMALL "--margin 9 --shard 1/3 --output 1.json; simulate merge ?.json --output merged.json");
  ASSERT_INT(few->status, 2);
  ASSERT_CONTAINS(few->err, "a shard is missing");
  ASSERT_INT(mixed->status, 2);
  ASSERT_CONTAINS(mixed->err, "not a shard of the same tuning");
}

/* A command whose chart fails leaves its journal, as one that is killed does. */
static void
resuming_gives_the_same_file(void)
{
  run_ok(SMALL "--output whole.json");
  run_ok("mkdir broken && printf '#!/bin/sh\\nexit 1\\n' > broken/gnuplot && chmod +x "
         "broken/gnuplot && "
         "! PATH=$PWD/broken:$PATH " SMALL "--output again.json --plot map.svg && "
         "rm again.json && sed -i '$d' again.json.journal");

  g_autoptr(Command) other = command_run(SMALL "--output again.json --resume --margin 9");
  g_autoptr(Command) same = command_run(SMALL "--output again.json --resume");
  ASSERT_INT(other->status, 2);
  ASSERT_CONTAINS(same->err, "resuming with 3 runs done");
  run_ok("cmp whole.json again.json && test ! -e again.json.journal");
}

/* The base's comm_size<8 must not come to mean <= below our tests. */
static void
a_base_keeps_what_was_not_tuned(void)
{
  scratch_write("base.json",
                "{\"collective=future\": {\"new_test=1\": {\"algorithm=MPIR_Future\": {}}},\n"
                " \"collective=alltoall\": {\"comm_type=intra\": {\n"
                "  \"comm_size<8\": {\"algorithm=MPIR_Alltoall_intra_scattered\": {}},\n"
                "  \"comm_size=any\": {\"algorithm=MPIR_Alltoall_intra_pairwise\": {}}}}}\n");
  run_ok("simulate tune --library mpich --scenario alltoall --size 8 --base base.json "
         "--output edited.json " IDEAL);
  g_autofree char *edited = scratch_read("edited.json");

  ASSERT_CONTAINS(edited, "\"new_test=1\": {\"algorithm=MPIR_Future\": {}}");
  ASSERT_CONTAINS(edited, "\"avg_msg_size<17\": {\"algorithm=MPIR_Alltoall_intra_scattered\": {}}");
  ASSERT_CONTAINS(edited, "\"comm_size<=7\": {\"algorithm=MPIR_Alltoall_intra_scattered\": {}}");
}

static void
bad_commands_are_refused(void)
{
  static const char *const cases[][2] = {
      {"--library mvapich", "unknown library"},
      {"--library mpich --scenario fence", "unknown collective"},
      {"--library mpich --network fifo,flow", "one --network"},
      {"--library mpich --algorithm swing", "no 'swing'"},
      {"--library mpich --margin -3", "--margin"},
      {"--library mpich -n 1", "nothing to tune"},
      {"--library openmpi --base kept", "--base is for MPICH"},
      {"--library mpich --base kept", "kept"},
      {"", "usage"},
  };
  scratch_write("kept", "{}");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command =
        command_run("simulate tune --platform star:4 --size 8 --output kept %s", cases[i][0]);
    g_autofree char *kept = scratch_read("kept");
    ASSERT_INT(command->status, 2);
    ASSERT_CONTAINS(command->err, cases[i][1]);
    CU_ASSERT_STRING_EQUAL(kept, "{}");
  }
}

TEST_MAIN(TEST(a_crossover_is_where_the_closed_forms_put_it),
          TEST(open_mpi_gets_no_algorithm_that_breaks_rank_order_unasked),
          TEST(the_tuned_file_is_never_slower_on_its_grid), TEST(shards_give_the_whole_file),
          TEST(resuming_gives_the_same_file), TEST(a_base_keeps_what_was_not_tuned),
          TEST(bad_commands_are_refused))
