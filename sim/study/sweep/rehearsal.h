/* Admitting runs calls their algorithms, so a user's are first tried in a process that may crash.
 */
#pragma once

#include "sim/study/sweep/sweep.h"

/* Before sweep_expand. Fails, as ERROR_FAILED, if that would crash. */
gboolean sweep_rehearse(Sweep *sweep, GError **error);
