/* The line under a race's table that says who wins. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define RACE                                                                                       \
  "simulate --platform star:8 --scenario bcast --size 8 --progress polling --algorithm "           \
  "linear,binomial "

/* On two ranks there is one message. On eight, the root's seven overheads in a row race three
 * latencies. */
static void
winners_of_different_contests_are_not_called_a_tie(void)
{
  g_autoptr(Command) turns = command_run(RACE "--set host.overhead=1ns,10us");
  g_autoptr(Command) tie = command_run(RACE "-n 2 --seed 1,2 --set seed.jitter=0");

  ASSERT_CONTAINS(turns->out, "Fastest: sometimes linear, sometimes binomial at 8 B.\n");
  ASSERT_CONTAINS(tie->out, "Fastest: linear or binomial at 8 B.\n");
}

TEST_MAIN(TEST(winners_of_different_contests_are_not_called_a_tie))
