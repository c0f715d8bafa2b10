/* The real machines that can be named as platforms. Each is a shipped settings file whose head
 * gives its shape, as "# Platform: SHAPE". */
#pragma once

#include "sim/base/settings.h"

typedef struct {
  char *summary; /* the file's first line */
  char *shape;
  GStrv lines;
} FittedMachine;

/* NULL if no such machine is shipped, or its shape is not known. */
FittedMachine *fitted_machine_open(const char *name);
void fitted_machine_free(FittedMachine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FittedMachine, fitted_machine_free)

gboolean fitted_machine_apply(const FittedMachine *machine, Settings *settings, GError **error);
