/* Reading measured times, as docs/calibration.md describes their files. */
#pragma once

#include "sim/study/calibration/sample.h"

#define SAMPLES_FILE_LIMIT ((gsize) 16 << 20)

/* Reads the NULL-ended files, each a CSV file or OSU output, into a new array of Sample. A bad
 * line is an ERROR_INPUT with "PATH:LINE: ", and so is a file with no measurement. */
GArray *samples_read(char *const *paths, GError **error);
