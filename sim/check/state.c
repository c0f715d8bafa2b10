#include "sim/check/state.h"

const CallStack *
checker_stack(Checker *checker, int rank)
{
  const CheckedRank *state = &checker->ranks[rank];

  if (state->process == NULL)
    return NULL;
  if (checker->stack_owner != state)
    call_stack_take(&checker->stack, state->stack.start, state->stack.end);
  checker->stack_owner = checker->stack.count > 0 ? state : NULL;
  return &checker->stack;
}

Site
checker_trace(Checker *checker, int rank, Site site)
{
  const CallStack *stack = checker_stack(checker, rank);
  return stack != NULL ? call_stack_site(stack, site) : site;
}

Party
party_new(int rank, CallEvent call, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  const Party party = {rank, call.site, call.began, g_strdup_vprintf(format, arguments)};
  va_end(arguments);
  return party;
}

/* Takes the parties' texts. */
static gboolean
emit(Checker *checker, Event event, const char *kind, Party *parties, int count)
{
  const gboolean is_suppressed = kind != NULL && checker->suppressions != NULL &&
                                 suppressions_match(checker->suppressions, kind, parties, count);

  event.rank = parties[0].rank;
  event.start = event.time = checker->now;
  if (is_suppressed)
    checker->suppressed++;
  else
    events_emit(checker->events, &event);
  for (int i = 0; i < count; i++)
    g_free((char *) parties[i].text);
  return !is_suppressed;
}

gboolean
checker_report(Checker *checker, Rule rule, const char *remedy, Party *parties, int count)
{
  const char *kind = rule != RULE_DEADLOCK ? rule_info(rule)->name : NULL;
  g_autofree char *suppression = kind != NULL ? suppression_for(kind, parties) : NULL;
  const Finding finding = {rule, parties, count, remedy, suppression};

  return emit(checker, (Event){.kind = EVENT_FINDING, .finding = &finding}, kind, parties, count);
}

gboolean
checker_warn(Checker *checker, const char *kind, const char *remedy, Party *parties, int count)
{
  g_autofree char *suppression = suppression_for(kind, parties);
  const Warning warning = {kind, parties, count, remedy, suppression};

  return emit(checker, (Event){.kind = EVENT_WARNING, .warning = &warning}, kind, parties, count);
}
