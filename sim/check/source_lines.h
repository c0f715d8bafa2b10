/* From addresses in code to files and lines, through DWARF. */
#pragma once

#include "sim/base/finding.h"
#include "sim/check/source/copies.h"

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

/* A site that stands for the first of these, and knows the others as its callers. They lie in the
 * original of the user's code. The same ones always give the same site. */
Site source_site_with_callers(const Site *sites, int count);
/* That for a site that is on the caller's stack now; any other is returned as it is. It is slow. */
Site source_site_on_stack(Site site);

typedef struct {
  const SourceLine *line;
  const char *function; /* or NULL */
} SourcePlace;

/* Of SourcePlace: the site's own, then its callers' upwards, with those of inlined functions. A
 * line that recursion repeats stands once. Empty if no line is known. It lasts for the process. */
const GArray *source_places(Site site);
