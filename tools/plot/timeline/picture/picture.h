/* The entry point of the module that draws a trace with Cairo. */
#pragma once

#include "sim/trace/trace.h"

typedef enum {
  PICTURE_SVG,
  PICTURE_PNG,
  PICTURE_PDF,
  PICTURE_FORMAT_COUNT,
} PictureFormat;

/* Returns the file's contents. */
typedef GBytes *PictureDraw(const Trace *trace, PictureFormat format, gboolean draw_path,
                            GError **error);
PictureDraw picture_draw;
