/* Runs tasks side by side, each in a process of its own, and hands back their outcomes in order.
 *
 * SimGrid has one engine per process and loading is slow, so tasks that share a platform are forked
 * from a loader process that has loaded it once. */
#pragma once

#include "sim/study/workers/task.h"

#define WORKERS_LIMIT 1024

/* Returns 0; or SIGINT, SIGTERM or SIGHUP, after which no more tasks began; or -1 on error.
 * After a signal all three stay blocked, so that a second one cannot lose what has been done. */
int workers_run(const Work *work, GError **error);

/* Reads --jobs, which may be NULL for the number of cores. */
gboolean workers_parse_jobs(const char *text, int *jobs, GError **error);

/* The status that a shell gives a process that this signal has ended. */
#define EXIT_STATUS_OF_SIGNAL(number) (128 + (number))
