/* The reader of GOAL files. Whatever it accepts must make a schedule. */
#include "scenarios/goal/goal.h"
#include "tests/fuzz/fuzz.h"

#define RANKS_TRIED 64

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(Goal) goal = goal_read(fuzz_file(bytes, length), &error);

  g_assert((goal == NULL) == (error != NULL));
  for (int rank = 0; goal != NULL && rank < MIN(goal->rank_count, RANKS_TRIED); rank++) {
    g_autoptr(Schedule) schedule = goal_schedule(goal, rank);
    g_assert(schedule != NULL);
  }
  return 0;
}
