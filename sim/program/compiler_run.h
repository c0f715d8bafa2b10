/* Running the compiler, and explaining what it says about calls that mpi.h lacks. */
#pragma once

#include <glib.h>

/* Passes on its diagnostics, and gives its wait status. FALSE if it could not be started. */
gboolean compiler_run(char **words, GSpawnFlags flags, int *status, GError **error);
