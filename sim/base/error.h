/* Errors that end a command. */
#pragma once

#include <glib.h>

#define FENCEPOST_ERROR (fencepost_error_quark())
GQuark fencepost_error_quark(void);

/* The codes are the exit statuses. */
typedef enum {
  ERROR_FAILED = 1, /* the program failed, or data or a schedule was wrong */
  ERROR_INPUT = 2,  /* bad options or files, or a limit passed */
  ERROR_MISUSE = 3, /* misuse of MPI, or a deadlock */
} ErrorCode;

/* Sets an ERROR_INPUT. Returns FALSE, so that a check can end with it. */
gboolean error_input(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Sets "unknown WHAT 'NAME'", with the nearest of the NULL-ended names, or all if they are few. */
gboolean error_unknown_name(GError **error, const char *what, const char *name,
                            const char *const *names);

/* The name that `name` is likely a misspelling of, or NULL. */
const char *nearest_name(const char *name, const char *const *names);
