#include "sim/program/image.h"

#include "sim/base/error.h"

#include <dlfcn.h>

/* An address in each copy. */
typedef struct {
  guint file;
  gsize offset;
} Place;

/* A pointer that each copy must have overwritten, with the replacement or else with the target. */
typedef struct {
  Place pointer, target;
  AnyFunction *replacement;
} Patch;

struct Image {
  Libraries *libraries;
  ImageTraits traits;
  GArray *patches;
  GArray *constructors, *destructors; /* the Place of a pointer to each */
  GHashTable *imports;
};

static const ObjectFile *
file_at(const Image *image, guint index)
{
  return image->libraries->copied->pdata[index];
}

static guint
file_count(const Image *image)
{
  return image->libraries->copied->len;
}

/* Where the program or one of its libraries defines the symbol, if that definition is to win over
 * one of the simulator's. The runtime keeps its own allocator and its own instances of templates,
 * so the program must use those too. */
static gboolean
find_own_definition(const Image *image, const char *name, Place *place)
{
  for (guint i = 0; i < file_count(image); i++) {
    const Elf64_Sym *symbol = g_hash_table_lookup(file_at(image, i)->exports, name);
    if (symbol == NULL || object_file_export(file_at(image, i), "malloc") != 0)
      continue;
    *place = (Place){i, symbol->st_value};
    return ELF64_ST_BIND(symbol->st_info) != STB_WEAK || !g_str_has_prefix(name, "_Z");
  }
  return FALSE;
}

/* The loader looks in the simulator first, where a process would look in the program. */
static void
plan_patch(Image *image, guint file, const Reference *reference, FindReplacement find)
{
  const gboolean instrumented = image->traits.reports_accesses || image->traits.counts_work;
  Patch patch = {.pointer = {file, reference->offset}};

  if (find_own_definition(image, reference->symbol, &patch.target)) {
    patch.target.offset += (gsize) reference->addend;
    if (dlsym(RTLD_DEFAULT, reference->symbol) != NULL)
      g_array_append_val(image->patches, patch);
    return;
  }
  g_hash_table_add(image->imports, (gpointer) reference->symbol);
  patch.replacement = find(reference->symbol, instrumented);
  if (patch.replacement != NULL)
    g_array_append_val(image->patches, patch);
}

static void
list_functions(GArray *places, guint file, Extent pointers)
{
  for (gsize done = 0; done < pointers.size; done += sizeof(AnyFunction *))
    g_array_append_vals(places, &(Place){file, pointers.offset + done}, 1);
}

static Image *
image_of(Libraries *libraries, FindReplacement find)
{
  Image *image = g_new(Image, 1);
  *image = (Image){.libraries = libraries,
                   .patches = g_array_new(FALSE, FALSE, sizeof(Patch)),
                   .constructors = g_array_new(FALSE, FALSE, sizeof(Place)),
                   .destructors = g_array_new(FALSE, FALSE, sizeof(Place)),
                   .imports = g_hash_table_new(g_str_hash, g_str_equal)};

  for (guint i = 0; i < file_count(image); i++) {
    const guint index = g_array_index(libraries->init_order, guint, i);
    const ObjectFile *file = file_at(image, index);
    image->traits.reports_accesses |= object_file_export(file, "fencepost_hooks") != 0;
    image->traits.counts_work |= object_file_export(file, "fencepost_counter") != 0;
    image->traits.is_unoptimised |= file->is_unoptimised;
    list_functions(image->constructors, index, file->constructors);
    list_functions(image->destructors, index, file->destructors);
  }
  for (guint i = 0; i < file_count(image); i++) {
    const GArray *references = file_at(image, i)->references;
    for (guint j = 0; j < references->len; j++)
      plan_patch(image, i, &g_array_index(references, Reference, j), find);
  }
  return image;
}

Image *
image_new(GBytes *file, const char *path, FindReplacement find, GError **error)
{
  g_autoptr(ObjectFile) program = object_file_new(file, path);

  if (program == NULL || object_file_export(program, "fencepost_program") == 0) {
    error_input(error,
                "%s is neither a C file nor a whole program built by simulate-cc, which takes the "
                "place of mpicc",
                path);
    return NULL;
  }
  Libraries *libraries = libraries_new(g_steal_pointer(&program), error);
  return libraries != NULL ? image_of(libraries, find) : NULL;
}

void
image_free(Image *image)
{
  g_hash_table_unref(image->imports);
  g_array_unref(image->destructors);
  g_array_unref(image->constructors);
  g_array_unref(image->patches);
  libraries_free(image->libraries);
  g_free(image);
}

ImageTraits
image_traits(const Image *image)
{
  return image->traits;
}

const Libraries *
image_libraries(const Image *image)
{
  return image->libraries;
}

gboolean
image_imports(const Image *image, const char *function)
{
  return g_hash_table_contains(image->imports, function);
}

const char **
image_list_imports(const Image *image)
{
  return (const char **) g_hash_table_get_keys_as_array(image->imports, NULL);
}

/* ---- Copies ---- */

static gpointer
address_of(const ImageCopy *copy, Place place)
{
  return copy->bases[place.file] + place.offset;
}

static gpointer
export_of(const ImageCopy *copy, guint file, const char *symbol)
{
  const gsize offset = object_file_export(file_at(copy->image, file), symbol);
  return offset != 0 ? address_of(copy, (Place){file, offset}) : NULL;
}

static void
apply_patches(const ImageCopy *copy)
{
  for (guint i = 0; i < copy->image->patches->len; i++) {
    const Patch *patch = &g_array_index(copy->image->patches, Patch, i);
    gconstpointer target = address_of(copy, patch->target);
    if (patch->replacement != NULL)
      memcpy(address_of(copy, patch->pointer), &patch->replacement, sizeof patch->replacement);
    else
      memcpy(address_of(copy, patch->pointer), &target, sizeof target);
  }
}

static void
connect_copy(ImageCopy *copy, WorkCounter *work)
{
  const ObjectFile *program = file_at(copy->image, 0);

  apply_patches(copy);
  copy->descriptor = export_of(copy, 0, "fencepost_program");
  copy->globals = address_of(copy, (Place){0, program->globals.offset});
  copy->globals_size = program->globals.size;
  for (guint i = 0; i < file_count(copy->image); i++) {
    GBytes *lengths = file_at(copy->image, i)->block_lengths;
    ProgramCounter *counter = export_of(copy, i, "fencepost_counter");
    if (copy->hooks == NULL)
      copy->hooks = export_of(copy, i, "fencepost_hooks");
    if (counter != NULL && lengths != NULL)
      *counter = (ProgramCounter){work, (uintptr_t) copy->bases[i], g_bytes_get_data(lengths, NULL),
                                  g_bytes_get_size(lengths) / sizeof *counter->lengths};
  }
}

static gboolean
check_descriptor(const ImageCopy *copy, GError **error)
{
  const char *name = file_at(copy->image, 0)->name;

  if (copy->descriptor->version != PROGRAM_INTERFACE_VERSION)
    return error_input(error, "%s was built by another version of simulate-cc; build it again",
                       name);
  if (copy->descriptor->main == NULL)
    return error_input(error, "%s has no main function", name);
  return TRUE;
}

ImageCopy *
image_load(const Image *image, int count, WorkCounter *counter, GError **error)
{
  g_autoptr(Loader) loader = loader_new(image->libraries);
  g_autofree ImageCopy *copies =
      g_malloc_n((gsize) count, sizeof *copies + file_count(image) * sizeof *copies->bases);
  char **bases = (char **) (copies + count);

  for (int i = 0; i < count; i++, bases += file_count(image)) {
    copies[i] = (ImageCopy){.image = image, .bases = bases};
    if (!loader_load(loader, bases, error)) {
      if (i > 0)
        g_prefix_error(error, "only %d of the %d ranks can be loaded: ", i, count);
      return NULL;
    }
    connect_copy(&copies[i], counter);
    if (!check_descriptor(&copies[i], error))
      return NULL;
  }
  return g_steal_pointer(&copies);
}

void
image_copy_spread_hooks(const ImageCopy *copy)
{
  for (guint i = 0; copy->hooks != NULL && i < file_count(copy->image); i++) {
    ProgramHooks *hooks = export_of(copy, i, "fencepost_hooks");
    if (hooks != NULL)
      *hooks = *copy->hooks;
  }
}

StartFunction *
image_copy_constructor(const ImageCopy *copy, gsize index)
{
  const GArray *places = copy->image->constructors;
  if (index >= places->len)
    return NULL;
  return *(StartFunction **) address_of(copy, g_array_index(places, Place, index));
}

FinishFunction *
image_copy_destructor(const ImageCopy *copy, gsize index)
{
  const GArray *places = copy->image->destructors;
  if (index >= places->len)
    return NULL;
  return *(FinishFunction **) address_of(copy,
                                         g_array_index(places, Place, places->len - 1 - index));
}
