#include "sim/trace/critical_path.h"

const PartName part_names[PART_COUNT] = {
    [PART_LATENCY] = {"latency", "latency"},
    [PART_TRANSFER] = {"transfer", "transfer"},
    [PART_QUEUEING] = {"queueing", "queueing"},
    [PART_OVERHEAD] = {"overhead", "overhead"},
    [PART_PROGRESS] = {"progress", "waiting for progress"},
    [PART_COMPUTE] = {"compute", "computation"},
};

void
critical_path_free(CriticalPath *path)
{
  g_array_unref(path->stretches);
  g_free(path);
}
