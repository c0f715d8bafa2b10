#include "sim/study/workers/mailbox.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

gboolean
mailbox_open(Mailbox *mailbox)
{
  mailbox->out = memfd_create("out", MFD_CLOEXEC);
  mailbox->err = memfd_create("err", MFD_CLOEXEC);
  mailbox->report = memfd_create("report", MFD_CLOEXEC);
  return mailbox->out >= 0 && mailbox->err >= 0 && mailbox->report >= 0;
}

void
mailbox_close(const Mailbox *mailbox)
{
  close(mailbox->out);
  close(mailbox->err);
  close(mailbox->report);
}

/* Empties a mailbox's file. The bytes have a NUL after their end. */
static GBytes *
take_contents(int descriptor)
{
  const gsize length = lseek(descriptor, 0, SEEK_END);
  char *contents = g_malloc(length + 1);
  gsize taken = 0;

  while (taken < length) {
    const ssize_t count = pread(descriptor, contents + taken, length - taken, (off_t) taken);
    if (count <= 0)
      break;
    taken += count;
  }
  contents[taken] = '\0';
  if (ftruncate(descriptor, 0) != 0 || lseek(descriptor, 0, SEEK_SET) != 0)
    g_error("cannot empty a file in memory: %s", g_strerror(errno));
  return g_bytes_new_take(contents, taken);
}

/* Under a limit on address space it is malloc that fails, and GLib then ends the process. */
static const char *
likely_cause(int signal_number)
{
  struct rlimit address_space;

  if (signal_number == SIGKILL)
    return ", as happens when memory runs out";
  if (getrlimit(RLIMIT_AS, &address_space) == 0 && address_space.rlim_cur != RLIM_INFINITY)
    return ", perhaps for needing more memory than `ulimit -v` allows";
  return "";
}

static char *
describe_death(int wait_status)
{
  if (!WIFSIGNALED(wait_status))
    return g_strdup_printf("ended early, with status %d", WEXITSTATUS(wait_status));

  const int number = WTERMSIG(wait_status);
  return g_strdup_printf("was killed by signal %d (%s)%s", number, g_strsignal(number),
                         likely_cause(number));
}

TaskOutcome *
mailbox_take_outcome(const Mailbox *mailbox, int wait_status)
{
  g_autoptr(GBytes) report = take_contents(mailbox->report);
  TaskOutcome *outcome = g_new0(TaskOutcome, 1);

  outcome->out = take_contents(mailbox->out);
  outcome->err = take_contents(mailbox->err);
  if (wait_status == 0 && g_bytes_get_size(report) > 0)
    outcome->report = g_strdup(g_bytes_get_data(report, NULL));
  else
    outcome->death = describe_death(wait_status);
  return outcome;
}
