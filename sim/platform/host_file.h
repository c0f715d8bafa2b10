/* Host files, as MPICH, Open MPI and batch schedulers write them. */
#pragma once

#include "sim/platform/platform.h"

typedef struct {
  int host;
  int slots;
} HostSlots;

/* A new array of HostSlots, in the file's order and never empty. */
GArray *host_file_read(const char *path, const PlatformSource *source, int default_slots,
                       GError **error);
gint64 host_file_slots(const GArray *lines);
