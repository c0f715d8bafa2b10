/* Who has used each byte of one rank. If accesses are noted in an order in which they can run,
 * every conflict shows as one that does not follow the last writer, or a reader since. */
#pragma once

#include "sim/nbc_schedules/verify/span_map.h"

typedef struct {
  SpanMap memory;
  GArray *readers;
} AccessLog;

typedef struct {
  int who; /* any number from 0 */
  /* Asked for each earlier access that conflicts. FALSE ends the search. */
  gboolean (*follows)(gpointer data, int earlier, Buf bytes);
  gpointer data;
} Accessor;

void access_log_init(AccessLog *log, const Schedule *schedule);
void access_log_clear(AccessLog *log);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AccessLog, access_log_clear)

gboolean access_log_read(AccessLog *log, const Accessor *accessor, Buf buf);
gboolean access_log_write(AccessLog *log, const Accessor *accessor, Buf buf);
/* All that a step reads and writes at its own rank. */
gboolean access_log_step(AccessLog *log, const Accessor *accessor, const Step *step);
