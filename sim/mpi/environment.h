/* What a rank knows of how it was started. */
#pragma once

#include "sim/runtime/info.h"
#include "sim/runtime/process.h"

/* The value of the key mpi_memory_alloc_kinds, on any object. */
#define MEMORY_ALLOC_KINDS "mpi,system"
/* The one kind of hardware resource that ranks share. */
#define HOST_RESOURCE "mpi_shared_memory"

/* MPI_INFO_ENV. The process keeps it. */
Info *environment_info(Process *process);
const char *thread_level_name(int level);

/* After the end of the world model or of a session: if it was the last, the rank finishes what it
 * has under way. It may open another session later. */
void environment_leave(Process *process);
