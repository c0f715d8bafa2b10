/* Reading the text files that users give us. */
#pragma once

#include <glib.h>

/* Returns a UTF-8 file's text without its byte-order mark and with every line ended by "\n".
 * A folder, a file above `limit` bytes and bytes that are not UTF-8 are ERROR_INPUT, by name. */
char *text_file_read(const char *path, gsize limit, GError **error);
