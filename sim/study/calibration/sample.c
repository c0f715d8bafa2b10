#include "sim/study/calibration/sample.h"

#include "sim/base/error.h"

gboolean
sample_apply_set(const char *set, Settings *settings, GError **error)
{
  g_auto(GStrv) assignments = g_strsplit(set, " ", 0);

  for (char **name = assignments; *name != NULL; name++) {
    char *equals = strchr(*name, '=');
    if (equals == NULL)
      return error_input(error, "set holds NAME=VALUE with spaces between, not '%s'", *name);
    *equals = '\0';
    if (!settings_set(settings, *name, equals + 1, error))
      return FALSE;
  }
  return TRUE;
}
