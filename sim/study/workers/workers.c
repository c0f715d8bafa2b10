#include "sim/study/workers/workers.h"

#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "sim/base/error.h"
#include "sim/base/units.h"
#include "sim/study/workers/loader.h"
#include "sim/study/workers/memory.h"
#include "sim/study/workers/meter.h"

#define METER_PERIOD_MS 250
/* How long interrupted tasks get to say where they stand. */
#define GRACE_PERIOD ((gint64) 2 * G_USEC_PER_SEC)

/* A place for one running task, with the mailbox of the same index. */
typedef struct {
  Loader *loader; /* NULL while the slot is free */
  guint task;
} Slot;

typedef struct {
  Work work;
  Slot *slots;
  Mailbox *mailboxes;
  GPtrArray *loaders;
  Loader *latest;         /* the loader of the last task that began, while it lives */
  TaskOutcome **outcomes; /* by task, from its end until its turn */
  guint begun, ended, delivered;
  guint64 memory_limit, memory_used;
  gboolean abandoned;
  int signals; /* a signalfd */
  int signal;
  gint64 deadline; /* after a signal */
  Meter meter;
} Pool;

/* ---- Outcomes ---- */

static void
end_task(Pool *pool, int index, int wait_status)
{
  Slot *slot = &pool->slots[index];
  TaskOutcome *outcome = mailbox_take_outcome(&pool->mailboxes[index], wait_status);

  outcome->interrupted = pool->signal != 0;
  if (pool->work.ended != NULL && !pool->abandoned)
    pool->work.ended(slot->task, outcome, pool->work.data);
  pool->outcomes[slot->task] = outcome;
  pool->memory_used -= pool->work.tasks[slot->task].memory;
  pool->ended++;
  slot->loader = NULL;
}

static void
deliver_outcomes(Pool *pool)
{
  while (pool->delivered < pool->begun && pool->outcomes[pool->delivered] != NULL) {
    TaskOutcome *outcome = pool->outcomes[pool->delivered];
    meter_hide(&pool->meter);
    if (!pool->abandoned)
      pool->abandoned = !pool->work.finished(pool->delivered, outcome, pool->work.data);
    task_outcome_free(outcome);
    pool->delivered++;
  }
}

/* ---- Loaders ---- */

/* The first slot whose task the loader runs or, for NULL, the first free one; else -1. */
static int
find_slot(const Pool *pool, const Loader *loader)
{
  for (int i = 0; i < pool->work.jobs; i++)
    if (pool->slots[i].loader == loader)
      return i;
  return -1;
}

static void
retire_loader(Pool *pool, Loader *loader)
{
  const int wait_status = loader_stop(loader);

  for (int slot = find_slot(pool, loader); slot >= 0; slot = find_slot(pool, loader))
    end_task(pool, slot, wait_status);
  if (pool->latest == loader)
    pool->latest = NULL;
  pool->memory_used -= loader->memory;
  g_ptr_array_remove(pool->loaders, loader);
}

static void
hear_loader(Pool *pool, Loader *loader)
{
  int slot = 0;
  int wait_status = 0;
  const gboolean is_alive = loader_receive(loader, &slot, &wait_status);

  if (is_alive)
    end_task(pool, slot, wait_status);
  if (!is_alive || (loader != pool->latest && find_slot(pool, loader) < 0))
    retire_loader(pool, loader);
}

static gboolean
next_task_has_loader(const Pool *pool)
{
  const Task *task = &pool->work.tasks[pool->begun];
  return pool->latest != NULL && task[-1].loader == task->loader;
}

/* Makes `latest` the loader of the next task. */
static gboolean
prepare_loader(Pool *pool)
{
  Loader started;

  if (next_task_has_loader(pool))
    return TRUE;
  if (pool->latest != NULL && find_slot(pool, pool->latest) < 0)
    retire_loader(pool, pool->latest);
  if (!loader_start(&started, &pool->work, pool->begun, pool->mailboxes))
    return FALSE;
  started.memory = pool->work.tasks[pool->begun].loader_memory;
  pool->memory_used += started.memory;
  pool->latest = g_memdup2(&started, sizeof started);
  g_ptr_array_add(pool->loaders, pool->latest);
  return TRUE;
}

/* ---- The loop ---- */

static gboolean
begin_tasks(Pool *pool)
{
  while (pool->signal == 0 && pool->begun < pool->work.count) {
    const Task *task = &pool->work.tasks[pool->begun];
    const guint64 memory = task->memory + (next_task_has_loader(pool) ? 0 : task->loader_memory);
    const int slot = find_slot(pool, NULL);
    if (slot < 0 || (pool->begun > pool->ended && pool->memory_used + memory > pool->memory_limit))
      break;
    if (!prepare_loader(pool))
      return FALSE;
    pool->slots[slot] = (Slot){pool->latest, pool->begun};
    pool->memory_used += task->memory;
    loader_send_task(pool->latest, pool->begun++, slot);
  }
  return TRUE;
}

static void
hear_signals(Pool *pool)
{
  struct signalfd_siginfo signalled;

  if (read(pool->signals, &signalled, sizeof signalled) <= 0 || pool->signal != 0)
    return;
  pool->signal = (int) signalled.ssi_signo;
  pool->deadline = g_get_monotonic_time() + GRACE_PERIOD;
  for (guint i = 0; i < pool->loaders->len; i++)
    loader_interrupt(pool->loaders->pdata[i]);
}

static void
wait_for_news(Pool *pool)
{
  const guint count = pool->loaders->len;
  g_autofree struct pollfd *watched = g_new0(struct pollfd, count + 1);

  for (guint i = 0; i < count; i++)
    watched[i] = (struct pollfd){((const Loader *) pool->loaders->pdata[i])->socket, POLLIN, 0};
  watched[count] = (struct pollfd){pool->signals, POLLIN, 0};
  poll(watched, count + 1, METER_PERIOD_MS);

  /* Signals first: a task that Ctrl-C has ended must not pass for one that failed. */
  hear_signals(pool);
  for (guint i = count; i-- > 0;)
    if (watched[i].revents != 0)
      hear_loader(pool, pool->loaders->pdata[i]);
}

static gboolean
run_tasks(Pool *pool)
{
  while (!pool->abandoned && (pool->signal == 0 || g_get_monotonic_time() < pool->deadline)) {
    if (!begin_tasks(pool))
      return FALSE;
    if (pool->ended == pool->begun)
      break;
    meter_update(&pool->meter, pool->ended);
    wait_for_news(pool);
    deliver_outcomes(pool);
  }
  return TRUE;
}

/* ---- Setting up ---- */

static gboolean
open_mailboxes(Pool *pool)
{
  struct rlimit files;
  gboolean opened = TRUE;

  if (getrlimit(RLIMIT_NOFILE, &files) == 0)
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
  for (int i = 0; i < pool->work.jobs; i++)
    opened &= mailbox_open(&pool->mailboxes[i]);
  return opened;
}

static void
close_pool(Pool *pool)
{
  while (pool->loaders->len > 0)
    retire_loader(pool, pool->loaders->pdata[0]);
  deliver_outcomes(pool);
  meter_hide(&pool->meter);

  for (int i = 0; i < pool->work.jobs; i++)
    mailbox_close(&pool->mailboxes[i]);
  close(pool->signals);
  g_ptr_array_unref(pool->loaders);
  g_free(pool->outcomes);
  g_free(pool->mailboxes);
  g_free(pool->slots);
}

static sigset_t
ending_signals(void)
{
  sigset_t signals;
  struct sigaction on_hangup;

  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  /* A blocked signal is heard even if it is ignored, which would undo nohup. */
  if (sigaction(SIGHUP, NULL, &on_hangup) == 0 && on_hangup.sa_handler != SIG_IGN)
    sigaddset(&signals, SIGHUP);
  return signals;
}

int
workers_run(const Work *work, GError **error)
{
  const sigset_t ending = ending_signals();
  sigset_t before;

  sigprocmask(SIG_BLOCK, &ending, &before);
  signal(SIGCHLD, SIG_DFL);

  Pool pool = {
      .work = *work,
      .slots = g_new0(Slot, work->jobs),
      .mailboxes = g_new0(Mailbox, work->jobs),
      .loaders = g_ptr_array_new_with_free_func(g_free),
      .outcomes = g_new0(TaskOutcome *, work->count),
      .memory_limit = memory_available(),
      .signals = signalfd(-1, &ending, SFD_CLOEXEC | SFD_NONBLOCK),
      .meter = meter_start(work->count),
  };
  pool.work.jobs = (int) MIN((guint) work->jobs, work->count);
  const gboolean succeeded = open_mailboxes(&pool) && pool.signals >= 0 && run_tasks(&pool);
  if (!succeeded) {
    error_input(error, "cannot start %d runs at once: %s", pool.work.jobs, g_strerror(errno));
    pool.abandoned = TRUE;
  }
  close_pool(&pool);
  if (pool.signal == 0)
    sigprocmask(SIG_SETMASK, &before, NULL);
  return succeeded ? pool.signal : -1;
}

/* A batch system may have bound us to some of the machine's cores. */
static int
usable_cores(void)
{
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : WORKERS_LIMIT;
}

gboolean
workers_parse_jobs(const char *text, int *jobs, GError **error)
{
  gint64 number = usable_cores();

  if (text != NULL && !units_parse_integer(text, 1, WORKERS_LIMIT, &number, error)) {
    g_prefix_error(error, "--jobs: ");
    return FALSE;
  }
  *jobs = (int) number;
  return TRUE;
}
