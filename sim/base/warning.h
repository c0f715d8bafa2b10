/* How any layer says that something bears on a run's result. A warning is printed once, is kept in
 * the result, and does not change the exit status. */
#pragma once

#include "sim/base/event.h"

/* `kind` is a static word that scripts can select by: "unsafe". The message is one sentence, with
 * no prefix or newline. Repeats of one kind and message count as one warning. */
void events_warn(EventStream *stream, const char *kind, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* The same about a line of the user's program. Repeats of one kind and line count as one. */
void events_warn_at(EventStream *stream, const char *kind, int rank, Site site, const char *format,
                    ...) G_GNUC_PRINTF(5, 6);

/* The same with several sites, or a remedy. */
void events_emit_warning(EventStream *stream, const Warning *warning);
