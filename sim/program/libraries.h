/* The shared libraries that a program is linked against, and which of them can be copied. */
#pragma once

#include "sim/program/object_file.h"

typedef struct {
  GPtrArray *copied;  /* ObjectFile: the program, then its libraries in the order of look-up */
  GArray *init_order; /* guint: indices of those, each after what it needs */
  GPtrArray *shared;  /* the paths of the libraries of which all ranks use one copy */
} Libraries;

/* Takes the program, whose name is its path. A library that is not found is an ERROR_INPUT. */
Libraries *libraries_new(ObjectFile *program, GError **error);
void libraries_free(Libraries *libraries);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Libraries, libraries_free)
