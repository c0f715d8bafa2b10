/* Users' lock and fence protocols: `--set rma.lock=mine.c`. */
#pragma once

#include "sim/base/finding.h"
#include "sim/base/settings.h"

/* Compiles and loads the file, once for the process, and makes its path a choice of rma.lock, of
 * rma.fence, or of both. All failures are ERROR_INPUT. The executable must export proto_*. */
gboolean user_protocol_load(const char *path, GError **error);
/* The same if the setting is one of those two and the value a C file, which must then suit it. */
gboolean user_protocol_load_for(const Setting *setting, const char *value, GError **error);

/* The paths of those loaded so far. */
const GSList *user_protocol_files(void);
/* The path of one that has changed a variable of its own, which all ranks share; or NULL. */
const char *user_protocol_with_changed_statics(void);
/* Whether the address is in the code of one. Safe in a signal handler. */
gboolean user_protocol_has(const void *address);
/* For a signal handler: the innermost of their frames on its stack, or NULL. */
Site user_protocol_frame(void);

/* Until it is called with NULL: aborts the process, with a message, once a protocol has computed
 * for seconds while `progress` stayed the same. That is called from a signal handler. */
void user_protocol_watch(guint64 (*progress)(gconstpointer data), gconstpointer data);
