/* Files that live in memory only, and so need no cleaning up however the process ends. */
#pragma once

#include <glib.h>

/* Returns the descriptor of a new one that holds the bytes, or -1 with an ERROR_INPUT. */
int memory_file_new(const void *bytes, gsize size, GError **error);

/* A new path to it, which the loader has not seen before. */
char *memory_file_path(int descriptor);

/* Loads the bytes as a shared object, apart from any that were loaded before, and returns dlopen's
 * handle. `name` is for messages. The file stays open, for looking up lines in it. */
void *memory_file_load(const void *bytes, gsize size, const char *name, GError **error);
