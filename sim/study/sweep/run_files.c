#include "sim/study/sweep/run_files.h"

#include "sim/base/error.h"
#include "sim/base/output_file.h"
#include "sim/study/sweep/parameters.h"

/* What stands before a value that would not explain itself. */
static const char *const tags[PARAMETER_SETTING] = {
    [PARAMETER_RANKS_PER_NODE] = "ppn", [PARAMETER_RANKS] = "n",     [PARAMETER_ROOT] = "root",
    [PARAMETER_COMPUTE] = "compute",    [PARAMETER_POLLS] = "polls", [PARAMETER_SEED] = "seed",
};

char *
run_file_name(const Sweep *sweep, const Run *run, const char *path)
{
  const char *dot = strrchr(path, '.');
  const char *extension = dot != NULL && strchr(dot, '/') == NULL ? dot : strchr(path, '\0');
  GString *name = g_string_new_len(path, extension - path);

  for (guint i = 0; i < sweep->parameters->len; i++) {
    const Parameter *parameter = &g_array_index(sweep->parameters, Parameter, i);
    g_autofree char *text = parameter->varies ? parameter_text(parameter, sweep, run) : NULL;
    if (text == NULL)
      continue;
    g_strcanon(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+-.", '_');
    if (parameter->kind == PARAMETER_SETTING)
      g_string_append_printf(name, "-%s_%s", parameter->name, text);
    else
      g_string_append_printf(name, "-%s%s",
                             tags[parameter->kind] != NULL ? tags[parameter->kind] : "", text);
  }
  return g_string_free(g_string_append(name, extension), FALSE);
}

gboolean
sweep_check_run_files(const Sweep *sweep, const char *path, GError **error)
{
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  if (sweep->options->output != NULL)
    g_hash_table_add(names, g_canonicalize_filename(sweep->options->output, NULL));
  if (sweep->options->plot != NULL)
    g_hash_table_add(names, g_canonicalize_filename(sweep->options->plot, NULL));
  for (guint i = 0; i < sweep->runs->len; i++) {
    g_autofree char *name = run_file_name(sweep, sweep_run(sweep, i), path);
    if (!g_hash_table_add(names, g_canonicalize_filename(name, NULL)))
      return error_input(error, "'%s' would be written twice", name);
    if (sweep_shard_has(sweep, i) && !output_file_check(name, error))
      return FALSE;
  }
  return TRUE;
}
