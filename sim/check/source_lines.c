#include "sim/check/source_lines.h"

#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <link.h>
#include <unistd.h>

typedef struct {
  const char *start, *original;
  gsize size;
} Copy;

/* What is loaded belongs to the process, so these do too. */
static GArray *copies;            /* Copy, by falling address, which is how mmap hands them out */
static GHashTable *line_of_site;  /* the value is NULL where the line is not known */
static GHashTable *line_of_name;  /* "file:line" to its one SourceLine */
static GHashTable *dwarf_of_path; /* the value is NULL for a file without DWARF */

/* The index of the first copy that starts at or below the address. */
static guint
copy_position(const void *address)
{
  guint low = 0, high = copies->len;
  while (low < high) {
    const guint middle = (low + high) / 2;
    if ((guintptr) g_array_index(copies, Copy, middle).start > (guintptr) address)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static const Copy *
copy_holding(const void *address)
{
  if (copies == NULL)
    return NULL;
  const guint position = copy_position(address);
  if (position == copies->len)
    return NULL;
  const Copy *copy = &g_array_index(copies, Copy, position);
  return (guintptr) address - (guintptr) copy->start < copy->size ? copy : NULL;
}

void
source_add_copy(const void *copy, const void *original, gsize size)
{
  const Copy added = {copy, original, size};
  if (copies == NULL)
    copies = g_array_new(FALSE, FALSE, sizeof(Copy));
  g_array_insert_vals(copies, copy_position(copy), &added, 1);
}

gboolean
source_is_users(const void *address)
{
  return copy_holding(address) != NULL;
}

static Dwarf *
open_dwarf(const char *path)
{
  Dwarf *dwarf = NULL;
  if (g_hash_table_lookup_extended(dwarf_of_path, path, NULL, (gpointer *) &dwarf))
    return dwarf;
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  dwarf = dwarf_begin(descriptor, DWARF_C_READ);
  if (dwarf == NULL && descriptor >= 0)
    close(descriptor);
  g_hash_table_insert(dwarf_of_path, g_strdup(path), dwarf);
  return dwarf;
}

/* A name that the user's editor can open from the current folder. */
static const char *
shown_file_name(const char *name, const char *compiled_in)
{
  g_autofree char *here = g_get_current_dir();
  g_autofree char *base = g_canonicalize_filename(compiled_in != NULL ? compiled_in : ".", here);
  g_autofree char *path = g_canonicalize_filename(name, base);
  g_autofree char *below_here = g_strconcat(here, "/", NULL);
  const gsize skipped = g_str_has_prefix(path, below_here) ? strlen(below_here) : 0;
  g_autofree char *shown = g_utf8_make_valid(path + skipped, -1);
  return g_intern_string(shown);
}

static const SourceLine *
intern_line(const char *file, int number)
{
  g_autofree char *name = g_strdup_printf("%s:%d", file, number);
  SourceLine *line = g_hash_table_lookup(line_of_name, name);
  if (line == NULL) {
    line = g_new(SourceLine, 1);
    *line = (SourceLine){file, number};
    g_hash_table_insert(line_of_name, g_steal_pointer(&name), line);
  }
  return line;
}

static const SourceLine *
line_in_unit(Dwarf_Die *unit, Dwarf_Addr address)
{
  Dwarf_Line *line = dwarf_getsrc_die(unit, address);
  const char *name = dwarf_linesrc(line, NULL, NULL);
  Dwarf_Attribute attribute;
  int number;

  if (name == NULL || dwarf_lineno(line, &number) != 0 || number == 0)
    return NULL;
  const char *compiled_in = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
  return intern_line(shown_file_name(name, compiled_in), number);
}

static const SourceLine *
look_up(const void *instruction)
{
  Dl_info symbol;
  struct link_map *object;
  if (dladdr1(instruction, &symbol, (void **) &object, RTLD_DL_LINKMAP) == 0)
    return NULL;

  Dwarf *dwarf = open_dwarf(object->l_name[0] != '\0' ? object->l_name : "/proc/self/exe");
  const Dwarf_Addr address = (guintptr) instruction - object->l_addr;
  Dwarf_CU *position = NULL;
  Dwarf_Die unit;
  /* dwarf_addrdie needs an index of addresses, which clang does not write. */
  while (dwarf_get_units(dwarf, position, &position, NULL, NULL, &unit, NULL) == 0)
    if (dwarf_haspc(&unit, address) > 0)
      return line_in_unit(&unit, address);
  return NULL;
}

static void
make_tables(void)
{
  if (line_of_site != NULL)
    return;
  line_of_site = g_hash_table_new(NULL, NULL);
  line_of_name = g_hash_table_new(g_str_hash, g_str_equal);
  dwarf_of_path = g_hash_table_new(g_str_hash, g_str_equal);
}

/* No code lies at the line's own address, which can thus play the instruction. */
Site
source_site_of(const char *file, int line)
{
  make_tables();
  gpointer known = (gpointer) intern_line(file, line);
  g_hash_table_insert(line_of_site, known, known);
  return (const char *) known + 1;
}

const SourceLine *
source_line(Site site)
{
  if (site == NULL)
    return NULL;
  make_tables();

  const char *instruction = (const char *) site - 1;
  const Copy *copy = copy_holding(instruction);
  if (copy != NULL)
    instruction = copy->original + (instruction - copy->start);

  const SourceLine *line;
  if (!g_hash_table_lookup_extended(line_of_site, instruction, NULL, (gpointer *) &line)) {
    line = look_up(instruction);
    g_hash_table_insert(line_of_site, (gpointer) instruction, (gpointer) line);
  }
  return line;
}
