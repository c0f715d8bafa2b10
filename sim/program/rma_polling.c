#include "sim/program/rma_polling.h"

#include "sim/program/fingerprint.h"

/* A read and its flush each cost the simulator about as much as this many polls. */
#define POLLS_PER_READ 5
/* A state that does not come round within this many calls is not a waiting loop's. */
#define LOOP_LENGTH_LIMIT 4096
/* A turn takes this fraction of the wait so far, which bounds the error. */
#define STEP_FRACTION 128
#define WAIT_LIMIT (3600 * TIME_S)

typedef struct {
  guint64 lull; /* the one that this is about */
  Site site;    /* where each turn begins; NULL until the rank's next call */
  guint64 locals, globals;
  gint64 turns;
  int calls, length; /* in this turn, and in the one before */
} Loop;

/* A time in which ranks only read, fetch and lock. */
static struct {
  guint64 number;
  gint64 reads, long_at;
  Time quiet_since; /* the latest read that was not a waiting loop's */
  gboolean hurried;
} lull;

static void
end_lull(void)
{
  lull.number++;
  lull.reads = 0;
}

static Loop *
loop_of(const Process *process)
{
  return rank_part(rank_of(process), PART_RMA_POLLING, sizeof(Loop), NULL);
}

static gboolean
only_waits(const Loop *loop)
{
  return loop->turns >= 2 && loop->calls <= loop->length;
}

static gboolean
may_be_polling(const Event *event)
{
  if (event->kind == EVENT_RMA)
    return event->rma->kind != RMA_PUT && event->rma->kind != RMA_ACCUMULATE;
  return event->kind == EVENT_SYNC_BEGIN && event->sync->kind >= SYNC_LOCK;
}

static void
on_event(const Event *event, G_GNUC_UNUSED gpointer unused)
{
  if (!may_be_polling(event)) {
    end_lull();
    return;
  }
  /* A loop of nothing but MPI_Win_sync sends no packet, and the transport sees it for what it is.
   */
  if ((event->kind == EVENT_SYNC_BEGIN && event->sync->kind == SYNC_MEMORY) ||
      ++lull.reads < lull.long_at)
    return;

  Loop *loop = loop_of(process_running);
  if (loop->lull != lull.number)
    *loop = (Loop){.lull = lull.number};
  if (!only_waits(loop))
    lull.quiet_since = event->time;
}

void
rma_polling_begin(EventStream *events, const Settings *settings)
{
  end_lull();
  lull.long_at = settings->spin_limit / POLLS_PER_READ;
  lull.hurried = FALSE;
  events_observe(events,
                 EVENT_BIT(EVENT_SEND) | EVENT_BIT(EVENT_COLLECTIVE) | EVENT_BIT(EVENT_RMA) |
                     EVENT_BIT(EVENT_SYNC_BEGIN),
                 on_event, NULL);
}

gboolean
rma_polling_has_hurried(void)
{
  return lull.hurried;
}

static void
set_flag(gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

static gboolean
is_set(gconstpointer flag)
{
  return *(const gboolean *) flag;
}

/* It waits as in a call, because the loop would serve other ranks meanwhile. */
static void
hurry(Endpoint *endpoint, Site site)
{
  const Time waited = transport_now(endpoint) - lull.quiet_since;
  gboolean over = FALSE;

  if (waited < STEP_FRACTION * TIME_US)
    return;
  lull.hurried = TRUE;
  transport_enter(endpoint, "a loop that polls window memory which does not change", site);
  if (waited <= WAIT_LIMIT)
    transport_timer(endpoint, waited / STEP_FRACTION, (Callback){set_flag, &over});
  transport_wait(endpoint, is_set, &over);
  transport_leave(endpoint);
}

/* The globals may be large, so they are compared only once. */
static void
end_turn(Process *process, Loop *loop)
{
  loop->length = loop->calls;
  loop->calls = 0;
  if (++loop->turns == 1)
    loop->globals = fingerprint_globals(rank_of(process));
  else if (loop->turns == 2 && loop->globals != fingerprint_globals(rank_of(process)))
    end_lull();
  else
    hurry(process->endpoint, loop->site);
}

/* A loop's first turn may differ from the rest, so until one comes round the place where turns
 * begin moves on, as in Brent's search for cycles. */
static gboolean
should_begin_turns_here(const Loop *loop)
{
  return loop->turns == 0 && (loop->calls & (loop->calls - 1)) == 0;
}

void
rma_polling_note_call(Process *process, Site site)
{
  if (lull.reads < lull.long_at)
    return;

  Loop *loop = loop_of(process);
  if (loop->lull != lull.number)
    return;
  if (site == loop->site && fingerprint_locals(site) == loop->locals) {
    end_turn(process, loop);
  } else if (++loop->calls > LOOP_LENGTH_LIMIT) {
    end_lull();
  } else if (should_begin_turns_here(loop)) {
    loop->site = site;
    loop->locals = fingerprint_locals(site);
  }
}
