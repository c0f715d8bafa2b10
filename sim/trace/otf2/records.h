/* Writing one record through the OTF2 library. */
#pragma once

#include <otf2/otf2.h>

#include "sim/trace/otf2/call_log.h"

/* The log's indices are OTF2's references, but for groups, which come after the one of all
 * locations. */
#define GROUP_REFERENCE(index) ((index) + 1)

OTF2_ErrorCode otf2_write_record(OTF2_EvtWriter *writer, OTF2_TimeStamp time, const Record *record);
