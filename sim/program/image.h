/* A built program with its shared libraries, and the private copy of them that each rank runs. */
#pragma once

#include "sim/program/linked/interface.h"
#include "sim/program/loader.h"

typedef struct Image Image;
typedef void AnyFunction(void);

/* What the program gets in place of the library function with this name, or NULL. */
typedef AnyFunction *(*FindReplacement)(const char *name, gboolean instrumented);

typedef struct {
  gboolean reports_accesses; /* some of it was built with --check-memory */
  gboolean counts_work;      /* some of it was built with --count-work */
  gboolean is_unoptimised;   /* some of it was built without -O */
} ImageTraits;

/* Refuses, as ERROR_INPUT, what simulate-cc did not build. */
Image *image_new(GBytes *file, const char *path, FindReplacement find, GError **error);
void image_free(Image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, image_free)

ImageTraits image_traits(const Image *image);
const Libraries *image_libraries(const Image *image);
/* Whether the program or a copied library uses the function from elsewhere. */
gboolean image_imports(const Image *image, const char *function);
/* A new NULL-ended array of all such names, which it does not own. */
const char **image_list_imports(const Image *image);

typedef struct {
  const Image *image;
  char **bases; /* where each of the copied files is */
  const ProgramDescriptor *descriptor;
  ProgramHooks *hooks; /* NULL unless it reports its accesses */
  const void *globals; /* the program's own */
  gsize globals_size;
} ImageCopy;

/* Loads `count` copies, for the life of the process, and returns a new array of them. Their work
 * goes to the counter. */
ImageCopy *image_load(const Image *image, int count, WorkCounter *counter, GError **error);

/* Once `hooks` is filled in, gives the same to the copy's other files. */
void image_copy_spread_hooks(const ImageCopy *copy);

typedef void StartFunction(int argc, char **argv, char **environment);
typedef void FinishFunction(void);

/* Loading runs none of these: they are for the rank to run, in this order. NULL past the last. */
StartFunction *image_copy_constructor(const ImageCopy *copy, gsize index);
FinishFunction *image_copy_destructor(const ImageCopy *copy, gsize index);
