/* A page to draw on, and the file that it becomes. */
#pragma once

#include "tools/plot/timeline/picture/pen.h"
#include "tools/plot/timeline/picture/picture_format.h"

#define PICTURE_WIDTH 800.0

typedef void (*DrawFunc)(Pen *pen, gconstpointer data);

/* Returns the file's contents. */
GBytes *canvas_draw(PictureFormat format, double height, const char *title, DrawFunc draw,
                    gconstpointer data, GError **error);
