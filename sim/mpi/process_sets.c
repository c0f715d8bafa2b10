#include "sim/mpi/process_sets.h"

const char *
process_set_name(int index)
{
  return index == 0 ? "mpi://WORLD" : "mpi://SELF";
}

Group *
process_set_find(const Process *process, const char *name)
{
  if (g_ascii_strcasecmp(name, process_set_name(0)) == 0)
    return group_new_strided(0, 1, process->size);
  if (g_ascii_strcasecmp(name, process_set_name(1)) == 0)
    return group_new_strided(process->rank, 1, 1);
  return NULL;
}
