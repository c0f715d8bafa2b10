#include "sim/runtime/process.h"

Process *process_running;

void
process_free_block(Process *process, void *block)
{
  if (block != NULL && process->launch->free_block != NULL)
    process->launch->free_block(process, block);
  else
    g_free(block);
}

char *
process_host_name(const Process *process)
{
  const int host = process->endpoint->layout->host_of_rank[process->rank];
  const char *const *names = process->launch->host_names;
  return names != NULL ? g_strdup(names[host]) : g_strdup_printf("host-%d", host);
}

gboolean
process_change_setting(Process *process, const char *name, const char *value)
{
  if (process->own_settings == NULL)
    process->settings = process->own_settings = g_memdup2(process->settings, sizeof(Settings));
  return settings_set(process->own_settings, name, value, NULL);
}

int
process_misuse(Process *process, int error_class, Rule rule, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  g_free(process->misuse.message);
  process->misuse = (Misuse){.rule = rule, .message = message};
  return error_class;
}
