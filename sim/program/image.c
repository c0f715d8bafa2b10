#include "sim/program/image.h"

#include "sim/base/error.h"
#include "sim/base/install_paths.h"
#include "sim/check/source_lines.h"
#include "sim/program/compiler_command.h"
#include "sim/program/memory_file.h"

#include <dlfcn.h>
#include <libelf.h>
#include <link.h>

/* A pointer to a library function that each copy must have overwritten. */
typedef struct {
  gsize offset;
  AnyFunction *replacement;
} Patch;

typedef struct {
  gsize offset, size;
} Span;

/* Offsets count from where a copy is loaded; 0 is none. */
struct Image {
  char *name;
  char *bytes;
  gsize size;
  gsize mapped_size; /* the part of the file that the loader reads */
  gsize extent;      /* of a copy in memory */
  int mappings;
  gsize descriptor, hooks;
  Span constructors, destructors, globals;
  GArray *patches;
  GPtrArray *mpi_calls; /* the names of the MPI functions that it imports */
};

/* What a section holds. libelf has checked that it lies within the file. */
static void *
section_entries(Elf_Scn *section, gsize entry_size, gsize *count)
{
  const Elf_Data *data = elf_getdata(section, NULL);
  *count = data != NULL && data->d_buf != NULL ? data->d_size / entry_size : 0;
  return *count > 0 ? data->d_buf : NULL;
}

static const char *
symbol_name(Elf *elf, Elf_Scn *table, const Elf64_Sym *symbol)
{
  const char *name = elf_strptr(elf, elf64_getshdr(table)->sh_link, symbol->st_name);
  return name != NULL ? name : "";
}

static void
read_symbols(Image *image, Elf *elf, Elf_Scn *table)
{
  gsize count;
  Elf64_Sym *symbols = section_entries(table, sizeof *symbols, &count);
  for (gsize i = 0; i < count; i++) {
    const char *name = symbol_name(elf, table, &symbols[i]);
    if (g_str_equal(name, "fencepost_program"))
      image->descriptor = symbols[i].st_value;
    if (g_str_equal(name, "fencepost_hooks"))
      image->hooks = symbols[i].st_value;
    /* The loader would let all copies share the statics of C++ templates and inline functions. */
    if (ELF64_ST_BIND(symbols[i].st_info) == STB_GNU_UNIQUE)
      symbols[i].st_info = ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(symbols[i].st_info));
  }
}

/* Takes note of the constructors and destructors, and hides them from the loader. */
static void
read_dynamic_section(Image *image, Elf_Scn *section)
{
  gsize count;
  Elf64_Dyn *entries = section_entries(section, sizeof *entries, &count);
  for (gsize i = 0; i < count; i++) {
    const Elf64_Sxword tag = entries[i].d_tag;
    Span *span =
        tag == DT_INIT_ARRAY || tag == DT_INIT_ARRAYSZ ? &image->constructors : &image->destructors;
    if (tag == DT_INIT_ARRAY || tag == DT_FINI_ARRAY) {
      span->offset = entries[i].d_un.d_ptr;
    } else if (tag == DT_INIT_ARRAYSZ || tag == DT_FINI_ARRAYSZ) {
      span->size = entries[i].d_un.d_val;
      entries[i].d_un.d_val = 0;
    }
  }
}

static void
read_relocations(Image *image, Elf *elf, Elf_Scn *section, FindReplacement find)
{
  Elf_Scn *table = elf_getscn(elf, elf64_getshdr(section)->sh_link);
  gsize count, symbol_count;
  const Elf64_Rela *relocations = section_entries(section, sizeof *relocations, &count);
  const Elf64_Sym *symbols = section_entries(table, sizeof *symbols, &symbol_count);

  for (gsize i = 0; i < count; i++) {
    const gsize index = ELF64_R_SYM(relocations[i].r_info);
    if (index >= symbol_count || symbols[index].st_shndx != SHN_UNDEF)
      continue;
    const char *name = symbol_name(elf, table, &symbols[index]);
    const Patch patch = {relocations[i].r_offset, find(name, image->hooks != 0)};
    if (g_str_has_prefix(name, "MPI_"))
      g_ptr_array_add(image->mpi_calls, g_strdup(name));
    if (patch.replacement != NULL)
      g_array_append_val(image->patches, patch);
  }
}

/* The linker puts the symbols before the relocations that refer to them. */
static void
read_sections(Image *image, Elf *elf, FindReplacement find)
{
  for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section)) != NULL;) {
    const Elf64_Shdr *header = elf64_getshdr(section);
    if (header == NULL || (header->sh_flags & SHF_ALLOC) == 0)
      continue;
    if (header->sh_type == SHT_DYNSYM)
      read_symbols(image, elf, section);
    else if (header->sh_type == SHT_DYNAMIC)
      read_dynamic_section(image, section);
    else if (header->sh_type == SHT_RELA)
      read_relocations(image, elf, section, find);
  }
}

static void
read_segments(Image *image, Elf *elf)
{
  Elf64_Phdr *segments = elf64_getphdr(elf);
  gsize count = 0;
  elf_getphdrnum(elf, &count);

  for (gsize i = 0; segments != NULL && i < count; i++) {
    Elf64_Phdr *segment = &segments[i];
    /* The pointers that we patch must stay writable. */
    if (segment->p_type == PT_GNU_RELRO)
      segment->p_type = PT_NULL;
    if (segment->p_type != PT_LOAD)
      continue;
    if (segment->p_flags & PF_W)
      image->globals = (Span){segment->p_vaddr, segment->p_memsz};
    image->mapped_size = MAX(image->mapped_size, segment->p_offset + segment->p_filesz);
    image->extent = MAX(image->extent, segment->p_vaddr + segment->p_memsz);
    image->mappings += segment->p_memsz > segment->p_filesz ? 2 : 1;
  }
}

Image *
image_new(GBytes *file, const char *name, FindReplacement find, GError **error)
{
  g_autoptr(Image) image = g_new0(Image, 1);
  image->name = g_strdup(name);
  image->size = g_bytes_get_size(file);
  image->bytes = g_memdup2(g_bytes_get_data(file, NULL), image->size);
  image->patches = g_array_new(FALSE, FALSE, sizeof(Patch));
  image->mpi_calls = g_ptr_array_new_with_free_func(g_free);

  elf_version(EV_CURRENT);
  Elf *elf = elf_memory(image->bytes, image->size);
  const gboolean is_elf = elf_kind(elf) == ELF_K_ELF;
  if (is_elf) {
    read_segments(image, elf);
    read_sections(image, elf, find);
  }
  elf_end(elf);

  if (!is_elf)
    error_input(error, "%s is neither a C file nor a program built by simulate-cc", name);
  else if (image->descriptor == 0 || image->mapped_size > image->size)
    error_input(error, "%s is not a whole program built by simulate-cc; use that in place of mpicc",
                name);
  else
    return g_steal_pointer(&image);
  return NULL;
}

void
image_free(Image *image)
{
  g_array_unref(image->patches);
  g_ptr_array_unref(image->mpi_calls);
  g_free(image->bytes);
  g_free(image->name);
  g_free(image);
}

gboolean
image_is_instrumented(const Image *image)
{
  return image->hooks != 0;
}

int
image_mappings(const Image *image)
{
  return image->mappings;
}

gsize
image_bytes(const Image *image)
{
  return image->mapped_size;
}

/* The simulator's functions come before any shared library's, so one there would never be called.
 */
static gboolean
check_mpi_calls(const Image *image, void *handle, GError **error)
{
  for (guint i = 0; i < image->mpi_calls->len; i++) {
    const char *name = g_ptr_array_index(image->mpi_calls, i);
    Dl_info owner;
    if (dladdr(dlsym(handle, name), &owner) != 0 &&
        !g_str_has_suffix(owner.dli_fname, STUB_LIBRARY))
      return error_input(error,
                         "%s takes %s from the shared library %s; link a profiling wrapper as an "
                         "object or a static library, and no other MPI library",
                         image->name, name, owner.dli_fname);
  }
  return TRUE;
}

/* Only the first copy needs the rest of the file, with its line numbers. */
static char *
load_one(const Image *image, gboolean is_first, GError **error)
{
  void *handle = memory_file_load(image->bytes, is_first ? image->size : image->mapped_size,
                                  image->name, is_first, error);
  struct link_map *object;
  if (handle == NULL || dlinfo(handle, RTLD_DI_LINKMAP, &object) != 0)
    return NULL;
  if (is_first && !check_mpi_calls(image, handle, error))
    return NULL;

  char *base = (char *) object->l_addr;
  for (guint i = 0; i < image->patches->len; i++) {
    const Patch *patch = &g_array_index(image->patches, Patch, i);
    memcpy(base + patch->offset, &patch->replacement, sizeof patch->replacement);
  }
  return base;
}

static ImageCopy
copy_at(const Image *image, char *base)
{
  return (ImageCopy){
      .descriptor = (gpointer) (base + image->descriptor),
      .hooks = image->hooks != 0 ? (gpointer) (base + image->hooks) : NULL,
      .constructors = (gpointer) (base + image->constructors.offset),
      .destructors = (gpointer) (base + image->destructors.offset),
      .constructor_count = image->constructors.size / sizeof(StartFunction *),
      .destructor_count = image->destructors.size / sizeof(FinishFunction *),
      .globals = base + image->globals.offset,
      .globals_size = image->globals.size,
  };
}

static gboolean
check_descriptor(const Image *image, const ProgramDescriptor *descriptor, GError **error)
{
  if (descriptor->version != PROGRAM_INTERFACE_VERSION)
    return error_input(error, "%s was built by another version of simulate-cc; build it again",
                       image->name);
  if (descriptor->main == NULL)
    return error_input(error, "%s has no main function", image->name);
  return TRUE;
}

ImageCopy *
image_load(const Image *image, int count, GError **error)
{
  /* Loaded first, it is found even if we have moved since the program was linked. */
  g_autofree char *stubs = install_path(INSTALL_LIBRARIES, STUB_LIBRARY);
  dlopen(stubs, RTLD_NOW | RTLD_LOCAL);

  g_autofree ImageCopy *copies = g_new(ImageCopy, count);
  const char *first = NULL;
  for (int i = 0; i < count; i++) {
    char *base = load_one(image, i == 0, error);
    if (base == NULL) {
      if (i > 0)
        g_prefix_error(error, "only %d of the %d ranks can be loaded: ", i, count);
      return NULL;
    }
    first = i == 0 ? base : first;
    source_add_copy(base, first, image->extent);
    copies[i] = copy_at(image, base);
    if (!check_descriptor(image, copies[i].descriptor, error))
      return NULL;
  }
  return g_steal_pointer(&copies);
}
