/* Where an instrumented program's loads and stores arrive. */
#pragma once

#include "sim/program/rank.h"

/* Connects the hooks of the rank's copy, if it has any. */
void accesses_attach(Rank *rank);

/* Shows the current rank's access to the checker, if that watches the address. */
void access_report(const void *address, size_t size, unsigned flags, Site site);

/* For a function that the program calls in place of libc's. */
#define LOADS(address, size) access_report(address, size, MEMORY_LOAD, __builtin_return_address(0))
#define STORES(address, size)                                                                      \
  access_report(address, size, MEMORY_STORE, __builtin_return_address(0))
