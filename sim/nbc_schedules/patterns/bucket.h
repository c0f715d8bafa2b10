/* The bucket scheme: a ring along each dimension of a torus in turn. */
#pragma once

#include "sim/nbc_schedules/patterns/ports.h"

extern const PortScheme bucket_scheme;
