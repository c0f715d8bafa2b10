/* Each rank's part in a collective scenario: its buffers, its call, and what it must end up with.
 */
#pragma once

#include "scenarios/scenario.h"
#include "sim/nbc_schedules/collective.h"

/* `shape` is from collective_run_shape, and `call` is static: "MPI_Ialltoall". */
gboolean exchange_run(Job *job, const char *call, const CollArgs *shape, const Workload *workload,
                      Measurement *measurement, GError **error);
