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

void
checker_report(Checker *checker, Rule rule, const char *remedy, Party *parties, int count)
{
  const Finding finding = {rule, parties, count, remedy};
  Event event = {.kind = EVENT_FINDING,
                 .rank = parties[0].rank,
                 .start = checker->now,
                 .time = checker->now,
                 .finding = &finding};

  events_emit(checker->events, &event);
  for (int i = 0; i < count; i++)
    g_free((char *) parties[i].text);
}
