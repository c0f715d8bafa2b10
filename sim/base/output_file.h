/* Writing the files that users ask for, so that none is ever lost or half written. */
#pragma once

#include <glib.h>

/* The index of the path's extension among the NULL-ended ones (".json"), in any letter case; or -1,
 * with an ERROR_INPUT that lists them. */
int output_file_format(const char *path, const char *const *extensions, GError **error);

/* Finds, before the work starts, what would keep the file from being written. From then on, a pipe
 * that its reader has closed no longer ends the process, since the file is still wanted. */
gboolean output_file_check(const char *path, GError **error);
/* Whether such a pipe has been written to. */
gboolean output_pipe_was_closed(void);

/* Makes the file an input of this command, which no output may replace under any name. Fails if it
 * has been checked as an output. */
gboolean output_file_spare(const char *input, GError **error);

/* Replaces the file atomically, or the one that it links to. A length of -1 is for a string. */
gboolean output_file_write(const char *path, const char *contents, gssize length, GError **error);
