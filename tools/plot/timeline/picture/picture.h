/* Draws a trace with Cairo. */
#pragma once

#include "sim/trace/trace.h"
#include "tools/plot/timeline/picture/picture_format.h"

/* Returns the file's contents. */
GBytes *picture_draw(const Trace *trace, PictureFormat format, gboolean draw_path, GError **error);
