/* What users' files add for the rest of the process: parameters, and names that phases can run. */
#pragma once

#include "fencepost/schedule.h"

#include <glib.h>

/* Declares its parameters as settings, so it must come before any Settings is initialised. The
 * algorithm must last. Adding it again does nothing. */
gboolean users_algorithms_add(const CollAlgorithm *algorithm, GError **error);

/* Ours or one that was added. Fails as catalogue_find does. */
const CollAlgorithm *algorithm_find_anywhere(Collective collective, const char *name,
                                             GError **error);
