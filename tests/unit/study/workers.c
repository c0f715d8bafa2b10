#include "sim/study/workers/workers.h"

#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "sim/study/workers/memory.h"
#include "tests/support/suite.h"

#define TASKS 6
#define NOBODY (-1)

/* In memory that all the processes share. */
typedef struct {
  int dying_task, dying_loader;
  int loads, running, overlaps;
  char log[256];
} Trial;

static gpointer
load(guint task, gpointer data)
{
  Trial *trial = data;

  g_atomic_int_inc(&trial->loads);
  if ((int) task / 3 == trial->dying_loader)
    raise(SIGKILL);
  return GUINT_TO_POINTER(task / 3);
}

static char *
run(guint task, gpointer loaded, gpointer data)
{
  Trial *trial = data;

  if (g_atomic_int_add(&trial->running, 1) > 0)
    g_atomic_int_inc(&trial->overlaps);
  /* Later tasks end sooner. */
  g_usleep(2000UL * (TASKS - task));
  g_atomic_int_add(&trial->running, -1);
  if ((int) task == trial->dying_task)
    raise(SIGKILL);
  printf("%u", task);
  return g_strdup_printf("%c", 'a' + GPOINTER_TO_INT(loaded));
}

static gboolean
finished(G_GNUC_UNUSED guint task, const TaskOutcome *outcome, gpointer data)
{
  Trial *trial = data;

  if (outcome->report == NULL) {
    ASSERT_CONTAINS(outcome->death, "signal 9");
    g_strlcat(trial->log, "--", sizeof trial->log);
  } else {
    g_strlcat(trial->log, outcome->report, sizeof trial->log);
    g_strlcat(trial->log, g_bytes_get_data(outcome->out, NULL), sizeof trial->log);
  }
  return TRUE;
}

/* Three tasks for each of two loaders, four at once. */
static Trial
try_tasks(Trial plan, guint64 memory)
{
  Trial *trial = mmap(NULL, sizeof plan, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  Task tasks[TASKS];

  *trial = plan;
  for (guint i = 0; i < TASKS; i++)
    tasks[i] = (Task){.loader = i / 3, .memory = memory};
  ASSERT_INT(workers_run(&(Work){tasks, TASKS, 4, TRUE, load, run, NULL, finished, trial}, NULL),
             0);
  plan = *trial;
  munmap(trial, sizeof plan);
  return plan;
}

static void
outcomes_come_in_order_and_neighbours_share_a_loader(void)
{
  const Trial trial = try_tasks((Trial){.dying_task = NOBODY, .dying_loader = NOBODY}, 0);

  CU_ASSERT_STRING_EQUAL(trial.log, "a0a1a2b3b4b5");
  ASSERT_INT(trial.loads, 2);
}

static void
a_death_costs_no_other_task(void)
{
  const Trial task = try_tasks((Trial){.dying_task = 1, .dying_loader = NOBODY}, 0);
  const Trial loader = try_tasks((Trial){.dying_task = NOBODY, .dying_loader = 0}, 0);

  CU_ASSERT_STRING_EQUAL(task.log, "a0--a2b3b4b5");
  CU_ASSERT_STRING_EQUAL(loader.log, "------b3b4b5");
}

static void
tasks_that_do_not_fit_together_take_turns(void)
{
  const Trial trial =
      try_tasks((Trial){.dying_task = NOBODY, .dying_loader = NOBODY}, memory_available());

  CU_ASSERT_STRING_EQUAL(trial.log, "a0a1a2b3b4b5");
  ASSERT_INT(trial.overlaps, 0);
}

TEST_MAIN(TEST(outcomes_come_in_order_and_neighbours_share_a_loader),
          TEST(a_death_costs_no_other_task), TEST(tasks_that_do_not_fit_together_take_turns))
