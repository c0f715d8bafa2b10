/* Files in memory, made before any fork, through which a task's process gives back its outcome. */
#pragma once

#include "sim/study/workers/task.h"

typedef struct {
  int out, err, report;
} Mailbox;

/* Fails with errno set, and is to be closed even then. */
gboolean mailbox_open(Mailbox *mailbox);
void mailbox_close(const Mailbox *mailbox);

/* Once the task's process has ended. Leaves the mailbox empty for the next. */
TaskOutcome *mailbox_take_outcome(const Mailbox *mailbox, int wait_status);
