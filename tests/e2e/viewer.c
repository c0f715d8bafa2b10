/* The HTML timeline, worked in Chromium by the scripts in tests/fixtures/viewer. */
#include <unistd.h>

#include "tests/support/command.h"
#include "tests/support/suite.h"

#define PROGRAMS "\"$SOURCE/tests/programs/timelines/\""

/* What the script wrote down, on the page of this command line. */
static char *
drive(const char *script, const char *line)
{
  g_autoptr(Command) browser = command_run(
      "rm -f t.html; %s >/dev/null;"
      " cd \"$SOURCE/tests/fixtures/viewer\" && { cat \"$OLDPWD/t.html\"; echo '<script>';"
      " cat driver.js %s.js; echo '</script>'; } >\"$OLDPWD/driven.html\" && cd \"$OLDPWD\" &&"
      " timeout 300 chromium --headless --disable-gpu --disable-quic --no-first-run"
      " --disable-background-networking --disable-component-update --disable-sync %s"
      " --user-data-dir=\"$PWD/profile\" --window-size=1024,768 --dump-dom "
      "\"file://$PWD/driven.html\""
      " | sed -n '/<pre id=\"report\"/,/<.pre>/p'",
      line, script, geteuid() == 0 ? "--no-sandbox" : "");
  return g_steal_pointer(&browser->out);
}

/* Both the program and its window have names that could be taken for markup or for a command. */
static void
the_mouse_works_and_names_stay_text(void)
{
  g_autofree char *report =
      drive("pointer", "cp " PROGRAMS "busy_rank.c '<i>\"`id`.c' && simulate --platform star:2"
                       " --scenario '<i>\"`id`.c'" IDEAL_COSTS "--timeline t.html -- passive");

  ASSERT_CONTAINS(report, "title: &lt;i&gt;\"`id`.c on star:2");
  ASSERT_CONTAINS(report, "elements from names: 0\n");
  ASSERT_CONTAINS(report, "hover: MPI_Win_unlock (rank 1)|rank 0 (host 0");
  ASSERT_CONTAINS(report, "|&lt;i&gt;\"`id`.c:45|MPI_Win_unlock(1, window);; outlined: true\n");
  ASSERT_CONTAINS(report, "click: 0|MPI_Win_unlock (rank 1)|lock epoch (&lt;/script&gt;");
  ASSERT_CONTAINS(report, "|waits for 1's lock (");
  ASSERT_CONTAINS(report, "step: rank 1 ends: computation");
  ASSERT_CONTAINS(report, "zoom: 0 to 1.5");
  ASSERT_CONTAINS(report, "pan: moved later\n");
  ASSERT_CONTAINS(report, "reset: 0 to 3.0");
  ASSERT_CONTAINS(report, "path: drawn only when asked for; waiting for progress|99");
  ASSERT_CONTAINS(report, "legend ends with: critical path\n");
  ASSERT_CONTAINS(report, "costliest site: MPI_Win_");
}

static void
a_part_has_true_times_and_causes_come_first(void)
{
  g_autofree char *report = drive(
      "part",
      "simulate --platform star:8 --scenario ialltoall --size 1000 --algorithm pairwise" IDEAL_COSTS
      "--timeline-from 4us --timeline-to 8us --timeline t.html");

  ASSERT_CONTAINS(report, "at the cut: []\n");
  ASSERT_CONTAINS(report, "|0 to 21 µs (21 µs)|begins before and goes on after the part shown");
  CU_ASSERT(g_regex_match_simple("order: rank 0: eager .data. arrives.*\\|rank 0 ends: "
                                 "recv.*\\|rank 0[^|]*: send.*\\|rank 0: eager .data. leaves",
                                 report, 0, 0));
  ASSERT_CONTAINS(report, "on the path: 1 of 8\n");
  ASSERT_CONTAINS(report, "nearest arrow: true\n");
  ASSERT_CONTAINS(report, "tooltip follows the view: true\n");
}

static void
the_keyboard_reaches_everything_among_1024_ranks(void)
{
  g_autofree char *report = drive(
      "keyboard",
      "simulate --platform fattree:32x32 --scenario ibcast --algorithm binomial --timeline t.html");

  ASSERT_CONTAINS(report, "table: Ranks 0 to 127 of 1024");
  ASSERT_CONTAINS(report, "go: 700 true\nscrollbar: 0.68\narrows: 701\npassing: 0\n");
  ASSERT_CONTAINS(report,
                  "zoom keeps the cursor: true\npan: true\nstep: true true\nthinner: true true\n");
  ASSERT_CONTAINS(report, "address: true\nrefusal: This page has no rank 5000.\nfits: true\n");
}

static void
findings_stay_apart_and_have_their_lines_and_remedies(void)
{
  g_autofree char *report =
      drive("findings", "simulate --platform star:2 --scenario " PROGRAMS
                        "three_findings.c" IDEAL_COSTS "--timeline-from 500us --timeline t.html");

  ASSERT_CONTAINS(report,
                  "|MPI_Put(&amp;argc, 1, MPI_INT, 1, 0, 1, MPI_INT, window);|To mend it: ");
  ASSERT_CONTAINS(report, "discs: true true\n");
  CU_ASSERT(g_regex_match_simple("before the cut: true .*, outside the part shown", report, 0, 0));
}

TEST_MAIN(TEST(the_mouse_works_and_names_stay_text),
          TEST(a_part_has_true_times_and_causes_come_first),
          TEST(the_keyboard_reaches_everything_among_1024_ranks),
          TEST(findings_stay_apart_and_have_their_lines_and_remedies))
