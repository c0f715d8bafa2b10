/* One ELF file of a user's program, the executable or a shared library, read and prepared so that
 * it can be loaded once for each rank. Offsets count from where a copy is loaded; 0 is none. */
#pragma once

#include <elf.h>
#include <glib.h>

typedef struct {
  gsize offset, size;
} Extent;

/* A pointer that the loader fills in with the address of a symbol. */
typedef struct {
  const char *symbol;
  gsize offset;
  gssize addend;
} Reference;

typedef struct {
  char *name;
  char *bytes;
  gsize size;
  gsize mapped_size; /* the part of the file that the loader reads */
  gsize memory_size; /* of a loaded copy */
  GArray *segments;  /* Elf64_Phdr: those that are loaded */
  Extent constructors, destructors, globals;
  GHashTable *exports;     /* from the name of a function or variable to its Elf64_Sym */
  GArray *references;      /* Reference */
  GPtrArray *needed;       /* the libraries that it was linked against, but for the runtime's */
  gboolean has_static_tls; /* of which a process has room for very little */
  gboolean is_unoptimised; /* simulate-cc compiled some of it without -O */
  GBytes *block_lengths;   /* see block_lengths.h; NULL unless its work can be counted */
} ObjectFile;

/* NULL unless the bytes are a whole ELF file. The loader will neither run the constructors and
 * destructors of the result nor look for the libraries in `needed`. */
ObjectFile *object_file_new(GBytes *file, const char *name);
void object_file_free(ObjectFile *object);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ObjectFile, object_file_free)

/* The offset of a symbol that it defines, or 0. */
gsize object_file_export(const ObjectFile *object, const char *symbol);

/* Whether the library is part of the C or C++ runtime, which the simulator uses too. What that
 * keeps for a process is given to each rank by the files in libc/. */
gboolean library_is_runtime(const char *name);
