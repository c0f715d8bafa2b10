/* How much memory the runs may use. */
#pragma once

#include <glib.h>

/* The least of what the system has available, what its control groups allow (as Slurm and
 * containers set them), and the limit on a process's address space. */
guint64 memory_available(void);
