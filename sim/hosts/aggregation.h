/* The hosts' side of reductions in switches: who meets whom, what that costs a rank, and the data.
 */
#pragma once

#include "sim/hosts/node.h"

/* As transport_aggregate. */
void aggregation_start(Endpoint *endpoint, const Aggregation *aggregation);
void aggregations_free(Machine *machine);
