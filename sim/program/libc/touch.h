/* How a function that a program calls in place of libc's accounts for the memory that it uses. */
#pragma once

#include "sim/program/accesses.h"
#include "sim/program/compute.h"
#include "sim/program/loops.h"

/* For each buffer, and for each byte of it: a copy runs at 12.5 GB/s. */
#define TOUCH_TIME TIME_NS
#define TOUCH_TIME_PER_BYTE ((Time) 40) /* picoseconds */

/* Counts the work, and shows the access to the checker. */
static inline void
touch(const void *address, size_t size, unsigned flags, Site site)
{
  compute_count(TOUCH_TIME + (Time) MIN(size, G_MAXSIZE >> 16) * TOUCH_TIME_PER_BYTE);
  if (flags & MEMORY_STORE)
    loop_note_effect();
  if (rank_current()->copy.hooks != NULL)
    access_report(address, size, flags, site);
}

#define READS(address, size) touch(address, size, MEMORY_LOAD, __builtin_return_address(0))
#define WRITES(address, size) touch(address, size, MEMORY_STORE, __builtin_return_address(0))
