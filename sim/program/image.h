/* A built program, and the loading of a private copy of it for each rank. */
#pragma once

#include "sim/program/linked/interface.h"

#include <glib.h>

typedef struct Image Image;
typedef void AnyFunction(void);

/* What the program gets in place of the library function with this name, or NULL. */
typedef AnyFunction *(*FindReplacement)(const char *name, gboolean instrumented);

typedef void StartFunction(int argc, char **argv, char **environment);
typedef void FinishFunction(void);

typedef struct {
  const ProgramDescriptor *descriptor;
  ProgramHooks *hooks; /* NULL unless it is instrumented */
  /* Loading runs none of these: they are for the rank to run. */
  StartFunction *const *constructors;
  FinishFunction *const *destructors;
  gsize constructor_count, destructor_count;
  const void *globals;
  gsize globals_size;
} ImageCopy;

/* Refuses, as ERROR_INPUT, what simulate-cc did not build. */
Image *image_new(GBytes *file, const char *name, FindReplacement find, GError **error);
void image_free(Image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, image_free)

gboolean image_is_instrumented(const Image *image);
/* What each copy takes before it touches its zeroed globals: memory mappings, and bytes. */
int image_mappings(const Image *image);
gsize image_bytes(const Image *image);

/* Loads `count` copies, for the life of the process, and returns a new array of them. */
ImageCopy *image_load(const Image *image, int count, GError **error);
