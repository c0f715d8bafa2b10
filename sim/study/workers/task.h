/* What workers are given to do, and what comes of it. */
#pragma once

#include <glib.h>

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

void task_outcome_free(TaskOutcome *outcome);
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
