/* What the command says beside its results: a line each, on standard error. */
#pragma once

#include <glib.h>

void say_error(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* The same note is given only once. */
void say_note(const char *format, ...) G_GNUC_PRINTF(1, 2);

typedef struct {
  const char *kind, *message; /* static, interned */
} SaidWarning;

/* A note that bears on all of the command's results, and goes into each. */
void say_warning(const char *kind, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* In the order in which they were said; NULL after the last. */
const SaidWarning *said_warning(guint index);
