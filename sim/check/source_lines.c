#include "sim/check/source_lines.h"

#include "sim/base/hash.h"
#include "sim/base/id_map.h"
#include "sim/check/source/binaries.h"

#include <dwarf.h>
#include <execinfo.h>
#include <stdlib.h>

#define DEEPEST_BACKTRACE 128

/* Its address is the site that stands for it. */
typedef struct {
  int count;
  Site sites[];
} CallPath;

/* What is loaded belongs to the process, so these do too. */
static GHashTable *line_of_site; /* the value is NULL where the line is not known */
static GHashTable *line_of_name; /* "file:line" to its one SourceLine */
static GHashTable *places_of_site;
static IdMap path_of_hash, path_of_site;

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
line_in_unit(Dwarf_Die *unit, const char *name, int number)
{
  if (name == NULL || number == 0)
    return NULL;
  return intern_line(shown_file_name(name, die_string(unit, DW_AT_comp_dir)), number);
}

static const SourceLine *
look_up(const void *instruction)
{
  Binary *binary = binary_holding(instruction);
  Dwarf_Die unit;
  int number = 0;

  if (!binary_find_unit(binary, instruction, &unit))
    return NULL;
  Dwarf_Line *line = dwarf_getsrc_die(&unit, (guintptr) instruction - binary->bias);
  dwarf_lineno(line, &number);
  return line_in_unit(&unit, dwarf_linesrc(line, NULL, NULL), number);
}

static void
make_tables(void)
{
  if (line_of_site != NULL)
    return;
  line_of_site = g_hash_table_new(NULL, NULL);
  line_of_name = g_hash_table_new(g_str_hash, g_str_equal);
  places_of_site = g_hash_table_new(NULL, NULL);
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

static const void *
instruction_of(Site site)
{
  return source_original((const char *) site - 1);
}

const SourceLine *
source_line(Site site)
{
  if (site == NULL)
    return NULL;
  make_tables();

  const CallPath *path = id_map_find(&path_of_site, (gintptr) site);
  const void *instruction = instruction_of(path != NULL ? path->sites[0] : site);
  const SourceLine *line;
  if (!g_hash_table_lookup_extended(line_of_site, instruction, NULL, (gpointer *) &line)) {
    line = look_up(instruction);
    g_hash_table_insert(line_of_site, (gpointer) instruction, (gpointer) line);
  }
  return line;
}

/* ---- Callers ---- */

Site
source_site_with_callers(const Site *sites, int count)
{
  const gsize size = count * sizeof *sites;
  guint64 hash = 0;
  CallPath *path;

  for (int i = 0; i < count; i++)
    hash = (hash + (hash >> 32) + (guintptr) sites[i]) * HASH_MULTIPLIER;
  for (; (path = id_map_find(&path_of_hash, (gint64) hash)) != NULL; hash++)
    if (path->count == count && memcmp(path->sites, sites, size) == 0)
      return path;

  path = g_malloc(sizeof *path + size);
  path->count = count;
  memcpy(path->sites, sites, size);
  id_map_set(&path_of_hash, (gint64) hash, path);
  id_map_set(&path_of_site, (gintptr) path, path);
  return path;
}

Site
source_site_on_stack(Site site)
{
  void *frames[DEEPEST_BACKTRACE];
  Site sites[DEEPEST_BACKTRACE];
  const int depth = source_is_users(site) ? backtrace(frames, DEEPEST_BACKTRACE) : 0;
  int count = 0;

  for (int i = 0; i < depth; i++)
    if (count == 0 ? frames[i] == site : source_is_users(frames[i]))
      sites[count++] = source_original(frames[i]);
  return count > 0 ? source_site_with_callers(sites, count) : site;
}

static void
add_place(GArray *places, const SourceLine *line, const char *function)
{
  for (guint i = 0; i < places->len; i++)
    if (g_array_index(places, SourcePlace, i).line == line)
      return;
  if (line != NULL)
    g_array_append_vals(places, &(SourcePlace){line, function}, 1);
}

static const SourceLine *
line_of_inlining(Dwarf_Die *unit, Dwarf_Die *inlined)
{
  Dwarf_Files *files;

  if (dwarf_getsrcfiles(unit, &files, NULL) != 0)
    return NULL;
  const char *name = dwarf_filesrc(files, die_number(inlined, DW_AT_call_file, -1), NULL, NULL);
  return line_in_unit(unit, name, (int) die_number(inlined, DW_AT_call_line, 0));
}

static void
add_places_of(GArray *places, Site site)
{
  const void *instruction = instruction_of(site);
  const SourceLine *line = source_line(site);
  Dwarf_Die *scopes;
  const int count = binary_scopes(binary_holding(instruction), instruction, &scopes);

  for (int i = 0; i < count; i++) {
    const int tag = dwarf_tag(&scopes[i]);
    if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine)
      add_place(places, line, die_string(&scopes[i], DW_AT_name));
    if (tag == DW_TAG_inlined_subroutine)
      line = line_of_inlining(&scopes[count - 1], &scopes[i]);
  }
  add_place(places, line, NULL);
  free(scopes);
}

const GArray *
source_places(Site site)
{
  const CallPath *path = id_map_find(&path_of_site, (gintptr) site);

  make_tables();
  site = source_original(site);
  GArray *places = g_hash_table_lookup(places_of_site, site);
  if (places != NULL)
    return places;

  places = g_array_new(FALSE, FALSE, sizeof(SourcePlace));
  for (int i = 0; source_line(site) != NULL && i < (path != NULL ? path->count : 1); i++)
    add_places_of(places, path != NULL ? path->sites[i] : site);
  g_hash_table_insert(places_of_site, (gpointer) site, places);
  return places;
}
