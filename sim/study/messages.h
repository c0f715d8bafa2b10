/* What the command says beside its results: a line each, on standard error. */
#pragma once

#include <glib.h>

void say_error(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* The same note is given only once. */
void say_note(const char *format, ...) G_GNUC_PRINTF(1, 2);
