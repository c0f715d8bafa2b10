/* The ranks' copies of the user's code and globals. */
#pragma once

#include <glib.h>

/* Says that the `size` bytes at `copy` hold the same code of the user's as those at `original`,
 * which was loaded from a file that can still be read. The original is a copy of itself. */
void source_add_copy(const void *copy, const void *original, gsize size);
/* Whether the address is in such a copy. Safe in a signal handler. */
gboolean source_is_users(const void *address);
/* The same place in the original; the address itself if it is in no copy. */
const void *source_original(const void *address);
/* Where that original begins; NULL if the address is in no copy. */
const void *source_original_start(const void *address);
