#include "sim/program/libc/replacements.h"

static AnyFunction *
find_in(const Replacement *table, const char *name)
{
  while (table->name != NULL && !g_str_equal(table->name, name))
    table++;
  return table->function;
}

AnyFunction *
replacement_find(const char *name, gboolean instrumented)
{
  static const Replacement *const tables[] = {
      clock_replacements,      exit_replacements,   getopt_replacements, random_replacements,
      host_replacements,       static_replacements, stream_replacements, argp_replacements,
      process_id_replacements, heap_replacements};
  AnyFunction *found = instrumented ? find_in(string_replacements, name) : NULL;
  if (found == NULL && instrumented)
    found = find_in(stdio_replacements, name);
  for (gsize i = 0; found == NULL && i < G_N_ELEMENTS(tables); i++)
    found = find_in(tables[i], name);
  return found;
}
