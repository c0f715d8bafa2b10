/* Runs tasks side by side, each in a process of its own, and hands back their outcomes in order.
 *
 * SimGrid has one engine per process and loading is slow, so tasks that share a platform are forked
 * from a loader process that has loaded it once. */
#pragma once

#include <glib.h>

#define WORKERS_LIMIT 1024

typedef struct {
  guint loader;                  /* neighbours with the same number share what `load` makes */
  guint64 memory, loader_memory; /* estimates of its own bytes, and of those that it shares */
} Task;

typedef struct {
  char *report;         /* what `run` returned; NULL if the process died first */
  char *death;          /* in that case how: "was killed by signal 11 (Segmentation fault)" */
  GBytes *out, *err;    /* what it wrote; empty unless captured */
  gboolean interrupted; /* it was still running at Ctrl-C */
} TaskOutcome;

/* Writes what the task wrote to our own standard output and error. */
void task_outcome_pass_on(const TaskOutcome *outcome);

typedef struct {
  const Task *tasks;
  guint count;
  int jobs;
  /* Otherwise the tasks use our own standard streams. */
  gboolean capture;
  /* In a loader; may be NULL. A failure is for `run` to report. */
  gpointer (*load)(guint task, gpointer data);
  /* In the task's process. */
  char *(*run)(guint task, gpointer loaded, gpointer data);
  /* In this process, as soon as the task has ended; may be NULL. */
  void (*ended)(guint task, const TaskOutcome *outcome, gpointer data);
  /* In this process, in the order of the tasks. FALSE abandons the rest. */
  gboolean (*finished)(guint task, const TaskOutcome *outcome, gpointer data);
  gpointer data;
} Work;

/* Returns 0; or SIGINT, SIGTERM or SIGHUP, after which no more tasks began; or -1 on error.
 * After a signal all three stay blocked, so that a second one cannot lose what has been done. */
int workers_run(const Work *work, GError **error);

/* Reads --jobs, which may be NULL for the number of cores. */
gboolean workers_parse_jobs(const char *text, int *jobs, GError **error);

/* The status that a shell gives a process that this signal has ended. */
#define EXIT_STATUS_OF_SIGNAL(number) (128 + (number))
