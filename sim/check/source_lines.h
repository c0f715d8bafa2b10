/* From addresses in code to files and lines, through DWARF. */
#pragma once

#include "sim/base/finding.h"

typedef struct {
  const char *file; /* relative to the current folder if it lies below it */
  int line;
} SourceLine;

/* The line of the call that returns to `site`, or NULL if it is not known. One line always gives
 * the same pointer, whichever rank's copy of the program the site is in, and it lasts for the
 * process. After the first time for a site, this costs one look-up in a table. */
const SourceLine *source_line(Site site);
/* A site that stands for a line of a file that is not compiled code. */
Site source_site_of(const char *file, int line);

/* Says that the `size` bytes at `copy` hold the same code of the user's as those at `original`,
 * which was loaded from a file that can still be read. The original is a copy of itself. */
void source_add_copy(const void *copy, const void *original, gsize size);
/* Whether the address is in such a copy. Safe in a signal handler. */
gboolean source_is_users(const void *address);
