/* Where an instrumented program's loads and stores arrive. */
#pragma once

#include "sim/program/rank.h"

/* Connects the hooks of the rank's copy, if it has any. */
void accesses_attach(Rank *rank);

/* Shows the current rank's access to the checker, if that watches the address. */
void access_report(const void *address, size_t size, unsigned flags, Site site);
