#include "sim/program/loader.h"

#include "sim/base/error.h"
#include "sim/base/install_paths.h"
#include "sim/check/source_lines.h"
#include "sim/program/compiler_command.h"
#include "sim/program/memory_file.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

/* Sharing a smaller segment among the copies would not repay the system calls. */
#define LARGE_SEGMENT ((gsize) 256 * 1024)

struct Loader {
  const Libraries *libraries;
  /* Of the first copy, by file; NULL before. Those files stay open, for looking up lines. */
  int *first_descriptors;
  char **first_bases;
};

Loader *
loader_new(const Libraries *libraries)
{
  /* Loaded first, it is found even if we have moved since the program was linked. */
  g_autofree char *stubs = install_path(INSTALL_LIBRARIES, STUB_LIBRARY);
  dlopen(stubs, RTLD_NOW | RTLD_LOCAL);

  Loader *loader = g_new0(Loader, 1);
  loader->libraries = libraries;
  return loader;
}

void
loader_free(Loader *loader)
{
  g_free(loader->first_descriptors);
  g_free(loader->first_bases);
  g_free(loader);
}

/* ---- The root: an empty library that needs all the files of a copy, and so is their scope ---- */

typedef struct {
  Elf64_Ehdr header;
  Elf64_Phdr load, dynamic, stack;
  Elf64_Sym no_symbol;
} RootHead;

static RootHead
root_head(const ObjectFile *program, gsize dynamic_size, gsize size)
{
  const Elf64_Word writable = PF_R | PF_W;
  const gsize start = sizeof(RootHead);
  RootHead head = {
      .load = {PT_LOAD, writable, 0, 0, 0, size, size, (gsize) getpagesize()},
      .dynamic = {PT_DYNAMIC, writable, start, start, start, dynamic_size, dynamic_size, 0},
      .stack = {.p_type = PT_GNU_STACK, .p_flags = writable},
  };

  memcpy(&head.header, program->bytes, sizeof head.header);
  head.header.e_phoff = offsetof(RootHead, load);
  head.header.e_phnum = 3;
  head.header.e_shoff = head.header.e_shnum = head.header.e_shstrndx = 0;
  return head;
}

static GString *
root_new(const ObjectFile *program, const GPtrArray *paths)
{
  g_autoptr(GString) names = g_string_new_len("", 1);
  const gsize entry_count = paths->len + 3;
  const gsize dynamic_size = entry_count * sizeof(Elf64_Dyn);
  g_autofree Elf64_Dyn *entries = g_new0(Elf64_Dyn, entry_count);

  for (guint i = 0; i < paths->len; i++) {
    entries[i] = (Elf64_Dyn){DT_NEEDED, {names->len}};
    g_string_append_c(g_string_append(names, paths->pdata[i]), '\0');
  }
  entries[paths->len] = (Elf64_Dyn){DT_SYMTAB, {offsetof(RootHead, no_symbol)}};
  entries[paths->len + 1] = (Elf64_Dyn){DT_STRTAB, {sizeof(RootHead) + dynamic_size}};

  const RootHead head = root_head(program, dynamic_size, sizeof head + dynamic_size + names->len);
  GString *root = g_string_new_len((const char *) &head, sizeof head);
  g_string_append_len(root, (const char *) entries, (gssize) dynamic_size);
  return g_string_append_len(root, names->str, (gssize) names->len);
}

/* ---- Loading ---- */

static gboolean
needs_root(const Libraries *libraries)
{
  return libraries->copied->len + libraries->shared->len > 1;
}

static void
report_failure(const Libraries *libraries, const GPtrArray *paths, GError **error)
{
  g_autoptr(GString) reason = g_string_new(dlerror());

  for (guint i = 0; i < libraries->copied->len; i++)
    g_string_replace(reason, paths->pdata[i], ((ObjectFile *) libraries->copied->pdata[i])->name,
                     0);
  error_input(error, "cannot load %s", reason->str);
}

/* Returns the program's entry in the loader's list. Its libraries follow, in their order. */
static struct link_map *
open_files(const Libraries *libraries, const int *descriptors, GError **error)
{
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *root_path = NULL;
  struct link_map *opened = NULL;
  int root_descriptor = -1;

  for (guint i = 0; i < libraries->copied->len; i++)
    g_ptr_array_add(paths, memory_file_path(descriptors[i]));
  for (guint i = 0; i < libraries->shared->len; i++)
    g_ptr_array_add(paths, g_strdup(libraries->shared->pdata[i]));
  if (needs_root(libraries)) {
    g_autoptr(GString) root = root_new(libraries->copied->pdata[0], paths);
    if ((root_descriptor = memory_file_new(root->str, root->len, error)) < 0)
      return NULL;
    root_path = memory_file_path(root_descriptor);
  }

  void *handle = dlopen(root_path != NULL ? root_path : paths->pdata[0], RTLD_NOW | RTLD_LOCAL);
  if (handle == NULL || dlinfo(handle, RTLD_DI_LINKMAP, &opened) != 0)
    report_failure(libraries, paths, error);
  if (root_descriptor < 0)
    return opened;
  close(root_descriptor);
  return opened != NULL ? opened->l_next : NULL;
}

static gboolean
is_worth_sharing(const Elf64_Phdr *segment)
{
  return (segment->p_flags & PF_W) == 0 && segment->p_filesz >= LARGE_SEGMENT;
}

/* Has the copy read its code and constants from the first copy's file, and frees its own. */
static void
share_segments(const ObjectFile *object, char *base, int own, int first)
{
  const gsize page = (gsize) getpagesize();

  for (guint i = 0; i < object->segments->len; i++) {
    const Elf64_Phdr *segment = &g_array_index(object->segments, Elf64_Phdr, i);
    const gsize before = segment->p_vaddr % page;
    const int protection = PROT_READ | (segment->p_flags & PF_X ? PROT_EXEC : 0);
    if (is_worth_sharing(segment) &&
        mmap(base + segment->p_vaddr - before, before + segment->p_filesz, protection,
             MAP_PRIVATE | MAP_FIXED, first, (off_t) (segment->p_offset - before)) != MAP_FAILED)
      fallocate(own, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t) segment->p_offset,
                (off_t) segment->p_filesz);
  }
}

gboolean
loader_load(Loader *loader, char **bases, GError **error)
{
  const GPtrArray *files = loader->libraries->copied;
  const gboolean is_first = loader->first_bases == NULL;
  g_autofree int *descriptors = g_new0(int, files->len);
  guint written = 0;

  /* Only the first copy needs the rest of the file, with its line numbers. */
  for (; written < files->len; written++) {
    const ObjectFile *object = files->pdata[written];
    descriptors[written] =
        memory_file_new(object->bytes, is_first ? object->size : object->mapped_size, error);
    if (descriptors[written] < 0)
      break;
  }
  const struct link_map *loaded =
      written == files->len ? open_files(loader->libraries, descriptors, error) : NULL;
  const gboolean succeeded = loaded != NULL;

  for (guint i = 0; loaded != NULL && i < files->len; i++, loaded = loaded->l_next) {
    const ObjectFile *object = files->pdata[i];
    bases[i] = (char *) loaded->l_addr;
    source_add_copy(bases[i], is_first ? bases[i] : loader->first_bases[i], object->memory_size);
    if (!is_first)
      share_segments(object, bases[i], descriptors[i], loader->first_descriptors[i]);
  }
  if (succeeded && is_first) {
    loader->first_bases = g_memdup2(bases, files->len * sizeof *bases);
    loader->first_descriptors = g_steal_pointer(&descriptors);
    return TRUE;
  }
  while (written > 0)
    close(descriptors[--written]);
  return succeeded;
}

Footprint
loader_footprint(const Libraries *libraries)
{
  Footprint footprint = {.mappings = needs_root(libraries)};

  for (guint i = 0; i < libraries->copied->len; i++) {
    const GArray *segments = ((ObjectFile *) libraries->copied->pdata[i])->segments;
    for (guint j = 0; j < segments->len; j++) {
      const Elf64_Phdr *segment = &g_array_index(segments, Elf64_Phdr, j);
      footprint.mappings += segment->p_memsz > segment->p_filesz ? 2 : 1;
      footprint.bytes += is_worth_sharing(segment) ? 0 : segment->p_filesz;
    }
  }
  return footprint;
}
