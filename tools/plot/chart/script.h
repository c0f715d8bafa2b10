/* A chart as a gnuplot script that holds its own data, written for people to restyle. */
#pragma once

#include "tools/plot/chart/chart.h"

typedef enum {
  PICTURE_SVG,
  PICTURE_PNG,
  PICTURE_PDF,
  PICTURE_FORMAT_COUNT,
} PictureFormat;

/* The script draws into the file `name`, in the folder where it is run. */
char *script_new(const Chart *chart, PictureFormat format, const char *name);
