/* The process sets that every session has. */
#pragma once

#include "sim/runtime/group.h"
#include "sim/runtime/process.h"

#define PROCESS_SET_COUNT 2

const char *process_set_name(int index);
/* A new reference, or NULL if there is no such set. As in MPICH, letter case does not count. */
Group *process_set_find(const Process *process, const char *name);
