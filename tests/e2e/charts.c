#include "tests/support/command.h"
#include "tests/support/suite.h"

#define ALLTOALL "simulate --platform star:8 --scenario ialltoall --no-data" IDEAL_COSTS
#define TWO_ALGORITHMS ALLTOALL "--algorithm pairwise,linear --progress polling "

/* Returns the file that the command line wrote. */
static char *
written(const char *name, const char *line)
{
  g_autoptr(Command) command = command_run("%s", line);

  if (command->status != 0)
    g_printerr("\n%s\n%s", line, command->err);
  ASSERT_INT(command->status, 0);
  char *text = scratch_read(name);
  CU_ASSERT_PTR_NOT_NULL_FATAL(text);
  return text;
}

/* Pairwise takes 7 x (2 us + 1 ns a byte), and linear 2 us + 7 ns a byte. */
static void
lines_hold_the_times_goodput_and_ratios(void)
{
  g_autofree char *time = written("a.gp", TWO_ALGORITHMS "--size 1000,2000 --plot a.gp");
  g_autofree char *goodput =
      written("a.gp", TWO_ALGORITHMS "--size 1000,2000 --plot a.gp --metric goodput");
  g_autofree char *ratio =
      written("a.gp", TWO_ALGORITHMS "--size 1000,2000 --plot a.gp --baseline linear");

  ASSERT_CONTAINS(time, "\"pairwise\"\n1000 2.1e-05 2.1e-05 2.1e-05\n2000 2.8e-05 ");
  ASSERT_CONTAINS(time, "\nset logscale x");
  ASSERT_CONTAINS(goodput, "\n2000 125000000 ");
  ASSERT_CONTAINS(ratio, "\n2000 1.75 ");
}

static void
the_chart_follows_from_what_varied(void)
{
  g_autofree char *overlap = written("a.gp", TWO_ALGORITHMS "--size 1000 --polls 0,70 --plot a.gp");
  g_autofree char *bars = written("a.gp", TWO_ALGORITHMS "--size 1000 --plot a.gp");
  g_autofree char *map = written("a.gp", TWO_ALGORITHMS "--size 1000,2000 -n 4,8 --plot a.gp");
  g_autofree char *panels = written("a.gp", ALLTOALL "--algorithm pairwise,linear --plot a.gp");

  ASSERT_CONTAINS(overlap, "\n0 14.28571");
  ASSERT_CONTAINS(bars, "boxxyerror");
  ASSERT_CONTAINS(map, "\"9 µs\"");
  CU_ASSERT_PTR_NULL(strstr(map, "pairwise"));
  ASSERT_CONTAINS(panels, "# Panel \"offload\"");
  CU_ASSERT_PTR_NULL(strstr(panels, "median"));
}

/* A put of 1000 bytes and its acknowledgement take 5 us, however many follow each other. */
static void
goodput_is_that_of_one_operation(void)
{
  g_autofree char *script = written(
      "a.gp",
      "simulate --platform star:2 --scenario rma-latency --rma message --progress polling"
      " --size 1000 --set workload.iterations=1,10 --metric goodput --plot a.gp" IDEAL_COSTS);

  ASSERT_CONTAINS(script, "\n1 200000000 ");
  ASSERT_CONTAINS(script, "\n10 200000000 ");
}

static void
a_chart_says_what_it_compares(void)
{
  g_autofree char *ties = written("a.gp", ALLTOALL "--algorithm linear,scattered --progress polling"
                                                   " --size 1000,2000 -n 4,8 --plot a.gp");
  g_autofree char *shapes = written(
      "a.gp", "simulate --platform star:4,torus:2x2 --scenario ibarrier"
              " --algorithm dissemination --explain --metric schedule.messages.max --plot a.gp");
  g_autofree char *preset = written("a.gp", "simulate --platform star:2 --scenario lock --rma rdma"
                                            " --set rma.lock=piggyback --plot a.gp");

  ASSERT_CONTAINS(ties, "\"9 µs*\"");
  ASSERT_CONTAINS(shapes, "torus:2x2");
  ASSERT_CONTAINS(shapes, "\n0 2 2 2\n");
  ASSERT_CONTAINS(preset, "rma.lock piggyback");
  CU_ASSERT_PTR_NULL(strstr(preset, "rma.transfer"));
}

/* Scattered posts up to 32 peers at once, so on 8 ranks it is linear. */
static void
lines_that_coincide_all_show(void)
{
  g_autofree char *script =
      written("a.gp", ALLTOALL "--algorithm linear,pairwise,scattered"
                               " --progress polling --size 1000,2000 --plot a.gp");

  ASSERT_CONTAINS(script, "back at 1000, 9e-06 point linestyle 1 pointsize 1.15\n");
  ASSERT_CONTAINS(script,
                  "from 1000, 9e-06 to 2000, 1.6e-05 nohead front linestyle 1 dashtype (20, 20)");
  CU_ASSERT(!g_regex_match_simple("linestyle [23] (pointsize|dashtype)", script, 0, 0));
  ASSERT_CONTAINS(script, "set label \"scattered (= linear)\"");
  ASSERT_CONTAINS(script, "set label \"pairwise\"");
}

static void
stored_results_draw_in_every_format(void)
{
  g_autofree char *svg =
      written("b.svg", TWO_ALGORITHMS "--output b.json && for format in svg png pdf; do"
                                      " simulate plot b.json --output b.$format || exit; done");
  g_autofree char *png = scratch_read("b.png");
  g_autofree char *pdf = scratch_read("b.pdf");
  g_autofree char *kept = written("c.pdf", "simulate plot b.json --output c.gp && gnuplot c.gp");

  ASSERT_CONTAINS(svg, "ialltoall on star:8");
  ASSERT_CONTAINS(png, "\x89PNG");
  ASSERT_CONTAINS(pdf, "%PDF");
  ASSERT_CONTAINS(kept, "%PDF");
}

static void
names_stay_text(void)
{
  g_autofree char *svg = written(
      "d.svg",
      "name='<b>\"`touch ran`@x_y.xml' && cp \"$SOURCE/platforms/torus.xml\" \"$name\" &&"
      " simulate --platform \"$name\" -n 4 --scenario ibarrier --plot d.gp && gnuplot d.gp &&"
      " simulate --platform \"$name\" -n 4 --scenario ibarrier --plot d.svg && xmllint --noout "
      "d.svg");
  g_autofree char *ran = scratch_read("ran");

  ASSERT_CONTAINS(svg, "&lt;b>\"`touch ran`@x_y.xml");
  CU_ASSERT_PTR_NULL(ran);
}

static void
a_closed_pipe_does_not_lose_the_chart(void)
{
  /* The table is longer than standard output's buffer. */
  g_autofree char *svg =
      written("piped.svg", "simulate --platform star:2 --scenario ialltoall --size 1:1KiB "
                           "--progress polling --compute 0 --plot piped.svg | true");

  ASSERT_CONTAINS(svg, "bruck");
}

static void
bad_requests_are_refused_before_any_run(void)
{
  static const char *const cases[][2] = {
      {"--plot e.svg --metric godput", "'goodput'"},
      {"--plot e.svg --baseline liner", "'linear'"},
      {"--plot e.jpg", ".svg"},
      {"--plot nowhere/e.svg", "nowhere"},
      {"--plot e.svg --metric critical_path.latency", "--explain"},
      {"--plot e.svg --metric overlap.osu --compute 0", "--compute 0 skips"},
      {"--metric goodput", "--plot"}};

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Command) command = command_run(TWO_ALGORITHMS "%s", cases[i][0]);
    ASSERT_INT(command->status, 2);
    ASSERT_CONTAINS(command->err, cases[i][1]);
    CU_ASSERT_STRING_EQUAL(command->out, "");
  }
}

TEST_MAIN(TEST(lines_hold_the_times_goodput_and_ratios), TEST(the_chart_follows_from_what_varied),
          TEST(goodput_is_that_of_one_operation), TEST(a_chart_says_what_it_compares),
          TEST(lines_that_coincide_all_show), TEST(stored_results_draw_in_every_format),
          TEST(names_stay_text), TEST(a_closed_pipe_does_not_lose_the_chart),
          TEST(bad_requests_are_refused_before_any_run))
