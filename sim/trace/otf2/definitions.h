/* The global definitions of an OTF2 archive: what its records' references stand for. */
#pragma once

#include <otf2/otf2.h>

#include "sim/trace/otf2/call_log.h"

/* `event_counts` has one for each rank; `host_of_rank` may be NULL. */
void otf2_write_definitions(OTF2_GlobalDefWriter *writer, const CallLog *log,
                            const guint64 *event_counts, const int *host_of_rank);
