/* The platforms that `simulate list` names. */

#include "sim/base/install_paths.h"
#include "sim/platform/fitted_machine.h"
#include "sim/platform/platform.h"
#include "sim/platform/shape.h"

static void
entry_free(gpointer data)
{
  PlatformEntry *entry = data;
  g_free(entry->name);
  g_free(entry->summary);
  g_free(entry);
}

static void
add_entry(GPtrArray *entries, const char *name, char *summary)
{
  PlatformEntry *entry = g_new(PlatformEntry, 1);
  *entry = (PlatformEntry){g_strdup(name), summary};
  g_ptr_array_add(entries, entry);
}

/* The first sentence of the file's first comment, begun in lower case like a shape's summary. */
static char *
summarise_shipped(const char *name)
{
  g_autofree char *path = install_path(INSTALL_PLATFORMS, name);
  g_autofree char *text = NULL;
  const char *comment = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, "<!--") : NULL;
  if (comment == NULL)
    return g_strdup("");

  comment += strlen("<!--");
  char *summary = g_strstrip(g_strndup(comment, strcspn(comment, ".\n")));
  summary[0] = g_ascii_tolower(summary[0]);
  return summary;
}

GPtrArray *
platform_catalogue(void)
{
  GPtrArray *entries = g_ptr_array_new_with_free_func(entry_free);
  g_auto(GStrv) files = install_list(INSTALL_PLATFORMS, ".xml");
  g_auto(GStrv) machines = install_list(INSTALL_PLATFORMS, ".ini");

  for (char **name = files; *name != NULL; name++)
    add_entry(entries, *name, summarise_shipped(*name));
  for (char **name = machines; *name != NULL; name++) {
    *strrchr(*name, '.') = '\0';
    g_autoptr(FittedMachine) machine = fitted_machine_open(*name);
    if (machine != NULL)
      add_entry(entries, *name, g_strdup_printf("%s, as %s", machine->summary, machine->shape));
  }
  for (const ShapeForm *shape = shape_forms; shape->name != NULL; shape++)
    add_entry(entries, shape->syntax, g_strdup(shape->summary));
  return entries;
}
