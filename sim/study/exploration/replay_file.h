/* A guide as a file, for --replay. */
#pragma once

#include "sim/study/exploration/step.h"

gboolean replay_file_write(const char *path, const GArray *guide, int ranks, GError **error);
/* A new guide. The file must be of so many ranks. */
GArray *replay_file_read(const char *path, int ranks, GError **error);
