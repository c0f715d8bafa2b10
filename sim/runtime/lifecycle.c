/* Starting and ending the library at a rank. */
#include "sim/runtime/matcher.h"
#include "sim/runtime/p2p.h"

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
  matcher_clear(&process->matcher);
  g_free(process->misuse.message);
  g_free(process->own_settings);
  if (process_running == process)
    process_running = NULL;
  g_free(process);
}
