/* A window's info keys. */
#pragma once

#include "sim/base/event_rma.h"
#include "sim/runtime/info.h"

#define HINT_NONCONTIGUOUS "alloc_shared_noncontig"
#define HINTS_DEFAULT ((WindowHints){.ordering = ORDER_RAR | ORDER_RAW | ORDER_WAR | ORDER_WAW})

/* A key that is absent, or whose value MPI does not define, leaves its hint as it was. */
void hints_read(WindowHints *hints, const Info *info);
/* Reads a value of accumulate_ordering. If it is none that MPI defines, changes nothing. */
gboolean hints_parse_ordering(const char *text, guint *ordering);
Info *hints_to_info(const WindowHints *hints);
