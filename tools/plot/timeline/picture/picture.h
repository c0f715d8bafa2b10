/* Draws a trace with Cairo. */
#pragma once

#include "sim/trace/trace.h"

typedef enum {
  PICTURE_SVG,
  PICTURE_PNG,
  PICTURE_PDF,
  PICTURE_FORMAT_COUNT,
} PictureFormat;

/* Returns the file's contents. */
GBytes *picture_draw(const Trace *trace, PictureFormat format, gboolean draw_path, GError **error);
