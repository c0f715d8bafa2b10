/* What a rank knows of how it was started. */
#pragma once

#include "sim/runtime/info.h"
#include "sim/runtime/process.h"

/* MPI_INFO_ENV. The process keeps it. */
Info *environment_info(Process *process);
