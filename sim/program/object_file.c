#include "sim/program/object_file.h"

#include "sim/program/block_lengths.h"
#include "sim/program/compiler_command.h"
#include "sim/program/linked/interface.h"

#include <libelf.h>

typedef struct {
  ObjectFile *object;
  Elf *elf;
  gboolean has_tls;
  CodeMap code;
} Reader;

gboolean
library_is_runtime(const char *name)
{
  static const char *const prefixes[] = {
      "ld-",        "libc.",    "libm.",      "libmvec.",   "libdl.",    "librt.",   "libpthread.",
      "libresolv.", "libutil.", "libatomic.", "libstdc++.", "libgcc_s.", "libgomp.", STUB_LIBRARY};

  for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++)
    if (g_str_has_prefix(name, prefixes[i]))
      return TRUE;
  return FALSE;
}

/* What a section holds. libelf has checked that it lies within the file. */
static void *
section_entries(Elf_Scn *section, gsize entry_size, gsize *count)
{
  const Elf_Data *data = elf_getdata(section, NULL);
  *count = data != NULL && data->d_buf != NULL ? data->d_size / entry_size : 0;
  return *count > 0 ? data->d_buf : NULL;
}

/* From the table of strings that the section uses. */
static const char *
string_at(const Reader *reader, Elf_Scn *section, gsize offset)
{
  const char *text = elf_strptr(reader->elf, elf64_getshdr(section)->sh_link, offset);
  return text != NULL ? g_intern_string(text) : "";
}

static gboolean
is_plain_address(const Elf64_Sym *symbol)
{
  const int type = ELF64_ST_TYPE(symbol->st_info);
  return type != STT_TLS && type != STT_GNU_IFUNC;
}

static void
read_symbols(const Reader *reader, Elf_Scn *table)
{
  gsize count;
  Elf64_Sym *symbols = section_entries(table, sizeof *symbols, &count);
  for (Elf64_Sym *symbol = symbols; count > 0; count--, symbol++) {
    /* The loader would let all copies share the statics of C++ templates and inline functions. */
    if (ELF64_ST_BIND(symbol->st_info) == STB_GNU_UNIQUE)
      symbol->st_info = ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(symbol->st_info));
    if (symbol->st_shndx != SHN_UNDEF && symbol->st_shndx != SHN_ABS && is_plain_address(symbol))
      g_hash_table_insert(reader->object->exports,
                          (gpointer) string_at(reader, table, symbol->st_name),
                          g_memdup2(symbol, sizeof *symbol));
  }
}

static void
read_dynamic_entry(const Reader *reader, Elf_Scn *section, Elf64_Dyn *entry)
{
  ObjectFile *object = reader->object;
  const Elf64_Sxword tag = entry->d_tag;
  Extent *functions =
      tag == DT_INIT_ARRAY || tag == DT_INIT_ARRAYSZ ? &object->constructors : &object->destructors;

  if (tag == DT_INIT_ARRAY || tag == DT_FINI_ARRAY) {
    functions->offset = entry->d_un.d_ptr;
  } else if (tag == DT_INIT_ARRAYSZ || tag == DT_FINI_ARRAYSZ) {
    functions->size = entry->d_un.d_val;
    entry->d_un.d_val = 0;
  } else if (tag == DT_FLAGS) {
    object->has_static_tls = reader->has_tls && (entry->d_un.d_val & DF_STATIC_TLS) != 0;
  } else if (tag == DT_NEEDED) {
    const char *library = string_at(reader, section, entry->d_un.d_val);
    if (library_is_runtime(library))
      return;
    g_ptr_array_add(object->needed, (gpointer) library);
    entry->d_tag = DT_CHECKSUM; /* which the loader ignores */
  }
}

static void
read_dynamic_section(const Reader *reader, Elf_Scn *section)
{
  gsize count;
  Elf64_Dyn *entries = section_entries(section, sizeof *entries, &count);
  for (gsize i = 0; i < count; i++)
    read_dynamic_entry(reader, section, &entries[i]);
}

/* The loader insists on finding by name each library from which a version of a symbol is needed,
 * and a copy has another name. The empty name is the simulator's. */
static void
read_needed_versions(const Reader *reader, Elf_Scn *section)
{
  gsize size;
  char *bytes = section_entries(section, 1, &size);

  for (gsize offset = 0; offset + sizeof(Elf64_Verneed) <= size;) {
    Elf64_Verneed *need = (gpointer) (bytes + offset);
    if (!library_is_runtime(string_at(reader, section, need->vn_file)))
      need->vn_file = 0;
    offset += need->vn_next != 0 ? need->vn_next : size;
  }
}

static void
read_relocations(const Reader *reader, Elf_Scn *section)
{
  Elf_Scn *table = elf_getscn(reader->elf, elf64_getshdr(section)->sh_link);
  gsize count, symbol_count;
  const Elf64_Rela *relocations = section_entries(section, sizeof *relocations, &count);
  const Elf64_Sym *symbols = section_entries(table, sizeof *symbols, &symbol_count);

  for (gsize i = 0; i < count; i++) {
    const gsize index = ELF64_R_SYM(relocations[i].r_info);
    if (index == STN_UNDEF || index >= symbol_count || !is_plain_address(&symbols[index]))
      continue;
    const Reference reference = {string_at(reader, table, symbols[index].st_name),
                                 relocations[i].r_offset, relocations[i].r_addend};
    g_array_append_val(reader->object->references, reference);
  }
}

/* The compiler leaves its options there, as a string for each file. The last -O counts. */
static void
read_recorded_options(ObjectFile *object, Elf_Scn *section)
{
  gsize size;
  const char *bytes = section_entries(section, 1, &size);

  for (gsize offset = 0; offset < size;) {
    g_autofree char *options = g_strndup(bytes + offset, size - offset);
    const char *level = g_strrstr(options, " -O");
    object->is_unoptimised |= strchr(options, ' ') != NULL && (level == NULL || level[3] == '0');
    offset += strlen(options) + 1;
  }
}

static void
read_named_section(Reader *reader, Elf_Scn *section, const char *name)
{
  const Elf64_Shdr *header = elf64_getshdr(section);
  CodeSection found = {.offset = header->sh_addr};

  found.bytes = section_entries(section, 1, &found.size);
  if (g_str_equal(name, ".GCC.command.line"))
    read_recorded_options(reader->object, section);
  else if (g_str_equal(name, ".text"))
    reader->code.text = found;
  else if (g_str_equal(name, ".eh_frame_hdr"))
    reader->code.functions = found;
  else if (g_str_equal(name, COUNTER_SECTION))
    reader->code.counter = found;
  else if (g_str_equal(name, HOOKS_SECTION))
    reader->code.hooks = found;
}

static void
read_sections(Reader *reader)
{
  gsize names = 0;

  elf_getshdrstrndx(reader->elf, &names);
  for (Elf_Scn *section = NULL; (section = elf_nextscn(reader->elf, section)) != NULL;) {
    const Elf64_Shdr *header = elf64_getshdr(section);
    const char *name = header != NULL ? elf_strptr(reader->elf, names, header->sh_name) : NULL;
    if (name == NULL)
      continue;
    if (header->sh_type == SHT_DYNSYM)
      read_symbols(reader, section);
    else if (header->sh_type == SHT_DYNAMIC)
      read_dynamic_section(reader, section);
    else if (header->sh_type == SHT_GNU_verneed)
      read_needed_versions(reader, section);
    else if (header->sh_type == SHT_RELA && (header->sh_flags & SHF_ALLOC) != 0)
      read_relocations(reader, section);
    else
      read_named_section(reader, section, name);
  }
}

static void
read_segments(Reader *reader)
{
  ObjectFile *object = reader->object;
  Elf64_Phdr *segments = elf64_getphdr(reader->elf);
  gsize count = 0;

  elf_getphdrnum(reader->elf, &count);
  for (gsize i = 0; segments != NULL && i < count; i++) {
    Elf64_Phdr *segment = &segments[i];
    reader->has_tls |= segment->p_type == PT_TLS;
    /* The pointers that we patch must stay writable. */
    if (segment->p_type == PT_GNU_RELRO)
      segment->p_type = PT_NULL;
    if (segment->p_type != PT_LOAD)
      continue;
    if (segment->p_flags & PF_W)
      object->globals = (Extent){segment->p_vaddr, segment->p_memsz};
    object->mapped_size = MAX(object->mapped_size, segment->p_offset + segment->p_filesz);
    object->memory_size = MAX(object->memory_size, segment->p_vaddr + segment->p_memsz);
    g_array_append_vals(object->segments, segment, 1);
  }
}

ObjectFile *
object_file_new(GBytes *file, const char *name)
{
  g_autoptr(ObjectFile) object = g_new0(ObjectFile, 1);
  object->name = g_strdup(name);
  object->size = g_bytes_get_size(file);
  object->bytes = g_memdup2(g_bytes_get_data(file, NULL), object->size);
  object->segments = g_array_new(FALSE, FALSE, sizeof(Elf64_Phdr));
  object->exports = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  object->references = g_array_new(FALSE, FALSE, sizeof(Reference));
  object->needed = g_ptr_array_new();

  elf_version(EV_CURRENT);
  Reader reader = {.object = object, .elf = elf_memory(object->bytes, object->size)};
  if (elf_kind(reader.elf) == ELF_K_ELF) {
    read_segments(&reader);
    read_sections(&reader);
  }
  if (reader.code.counter.size > 0)
    object->block_lengths = block_lengths_find(&reader.code);
  elf_end(reader.elf);

  const gboolean is_whole = object->mapped_size > 0 && object->mapped_size <= object->size;
  return is_whole ? g_steal_pointer(&object) : NULL;
}

void
object_file_free(ObjectFile *object)
{
  g_clear_pointer(&object->block_lengths, g_bytes_unref);
  g_ptr_array_unref(object->needed);
  g_array_unref(object->references);
  g_hash_table_unref(object->exports);
  g_array_unref(object->segments);
  g_free(object->bytes);
  g_free(object->name);
  g_free(object);
}

gsize
object_file_export(const ObjectFile *object, const char *symbol)
{
  const Elf64_Sym *found = g_hash_table_lookup(object->exports, symbol);
  return found != NULL ? found->st_value : 0;
}
