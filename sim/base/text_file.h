/* Reading the text files that users give us. */
#pragma once

#include <glib.h>

/* For a format that declares its own encoding. A folder and a file above `limit` bytes are
 * ERROR_INPUT, by name, and so is a file that this command is to write. */
GString *file_read_bytes(const char *path, gsize limit, GError **error);

/* The same for UTF-8, or UTF-16 with its byte-order mark: the text in UTF-8, without that mark and
 * with every line ended by "\n". */
char *text_file_read(const char *path, gsize limit, GError **error);
