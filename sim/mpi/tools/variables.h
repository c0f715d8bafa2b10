/* The performance variables. */
#pragma once

#include "sim/runtime/process.h"

typedef struct {
  const char *name;
  int class; /* a timer counts picoseconds */
  gboolean is_of_endpoint;
  gsize offset; /* in EndpointCounters, or else in ProcessCounters */
  const char *description;
} PerformanceVariable;

/* NULL if there is none with that index. */
const PerformanceVariable *performance_variable(int index);
/* The count since the run began, or a level's value now. */
guint64 performance_variable_read(const PerformanceVariable *variable, const Process *process);
