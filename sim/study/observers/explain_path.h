/* The part of --explain that any run has: its critical path and its busiest links. */
#pragma once

#include "sim/study/observers/observers.h"
#include "sim/trace/critical_path.h"

/* As the result's critical_path. */
void explain_set_path_field(const RunContext *context, const CriticalPath *path);
/* `path` is NULL if the run was too long to record. */
void explain_path(const RunContext *context, const char *heading, const CriticalPath *path);
void explain_links(const RunContext *context);
