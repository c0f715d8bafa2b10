/* Writing the files that users ask for, so that none is ever lost or half written. */
#pragma once

#include <glib.h>

/* The index of the path's extension among the NULL-ended ones (".json"), in any letter case; or -1,
 * with an ERROR_INPUT that lists them. */
int output_file_format(const char *path, const char *const *extensions, GError **error);

/* Finds, before the work starts, what would keep the file from being written. Changes nothing. */
gboolean output_file_check(const char *path, GError **error);

/* Fails if the file, under whatever name, is one of the NULL-ended inputs. */
gboolean output_file_check_apart(const char *path, char *const *inputs, GError **error);

/* Replaces the file atomically, or the one that it links to. A length of -1 is for a string. */
gboolean output_file_write(const char *path, const char *contents, gssize length, GError **error);
