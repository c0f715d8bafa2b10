/* An OTF2 archive: NAME.otf2, NAME.def and the folder NAME. */
#pragma once

#include "sim/trace/otf2/call_log.h"
#include "sim/trace/trace.h"

/* Fails if NAME.def or NAME is there and is no part of an earlier archive. */
gboolean otf2_check_path(const char *path, GError **error);

/* Has the calls that overlap the selection, whole. `host_of_rank` may be NULL. An earlier archive
 * stays until the new one is complete. */
gboolean otf2_write(const CallLog *log, const Selection *selection, const int *host_of_rank,
                    const char *path, GError **error);
