#include "sim/check/state.h"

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
