/* The readers of each format of measurements. They append to `samples` and may overwrite the text.
 * On an error, `line` is the one to blame, or 0. */
#pragma once

#include "sim/study/calibration/sample.h"

gboolean samples_from_csv(char *text, GArray *samples, int *line, GError **error);

gboolean text_is_osu_output(const char *text);
gboolean samples_from_osu(char *text, GArray *samples, int *line, GError **error);
