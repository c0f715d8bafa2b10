/* A platform's topology, coloured by how busy each link was. */
#pragma once

#include "sim/platform/platform.h"
#include "tools/plot/timeline/picture/picture_format.h"

/* `loads` has for each link the share of the time for which it was busy. Returns the file. */
GBytes *network_picture_draw(Platform *platform, const double *loads, const char *title,
                             PictureFormat format, GError **error);
