#include "sim/runtime/process.h"

#include "sim/runtime/p2p.h"

Process *process_running;

Process *
process_new(Endpoint *endpoint, const Launch *launch)
{
  Process *process = g_new0(Process, 1);
  process->endpoint = endpoint;
  process->settings = endpoint->settings;
  process->launch = launch;
  process->rank = endpoint->rank;
  process->size = endpoint->size;
  p2p_init(process);
  return process;
}

void
process_free(Process *process)
{
  for (int i = 0; i < MODULE_COUNT; i++)
    if (process->modules[i].state != NULL && process->modules[i].destroy != NULL)
      process->modules[i].destroy(process->modules[i].state);
  p2p_clear(process);
  g_free(process->misuse.message);
  g_free(process->own_settings);
  if (process_running == process)
    process_running = NULL;
  g_free(process);
}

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
  if (!settings_set(process->own_settings, name, value, NULL))
    return FALSE;
  process->endpoint->eager_limit = process->settings->p2p_eager;
  return TRUE;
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
