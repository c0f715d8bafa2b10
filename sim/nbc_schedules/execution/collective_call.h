/* Starting a collective from MPI's arguments. */
#pragma once

#include "sim/nbc_schedules/execution/call_arguments.h"
#include "sim/runtime/request.h"

/* Never blocks. The request belongs to the endpoint's current operation, and holds on to the
 * communicator, the op and the datatypes. If the chosen algorithm cannot serve the call, this ends
 * the run through Launch.abort, and returns NULL if that returns. */
Request *collective_start(const CollectiveCall *call);
/* For a persistent collective: builds the schedule into `call->kept` and charges host.collective,
 * once for all its starts. It fails as collective_start does. */
gboolean collective_prepare(const CollectiveCall *call);

/* Where a communicator's local ranks are. It lasts as long as the communicator. */
const CollTopology *collective_topology(Comm *comm);
