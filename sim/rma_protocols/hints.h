/* A window's info keys. */
#pragma once

#include "sim/base/event_rma.h"
#include "sim/runtime/info.h"

/* The keys that ask for something, where those of WindowHints promise it. */
typedef struct {
  gboolean noncontiguous; /* alloc_shared_noncontig */
  guint64 alignment;      /* mpi_minimum_memory_alignment; 0 if none is asked for */
  guint64 granularity;    /* mpi_accumulate_granularity; a whole operation is always atomic */
} WindowWishes;

#define HINTS_DEFAULT ((WindowHints){.ordering = ORDER_RAR | ORDER_RAW | ORDER_WAR | ORDER_WAW})

/* A key that is absent, or whose value MPI does not define, leaves its hint as it was. */
void hints_read(WindowHints *hints, const Info *info);
/* Reads a value of accumulate_ordering. If it is none that MPI defines, changes nothing. */
gboolean hints_parse_ordering(const char *text, guint *ordering);
/* Once the memory exists, only the granularity can change. */
void wishes_read(WindowWishes *wishes, const Info *info, gboolean has_memory);
Info *hints_to_info(const WindowHints *hints, const WindowWishes *wishes, int flavor);
