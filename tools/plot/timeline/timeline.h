/* Writing a trace in the format that a file's name asks for. */
#pragma once

#include "sim/trace/trace.h"

/* Refuses a name whose extension is no timeline's. */
gboolean timeline_check_name(const char *path, GError **error);

gboolean timeline_is_picture(const char *path);
gboolean timeline_is_page(const char *path);

/* Pictures draw the critical path only if asked to; the other formats always hold it. */
gboolean timeline_write(const Trace *trace, const char *path, gboolean draw_path, GError **error);
