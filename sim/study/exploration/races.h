/* What a finished execution shows of the others: each way in which one of its steps could have
 * gone differently. */
#pragma once

#include "sim/study/exploration/execution.h"

/* Of Step. Each is possible after the steps that do not follow from the one that it replaces. */
GArray *races_reverse(void);
/* Of Told, by time: the steps that had a rival, the calls that returned early, and those that are
 * waiting where they need not. */
GArray *races_tell(void);
