#include "scenarios/goal/audit.h"

#include "sim/base/error.h"
#include "sim/check/source_lines.h"
#include "sim/runtime/comm.h"
#include "sim/runtime/p2p.h"

#define SHOWN_OPERATIONS 8
#define UNFINISHED ((Time) -1)

struct GoalAudit {
  const Goal *goal;
  Job *job;
  Time *began; /* by operation, once it has finished */
  struct {
    const GoalOperation *receive; /* the first whose message was too long; or NULL */
    int rank;
    guint64 bytes;
  } cut;
};

static Time *
start_of(const GoalAudit *audit, const GoalOperation *operation)
{
  return &audit->began[operation - &g_array_index(audit->goal->operations, GoalOperation, 0)];
}

static gboolean
has_finished(const GoalAudit *audit, int rank, StepId step)
{
  return *start_of(audit, goal_operation(audit->goal, rank, step)) != UNFINISHED;
}

/* An operation that has not finished is where its rank is now. */
static Party
party_at(const GoalAudit *audit, int rank, const GoalOperation *operation, const char *text)
{
  const Time start = *start_of(audit, operation);

  return (Party){rank, source_site_of(audit->goal->path, operation->line),
                 start != UNFINISHED ? start : machine_now(job_machine(audit->job)), text};
}

static void
on_step(const Event *event, gpointer data)
{
  GoalAudit *audit = data;
  const GoalOperation *operation = goal_operation(audit->goal, event->rank, event->step.index);

  *start_of(audit, operation) = event->start;
  if (event->step.bytes > operation->amount && audit->cut.receive == NULL) {
    audit->cut.receive = operation;
    audit->cut.rank = event->rank;
    audit->cut.bytes = event->step.bytes;
  }
}

static void
emit(const GoalAudit *audit, const Finding *finding)
{
  const Time now = machine_now(job_machine(audit->job));
  Event event = {.kind = EVENT_FINDING,
                 .rank = finding->parties[0].rank,
                 .start = now,
                 .time = now,
                 .finding = finding};

  events_emit(job_config(audit->job)->events, &event);
}

/* ---- Deadlocks ---- */

/* The rank's first operation that has started and not finished, or NULL. */
static const GoalOperation *
first_stuck(const GoalAudit *audit, int rank)
{
  const Goal *goal = audit->goal;
  g_autofree guint8 *waiting = g_new0(guint8, goal->ranks[rank].operations);

  for (guint i = 0; i < goal->ranks[rank].dependencies; i++) {
    const GoalDependency *dependency = goal_dependency(goal, rank, i);
    waiting[dependency->step] |= !has_finished(audit, rank, dependency->required);
  }
  for (StepId step = 0; step < (StepId) goal->ranks[rank].operations; step++)
    if (!waiting[step] && !has_finished(audit, rank, step))
      return goal_operation(goal, rank, step);
  return NULL;
}

static char *
describe_wait(int rank, const GoalOperation *operation)
{
  if (operation->kind == STEP_SEND)
    return g_strdup_printf("rank %d waits for rank %d to receive this message, which is too long "
                           "to be sent eagerly",
                           rank, operation->peer);
  if (operation->peer == STEP_ANY)
    return g_strdup_printf("rank %d waits here for a message that no rank sends", rank);
  return g_strdup_printf("rank %d waits here for a message that rank %d never sends", rank,
                         operation->peer);
}

static void
report_deadlock(G_GNUC_UNUSED EventStream *events, G_GNUC_UNUSED Time now,
                G_GNUC_UNUSED const Standing *standings, int ranks, gpointer data)
{
  const GoalAudit *audit = data;
  g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
  Party parties[SHOWN_OPERATIONS];
  int count = 0;

  for (int rank = 0; rank < ranks && count < SHOWN_OPERATIONS; rank++) {
    const GoalOperation *stuck = first_stuck(audit, rank);
    if (stuck == NULL)
      continue;
    g_ptr_array_add(texts, describe_wait(rank, stuck));
    parties[count] = party_at(audit, rank, stuck, texts->pdata[count]);
    count++;
  }
  emit(audit, &(Finding){RULE_DEADLOCK, parties, count,
                         "give each recv a send with the same tag, and let neither require, "
                         "through other ranks, the end of the other",
                         NULL});
}

/* ---- Messages that do not fit their receives ---- */

/* Takes the text. */
static gboolean
report_mismatch(const GoalAudit *audit, int rank, const GoalOperation *operation, char *text,
                GError **error)
{
  const Party party = party_at(audit, rank, operation, text);

  emit(audit, &(Finding){RULE_COLLECTIVE_MISMATCH, &party, 1,
                         "give each send a recv with the same tag and at least its size", NULL});
  g_set_error_literal(error, FENCEPOST_ERROR, ERROR_MISUSE, text);
  g_free(text);
  return FALSE;
}

/* Messages with one tag are received in order, so it is the last of them that is left over. */
static const GoalOperation *
last_send(const Goal *goal, const ArrivalInfo *message, int target)
{
  for (StepId step = (StepId) goal->ranks[message->sender].operations - 1;; step--) {
    const GoalOperation *send = goal_operation(goal, message->sender, step);
    if (send->kind == STEP_SEND && send->peer == target &&
        send->tag == (message->envelope.tag & G_MAXINT))
      return send;
  }
}

gboolean
goal_audit_messages(const GoalAudit *audit, GError **error)
{
  if (audit->cut.receive != NULL)
    return report_mismatch(audit, audit->cut.rank, audit->cut.receive,
                           g_strdup_printf("rank %d has room here for %" G_GUINT64_FORMAT
                                           " bytes, but the message has %" G_GUINT64_FORMAT,
                                           audit->cut.rank, audit->cut.receive->amount,
                                           audit->cut.bytes),
                           error);

  for (int rank = 0; rank < audit->goal->rank_count; rank++) {
    Process *process = job_process(audit->job, rank);
    if (process->counters.unexpected_now == 0)
      continue;
    const Envelope any = {comm_collective_context(comm_world(process)), P2P_ANY, P2P_ANY};
    const ArrivalInfo *message = p2p_arrival_info(p2p_probe(process, any));
    return report_mismatch(
        audit, message->sender, last_send(audit->goal, message, rank),
        g_strdup_printf("rank %d never receives this message of rank %d", rank, message->sender),
        error);
  }
  return TRUE;
}

GoalAudit *
goal_audit_new(const Goal *goal, Job *job)
{
  GoalAudit *audit = g_new(GoalAudit, 1);

  *audit = (GoalAudit){.goal = goal, .job = job, .began = g_new(Time, goal->operations->len)};
  for (guint i = 0; i < goal->operations->len; i++)
    audit->began[i] = UNFINISHED;
  events_observe(job_config(job)->events, EVENT_BIT(EVENT_STEP), on_step, audit);
  job_set_deadlock_reporter(job, report_deadlock, audit);
  return audit;
}

void
goal_audit_free(GoalAudit *audit)
{
  g_free(audit->began);
  g_free(audit);
}
