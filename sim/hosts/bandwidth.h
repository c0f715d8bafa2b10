/* A rate that several agents share, each at no more than its own. Work is charged ahead of the
 * clock and in any order, so this keeps how much of the rate is taken at each time to come. */
#pragma once

#include "sim/base/units.h"

/* Work of at most this many bytes does not wait behind longer work. */
#define SHORT_BYTES (64 << 10)

typedef struct Bandwidth Bandwidth;

Bandwidth *bandwidth_new(double rate, int sharers);
void bandwidth_free(Bandwidth *bandwidth);

/* Takes what earlier work has left of the rate, and returns how long that makes work that alone
 * would take `duration` from `start`. Short work gets at least its sharer's part. */
Time bandwidth_take(Bandwidth *bandwidth, Time now, Time start, guint64 bytes, Time duration);
