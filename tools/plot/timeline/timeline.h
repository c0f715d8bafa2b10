/* Writing a trace in the format that a file's name asks for. */
#pragma once

#include "sim/trace/trace.h"

typedef enum {
  TIMELINE_PICTURE,
  TIMELINE_PAGE,
  TIMELINE_EXPORT,
  TIMELINE_ARCHIVE, /* OTF2, which is made of calls and not of a trace */
} TimelineKind;

gboolean timeline_check_name(const char *path, GError **error);
TimelineKind timeline_kind(const char *path);

/* Of any kind but an archive. `draw_path` is for pictures; the others always have the trace's
 * critical path. */
gboolean timeline_write(const Trace *trace, const char *path, gboolean draw_path, GError **error);
