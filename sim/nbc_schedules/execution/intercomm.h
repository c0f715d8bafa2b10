/* Collectives between the two groups of an intercommunicator. Most are an ordinary collective
 * within a group, and a message between the groups' leaders, their ranks 0. */
#pragma once

#include "sim/nbc_schedules/execution/call_arguments.h"
#include "sim/nbc_schedules/schedule.h"

/* `local` gives the rank, the op and the topology of the local group. An algorithm that the user
 * has named runs the part within a group; where there is no such part, naming one is an
 * ERROR_INPUT. `name` gets the algorithm's name. The schedule's peers are as the executor reads
 * them. */
Schedule *intercomm_build(const CollectiveCall *call, const CollArgs *local, const char **name,
                          GError **error);
