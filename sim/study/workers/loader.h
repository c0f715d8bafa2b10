/* A loader process, which forks a process for each task that it is sent. */
#pragma once

#include <sys/types.h>

#include "sim/study/workers/mailbox.h"

typedef struct {
  pid_t pid;
  int socket;     /* readable when a task has ended, or the loader has */
  guint64 memory; /* its tasks' loader_memory */
} Loader;

/* Fails with errno set. */
gboolean loader_start(Loader *loader, const Work *work, guint first_task, const Mailbox *mailboxes);
void loader_send_task(const Loader *loader, guint task, int mailbox);
/* Passes Ctrl-C on to its tasks. */
void loader_interrupt(const Loader *loader);
/* Learns of a task's end, or returns FALSE if the loader itself has ended. */
gboolean loader_receive(const Loader *loader, int *mailbox, int *wait_status);
/* Ends it and any tasks that it has left. Returns its wait status. */
int loader_stop(const Loader *loader);
