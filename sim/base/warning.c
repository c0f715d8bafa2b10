#include "sim/base/warning.h"

void
events_emit_warning(EventStream *stream, const Warning *warning)
{
  const Party *first = &warning->parties[0];
  Event event = {.kind = EVENT_WARNING,
                 .rank = first->rank,
                 .start = first->time,
                 .time = first->time,
                 .warning = warning};
  events_emit(stream, &event);
}

G_GNUC_PRINTF(4, 0)
static void
warn(EventStream *stream, const char *kind, Party party, const char *format, va_list arguments)
{
  g_autofree char *text = g_strdup_vprintf(format, arguments);

  party.text = text;
  events_emit_warning(stream, &(Warning){kind, &party, 1, NULL, NULL});
}

void
events_warn(EventStream *stream, const char *kind, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  warn(stream, kind, (Party){.rank = NO_RANK}, format, arguments);
  va_end(arguments);
}

void
events_warn_at(EventStream *stream, const char *kind, int rank, Site site, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  warn(stream, kind, (Party){.rank = rank, .site = site}, format, arguments);
  va_end(arguments);
}
