/* Where the product's own files are, in a build tree or in an installation that may have been
 * moved. Both are found from the running executable. */
#pragma once

#include <glib.h>

typedef enum {
  INSTALL_PROGRAMS,  /* simulate and simulate-cc */
  INSTALL_HEADERS,   /* mpi.h and fencepost/ */
  INSTALL_LIBRARIES, /* what is linked into users' programs */
  INSTALL_PLATFORMS,
  INSTALL_LESSONS,
  INSTALL_KIT, /* what `simulate measure` copies */
} InstallFolder;

/* The absolute path of `name` in the folder, or of the folder if `name` is NULL. */
char *install_path(InstallFolder folder, const char *name);

/* The sorted, NULL-ended names of the folder's files that end in `suffix`. */
GStrv install_list(InstallFolder folder, const char *suffix);
