#include "sim/platform/fitted_machine.h"

#include "sim/base/install_paths.h"

#define SHAPE_LINE "# Platform: "

FittedMachine *
fitted_machine_open(const char *name)
{
  g_autofree char *lower = g_ascii_strdown(name, -1);
  g_autofree char *file = g_strconcat(lower, ".ini", NULL);
  g_autofree char *path = install_path(INSTALL_PLATFORMS, file);
  g_autofree char *text = NULL;

  if (strchr(name, '/') != NULL || !g_file_get_contents(path, &text, NULL, NULL))
    return NULL;
  g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
  for (char **line = lines; *line != NULL; line++) {
    if (!g_str_has_prefix(*line, SHAPE_LINE))
      continue;
    FittedMachine *machine = g_new(FittedMachine, 1);
    machine->summary = g_strdup(lines[0] + strspn(lines[0], "# "));
    machine->shape = g_strdup(*line + strlen(SHAPE_LINE));
    machine->lines = g_steal_pointer(&lines);
    return machine;
  }
  return NULL;
}

void
fitted_machine_free(FittedMachine *machine)
{
  g_free(machine->summary);
  g_free(machine->shape);
  g_strfreev(machine->lines);
  g_free(machine);
}

/* The file is as `simulate calibrate` writes one. */
gboolean
fitted_machine_apply(const FittedMachine *machine, Settings *settings, GError **error)
{
  for (char **line = machine->lines; *line != NULL; line++) {
    g_autofree char *name = g_strndup(*line, strcspn(*line, "#"));
    char *equals = strchr(name, '=');
    if (equals == NULL)
      continue;
    *equals = '\0';
    if (!settings_set(settings, g_strstrip(name), g_strstrip(equals + 1), error))
      return FALSE;
  }
  return TRUE;
}
