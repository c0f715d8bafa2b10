/* A flawed schedule can run to its end, even with the right data, and its time then means nothing.
 * So a run with a user's algorithm is checked: a collective scenario's one call is proved, and in
 * any run the schedules must receive what they send. */
#include "sim/base/error.h"
#include "sim/nbc_schedules/verify/verify.h"
#include "sim/study/observers/measured_call.h"

typedef struct {
  guint64 messages, bytes;
} Tally;

typedef struct {
  Tally sent, received;
} Balance;

static void
count_step(const Event *event, gpointer data)
{
  Balance *balance = data;
  const char *kind = event->step.kind;
  Tally *tally = g_str_equal(kind, "send") || g_str_equal(kind, "signal") ? &balance->sent
                 : g_str_equal(kind, "recv") || g_str_equal(kind, "wait") ? &balance->received
                                                                          : NULL;
  if (tally != NULL) {
    tally->messages++;
    tally->bytes += event->step.bytes;
  }
}

static gboolean
has_users_algorithm(const Run *run)
{
  for (Collective each = 0; run->algorithm != NULL && each < COLL_COUNT; each++) {
    const CollAlgorithm *algorithm = run->algorithm->choice.named[each];
    if (algorithm != NULL && !algorithm_is_shipped(algorithm))
      return TRUE;
  }
  return FALSE;
}

static gpointer
attach(const RunContext *context)
{
  if (context->sweep->check == CHECK_OFF || !has_users_algorithm(context->run))
    return NULL;
  Balance *balance = g_new0(Balance, 1);
  events_observe(job_config(context->job)->events, EVENT_BIT(EVENT_STEP), count_step, balance);
  return balance;
}

/* A call that is too large to prove passes. */
static gboolean
prove_measured_call(const RunContext *context, GError **error)
{
  if (context->sweep->scenario->kind != SCENARIO_COLLECTIVE ||
      context->run->ranks > VERIFY_MAX_RANKS)
    return TRUE;
  g_auto(MeasuredCall) call = measured_call_of(context);
  g_autoptr(GError) flaw = NULL;
  if (verify_call(call.algorithm, &call.source, &flaw) || flaw->code != ERROR_FAILED)
    return TRUE;
  g_propagate_error(error, g_steal_pointer(&flaw));
  return FALSE;
}

static gboolean
check_balance(const Balance *balance, GError **error)
{
  const Tally sent = balance->sent, received = balance->received;
  if (sent.messages == received.messages && sent.bytes == received.bytes)
    return TRUE;
  g_set_error(error, FENCEPOST_ERROR, ERROR_FAILED,
              "the collectives' schedules have %" G_GUINT64_FORMAT " sends of %" G_GUINT64_FORMAT
              " bytes in all, but %" G_GUINT64_FORMAT " receives of %" G_GUINT64_FORMAT
              "; `simulate verify` finds the step",
              sent.messages, sent.bytes, received.messages, received.bytes);
  return FALSE;
}

static gboolean
finish(gpointer balance, const RunContext *context, GError **error)
{
  return balance == NULL || context->failure != NULL ||
         (prove_measured_call(context, error) && check_balance(balance, error));
}

const RunObserver user_algorithm_checker = {.attach = attach, .finish = finish, .release = g_free};
