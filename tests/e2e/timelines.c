/* --timeline: every format, read back by the programs that users would open it with. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define PAIRWISE                                                                                   \
  "simulate --platform star:8 --scenario ialltoall --size 1000 --algorithm pairwise" IDEAL_COSTS
#define BUSY_RANK "\"$SOURCE/tests/programs/timelines/busy_rank.c\""
#define FOUND_LATE                                                                                 \
  "simulate --platform star:2 --scenario "                                                         \
  "\"$SOURCE/tests/programs/timelines/found_late.c\"" IDEAL_COSTS "--timeline t.json "
#define EVERY_FORMAT                                                                               \
  " --timeline t.svg --timeline t.png --timeline t.pdf --timeline t.html --timeline t.json"        \
  " --timeline t.paje "

#define ASSERT_PRINTS(expected, ...)                                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr(Command) printing = command_run(__VA_ARGS__);                                        \
    ASSERT_CONTAINS(printing->out, expected);                                                      \
  }                                                                                                \
  G_STMT_END

#define ASSERT_EXITS(expected, ...)                                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr(Command) exiting = command_run(__VA_ARGS__);                                         \
    ASSERT_INT(exiting->status, expected);                                                         \
  }                                                                                                \
  G_STMT_END

/* ---- Perfetto ---- */

typedef struct {
  int count;
  double duration; /* in all, in microseconds */
  double last;
  double at[2]; /* the first two in the file */
} Tally;

/* Of the events in t.json that have this phase and name. */
static Tally
tally(const char *phase, const char *name)
{
  g_autofree char *text = scratch_read("t.json");
  g_autoptr(JsonNode) root = text != NULL ? json_from_string(text, NULL) : NULL;
  Tally sum = {0};

  CU_ASSERT_PTR_NOT_NULL_FATAL(root);
  JsonArray *events = json_object_get_array_member(json_node_get_object(root), "traceEvents");
  for (guint i = 0; i < json_array_get_length(events); i++) {
    JsonObject *event = json_array_get_object_element(events, i);
    if (!g_str_equal(json_object_get_string_member(event, "ph"), phase) ||
        !g_str_equal(json_object_get_string_member(event, "name"), name))
      continue;
    const double time = json_object_get_double_member_with_default(event, "ts", 0);
    if (sum.count < (int) G_N_ELEMENTS(sum.at))
      sum.at[sum.count] = time;
    sum.count++;
    sum.duration += json_object_get_double_member_with_default(event, "dur", 0);
    sum.last = MAX(sum.last, time);
  }
  return sum;
}

static void
perfetto_has_a_flow_for_each_packet(void)
{
  ASSERT_EXITS(0, PAIRWISE "--timeline t.json");
  ASSERT_INT(tally("s", "eager").count, 56);
  ASSERT_INT(tally("f", "eager").count, 56);
  ASSERT_NEAR(tally("s", "eager").last, 18, 0);
  ASSERT_NEAR(tally("f", "eager").last, 21, 0);
  ASSERT_NEAR(tally("X", "ialltoall: pairwise").duration, 8 * 21, 1e-9);
  ASSERT_INT(tally("X", "recv").count, 56);
  ASSERT_INT(tally("X", "computation").count, 0);
}

static void
compute_selects_the_overlap_run(void)
{
  ASSERT_EXITS(0, PAIRWISE "--compute 50us --progress offload --timeline t.json");
  ASSERT_NEAR(tally("X", "computation").duration, (8 + 1) * 50, 1e-9); /* and the critical path */
  ASSERT_NEAR(tally("f", "eager").last, 21, 0);
}

static void
options_choose_ranks_and_times(void)
{
  ASSERT_EXITS(0, PAIRWISE
               "--timeline-ranks 2..3,6 --timeline-from 4us --timeline-to 8us" EVERY_FORMAT);
  /* A span that reaches beyond the part keeps its true times, and says so. */
  ASSERT_NEAR(tally("X", "MPI_Wait").duration, 3 * 21, 1e-9);
  ASSERT_PRINTS("\"continues\":\"before and after the part shown\"", "cat t.json");
  ASSERT_PRINTS("0.000021000000, 0.000000000000, MPI_Wait (continues before and after",
                "pj_dump -l 12 t.paje");
  ASSERT_PRINTS("What ends in a point goes on beyond that.",
                "xmllint --xpath 'normalize-space(/*)' t.svg");
  ASSERT_PRINTS("Shows 3 of the 8 ranks. Shows 4 us to 8 us of a run of 21 us.", "cat t.svg");
  ASSERT_EXITS(0, "pj_dump t.paje");
  ASSERT_EXITS(0, PAIRWISE "--timeline-from 1s" EVERY_FORMAT);
  ASSERT_PRINTS("The run ended at 21 us, before 1 s.", "cat t.svg");
}

static void
shows_epochs_and_locks(void)
{
  ASSERT_EXITS(0, "simulate --platform star:4 --scenario lock-contention --timeline t.json"
                  " --set workload.iterations=5");
  ASSERT_INT(tally("X", "lock epoch").count, 3 * 5);
  ASSERT_INT(tally("X", "waits for 0's lock").count, 3 * 5);
  ASSERT_INT(tally("X", "holds 0's lock").count, 3 * 5);

  ASSERT_EXITS(0, "simulate --platform star:2 --scenario pscw --timeline t.json");
  ASSERT_PRINTS("\"exposed to rank", "cat t.json");
  ASSERT_PRINTS("\"access to rank", "cat t.json");
}

static void
a_loop_of_polls_is_one_span(void)
{
  ASSERT_EXITS(0, "simulate --platform star:2 --scenario " BUSY_RANK " --timeline t.json -- poll");
  CU_ASSERT(tally("X", "MPI_Test").count <= 2);
  ASSERT_NEAR(tally("X", "MPI_Test").duration, 1000, 2);
}

/* ---- Paje and pictures ---- */

static void
pj_dump_reads_paje(void)
{
  ASSERT_EXITS(0, PAIRWISE "--timeline t.paje && pj_dump t.paje >dump.csv");
  ASSERT_PRINTS("56\n", "grep -c '^Link, .*, data, .*, 0.000003, eager, ' dump.csv");
  ASSERT_PRINTS("8\n", "grep -c '^State, rank . program, .*, 0.000021, .*MPI_Wait' dump.csv");
}

static void
pictures_have_a_title_an_axis_and_a_legend(void)
{
  static const char *const texts[] = {"ialltoall on star:8", "time (µs)",    "rank 7",
                                      "waiting in MPI",      "eager (data)", "critical path"};

  ASSERT_EXITS(0, PAIRWISE "--explain --timeline t.svg --timeline t.PNG --timeline t.pdf");
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    ASSERT_PRINTS(texts[i], "cat t.svg");
    ASSERT_PRINTS(texts[i], "pdftotext t.pdf -");
  }
  ASSERT_EXITS(0, "xmllint --noout t.svg");
  ASSERT_PRINTS("PNG", "head -c 4 t.PNG");
}

static void
a_large_run_is_aggregated_and_says_so(void)
{
  ASSERT_EXITS(0, "simulate --platform fattree:32x32 --scenario ibarrier --algorithm dissemination"
                  " --timeline t.svg");
  ASSERT_PRINTS("Aggregated: each pixel blends", "cat t.svg");
  ASSERT_PRINTS("The 10240 packets are aggregated", "cat t.svg");
}

/* ---- Runs ---- */

static void
failed_runs_get_their_timelines(void)
{
  ASSERT_EXITS(3, "simulate --platform star:2" EVERY_FORMAT
                  "--scenario \"$SOURCE/tests/cases/erroneous/wait_before_complete.c\"");
  ASSERT_PRINTS("call that never returned", "cat t.svg");
  ASSERT_PRINTS(", deadlock\n", "pj_dump t.paje");
  ASSERT_INT(tally("i", "deadlock").count, 2);

  ASSERT_EXITS(1, "simulate --platform star:2 --scenario " BUSY_RANK EVERY_FORMAT "-- abort");
  ASSERT_NEAR(tally("X", "MPI_Barrier").duration, 1000, 1e-9);
  ASSERT_INT(tally("i", "failure").count, 1);
  ASSERT_NEAR(tally("i", "failure").last, 1000, 1e-9);
  ASSERT_PRINTS(">rank 1 stopped the run at busy_rank.c:", "cat t.svg");
  ASSERT_PRINTS(">the run ends<", "cat t.svg");
  ASSERT_PRINTS(">recv from 1<", "cat t.svg"); /* the step that never ends */
}

/* Making the window takes a few microseconds before the program's own milliseconds begin. */
static void
each_party_of_a_finding_is_at_its_own_moment(void)
{
  static const struct {
    const char *mistake, *rule;
    double error, note; /* in microseconds */
  } cases[] = {{"store", "rma-race", 1000, 500},
               {"put", "rma-race", 3500, 1000},
               {"mismatch", "collective-mismatch", 4000, 1000},
               {"deadlock", "deadlock", 1000, 2000}};

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    ASSERT_EXITS(3, FOUND_LATE "-- %s", cases[i].mistake);
    const Tally marks = tally("i", cases[i].rule);
    ASSERT_INT(marks.count, 2);
    ASSERT_NEAR(marks.at[0], cases[i].error, 20);
    ASSERT_NEAR(marks.at[1], cases[i].note, 20);
  }
}

static void
a_finding_in_a_goal_file_is_at_its_step(void)
{
  scratch_write("lost.goal", "num_ranks 2\nrank 0 {\na: calc 5000\nb: send 8b to 1 tag 0\n"
                             "b requires a\n}\nrank 1 {\nc: calc 90000\n}\n");
  ASSERT_EXITS(3, "simulate --platform star:2 --scenario lost.goal --timeline t.json --timeline "
                  "t.svg" IDEAL_COSTS);
  ASSERT_NEAR(tally("i", "collective-mismatch").last, 5, 0);
  ASSERT_PRINTS(">lost.goal:4: rank 1 never receives", "cat t.svg");
}

/* It arrives after 2 us, and the run ends after 1 ms. */
static void
a_packet_that_is_never_served_waits_to_the_end(void)
{
  ASSERT_EXITS(1, FOUND_LATE "--timeline t.svg -- abort");
  ASSERT_PRINTS("\"waited for progress (us)\":998", "cat t.json");
  ASSERT_PRINTS(">packet waiting for progress<", "cat t.svg");
  ASSERT_EXITS(1, FOUND_LATE "--progress offload -- abort");
  ASSERT_EXITS(1, "grep 'waited for progress' t.json");
  ASSERT_EXITS(0, "simulate --platform star:2 --scenario rma-latency --rma rdma --timeline t.json");
  ASSERT_EXITS(1, "grep 'waited for progress' t.json");
}

static void
the_title_and_the_legend_have_only_what_bears_on_the_run(void)
{
  ASSERT_EXITS(0, "simulate --platform star:2 --scenario " BUSY_RANK " --set p2p.eager=1KiB"
                  " --timeline t.svg -- late");
  ASSERT_PRINTS(">busy_rank.c on star:2: network fifo, 2 ranks, progress polling, p2p.eager 1KiB<",
                "cat t.svg");
  ASSERT_PRINTS(">MPI_Send (rank 1)<", "cat t.svg");
  ASSERT_PRINTS(">rendezvous (data)<", "cat t.svg");
  /* The NIC's start takes the CPU no time, and nobody waits. */
  ASSERT_EXITS(0, PAIRWISE "--compute 50us --progress offload --timeline t.svg");
  ASSERT_PRINTS(">Ialltoall<", "cat t.svg");
  ASSERT_EXITS(1, "grep 'waiting in MPI' t.svg");
}

static void
short_calls_are_counted_by_name(void)
{
  ASSERT_EXITS(0, "simulate --platform star:2 --scenario fence --timeline t.svg");
  ASSERT_PRINTS(">Put ×2<", "cat t.svg");
}

static void
a_long_spin_is_cut_off(void)
{
  ASSERT_EXITS(3, "simulate --platform star:2 --scenario " BUSY_RANK " --set spin.limit=200000"
                  " --timeline t.svg -- spin");
  ASSERT_PRINTS("Later, ranks only poll or wait. Shows 0 ns to 1.25 ms", "cat t.svg");
}

static void
a_sweep_writes_a_file_for_each_run(void)
{
  ASSERT_EXITS(0, "mkdir sweep && simulate --platform star:4 --scenario ialltoall --size 8,1KiB"
                  " --algorithm linear,bruck --timeline sweep/t.paje");
  ASSERT_PRINTS("t-1KiB-bruck.paje\nt-1KiB-linear.paje\nt-8B-bruck.paje\nt-8B-linear.paje\n",
                "LC_ALL=C ls sweep");
}

static void
tracing_changes_no_time_and_repeats_itself(void)
{
  const char *run = "simulate --platform torus:2x3 --scenario hashtable --rma message,rdma --seed 5"
                    " --progress polling,thread,offload --set workload.iterations=4 --output -";
  g_autoptr(Command) plain = command_run("%s", run);
  g_autoptr(Command) traced = command_run("%s --explain --timeline h.json", run);

  ASSERT_INT(json_array_get_length(command_runs(traced)), 6);
  for (guint i = 0; i < 6; i++)
    ASSERT_NEAR(json_object_get_double_member(command_result(traced, i), "time"),
                json_object_get_double_member(command_result(plain, i), "time"), 0);
  ASSERT_EXITS(0, "mkdir a b && (cd a && " PAIRWISE EVERY_FORMAT ") && sleep 1 &&"
                  " (cd b && " PAIRWISE EVERY_FORMAT ") && diff -r a b");
}

static void
refuses_bad_options_before_the_run(void)
{
  static const char *const cases[][2] = {
      {"--timeline t.gif", "must end in .svg or .png"},
      {"--timeline missing/t.png", "cannot write 'missing/t.png'"},
      {"--timeline t.json --output t.json", "would be written twice"},
      {"--timeline t.png --timeline-ranks 3,8", "a run of 8 ranks has no rank 8"},
      {"--timeline t.png --timeline-from soon", "--timeline-from: "},
      {"--timeline t.png --timeline-from 2us --timeline-to 1us", "must be later"},
      {"--timeline-to 1us", "give --timeline FILE too"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command = command_run(PAIRWISE "%s", cases[i][0]);
    ASSERT_INT(command->status, 2);
    ASSERT_CONTAINS(command->err, cases[i][1]);
  }
}

/* Both the program and its window have names that could be taken for markup or for a command. */
static void
hostile_names_stay_text(void)
{
  ASSERT_EXITS(0, "cp " BUSY_RANK " '<i>\"`id`.c' && simulate --platform star:2"
                  " --scenario '<i>\"`id`.c'" IDEAL_COSTS EVERY_FORMAT "-- passive");
  ASSERT_PRINTS("<i>\"`id`.c on star:2", "xmllint --xpath 'string(/*)' t.svg");
  ASSERT_PRINTS("lock epoch (</script><b>\"`id`&)", "xmllint --xpath 'string(/*)' t.svg");
  ASSERT_PRINTS("<i>\"`id`.c on star:2", "pdftotext t.pdf -");
  ASSERT_PRINTS("lock epoch (</script><b>”`id`&)\n", "pj_dump t.paje");
  ASSERT_INT(tally("X", "lock epoch (</script><b>\"`id`&)").count, 1);
}

static void
names_with_no_glyphs_spoil_no_format(void)
{
  ASSERT_EXITS(0, "name=$(printf 'a\\nb\\357\\277\\277$c\\\\d.xml') && cp "
                  "\"$SOURCE/platforms/torus.xml\" \"$name\" &&"
                  " simulate --platform \"$name\" -n 2 --scenario ibarrier" EVERY_FORMAT
                  "&& pj_dump t.paje");
  ASSERT_PRINTS("ibarrier on a b $c\\d.xml", "xmllint --xpath 'string(/*)' t.svg");
}

TEST_MAIN(TEST(names_with_no_glyphs_spoil_no_format), TEST(perfetto_has_a_flow_for_each_packet),
          TEST(compute_selects_the_overlap_run), TEST(options_choose_ranks_and_times),
          TEST(shows_epochs_and_locks), TEST(a_loop_of_polls_is_one_span), TEST(pj_dump_reads_paje),
          TEST(pictures_have_a_title_an_axis_and_a_legend),
          TEST(a_large_run_is_aggregated_and_says_so), TEST(failed_runs_get_their_timelines),
          TEST(each_party_of_a_finding_is_at_its_own_moment),
          TEST(a_finding_in_a_goal_file_is_at_its_step),
          TEST(a_packet_that_is_never_served_waits_to_the_end),
          TEST(the_title_and_the_legend_have_only_what_bears_on_the_run),
          TEST(short_calls_are_counted_by_name), TEST(a_long_spin_is_cut_off),
          TEST(a_sweep_writes_a_file_for_each_run),
          TEST(tracing_changes_no_time_and_repeats_itself),
          TEST(refuses_bad_options_before_the_run), TEST(hostile_names_stay_text))
