#include "sim/program/libc/replacements.h"

static AnyFunction *
find_exactly(const char *name, gboolean instrumented)
{
  static const struct {
    const Replacement *rows;
    gboolean only_if_instrumented;
  } tables[] = {
      {argp_replacements, FALSE},   {clock_replacements, FALSE},  {exit_replacements, FALSE},
      {getopt_replacements, FALSE}, {heap_replacements, FALSE},   {host_replacements, FALSE},
      {plugin_replacements, FALSE}, {poll_replacements, FALSE},   {process_id_replacements, FALSE},
      {random_replacements, FALSE}, {static_replacements, FALSE}, {stream_replacements, FALSE},
      {math_replacements, TRUE},    {stdio_replacements, TRUE},   {string_replacements, TRUE},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
    for (const Replacement *row = tables[i].rows; row->name != NULL; row++)
      if ((instrumented || !tables[i].only_if_instrumented) && g_str_equal(row->name, name))
        return row->function;
  return NULL;
}

/* Depending on the macros that a program is compiled with, glibc's headers send a call to the same
 * name with these around it. That function takes the same arguments, perhaps with more after them.
 * The few that take more in between, like __printf_chk, have rows of their own. */
static const char *const prefixes[] = {"__isoc99_", "__isoc23_", "__libc_", "_IO_", "__", NULL};
static const char *const suffixes[] = {"_chk", "_2", "_unlocked", "_time64", "64", NULL};

/* Takes one suffix off the name. */
static gboolean
shorten(GString *name)
{
  const gsize checked = g_str_has_suffix(name->str, "_unlocked_chk") ? strlen("_chk") : 0;

  for (const char *const *suffix = suffixes; *suffix != NULL; suffix++) {
    const gssize start = (gssize) (name->len - checked - strlen(*suffix));
    if (start > 0 && strncmp(name->str + start, *suffix, strlen(*suffix)) == 0) {
      g_string_erase(name, start, (gssize) strlen(*suffix));
      return TRUE;
    }
  }
  return FALSE;
}

static const char *
without_prefix(const char *name)
{
  for (const char *const *prefix = prefixes; *prefix != NULL; prefix++)
    if (g_str_has_prefix(name, *prefix))
      return name + strlen(*prefix);
  return name;
}

AnyFunction *
replacement_find(const char *symbol, gboolean instrumented)
{
  g_autoptr(GString) name = g_string_new(symbol);
  AnyFunction *found = NULL;

  do {
    found = find_exactly(name->str, instrumented);
    if (found == NULL && without_prefix(name->str) != name->str)
      found = find_exactly(without_prefix(name->str), instrumented);
  } while (found == NULL && shorten(name));
  return found;
}
