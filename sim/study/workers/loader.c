#include "sim/study/workers/loader.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Stands in an order for the mailbox. */
#define INTERRUPT_ALL (-1)

/* An order to run a task, or word of its end. */
typedef struct {
  int mailbox;
  guint task;
  int wait_status;
} Note;

typedef struct {
  const Work *work;
  const Mailbox *mailboxes;
  gpointer loaded;
  int socket;
  pid_t *children; /* by mailbox; 0 for none */
} Server;

static void
send_note(int socket, Note note)
{
  /* If the other side is gone, reading from it shows that. */
  send(socket, &note, sizeof note, MSG_NOSIGNAL);
}

/* A fork whose child does not outlive its parent. */
static pid_t
fork_dependent(void)
{
  const pid_t parent = getpid();

  fflush(NULL);
  const pid_t child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
      _exit(EXIT_FAILURE);
  }
  return child;
}

/* ---- In a task's process ---- */

/* Each task reads an input file from its start; a pipe or a terminal cannot be shared. */
static void
capture_streams(const Mailbox *mailbox)
{
  struct stat input;
  const gboolean is_file = fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode);
  const int own_input = open(is_file ? "/proc/self/fd/0" : "/dev/null", O_RDONLY | O_CLOEXEC);

  dup2(own_input, STDIN_FILENO);
  dup2(mailbox->out, STDOUT_FILENO);
  dup2(mailbox->err, STDERR_FILENO);
}

/* `timeout`, Slurm and a closed terminal signal every process of the command, not only the first.
 * A task then says where it stands, as it does at Ctrl-C. */
static void
on_ending_signal(int number, siginfo_t *sender, G_GNUC_UNUSED void *context)
{
  if (sender->si_pid == getpid())
    signal(number, SIG_DFL);
  raise(sender->si_pid == getpid() ? number : SIGINT);
}

static void
hear_ending_signals(void)
{
  const struct sigaction as_interrupt = {.sa_sigaction = on_ending_signal,
                                         .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
  sigset_t blocked;

  signal(SIGINT, SIG_DFL);
  sigaction(SIGTERM, &as_interrupt, NULL);
  if (signal(SIGHUP, SIG_IGN) != SIG_IGN)
    sigaction(SIGHUP, &as_interrupt, NULL);
  sigemptyset(&blocked);
  sigprocmask(SIG_SETMASK, &blocked, NULL);
}

G_NORETURN static void
run_task(const Server *server, const Note *order)
{
  const Mailbox *mailbox = &server->mailboxes[order->mailbox];

  close(server->socket);
  if (server->work->capture)
    capture_streams(mailbox);
  hear_ending_signals();

  const char *report = server->work->run(order->task, server->loaded, server->work->data);
  signal(SIGINT, SIG_IGN);
  fflush(NULL);
  _exit(dprintf(mailbox->report, "%s", report) < 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}

/* ---- In the loader ---- */

static void
start_task(Server *server, const Note *order)
{
  const pid_t child = fork_dependent();

  if (child == 0)
    run_task(server, order);
  if (child > 0) {
    server->children[order->mailbox] = child;
  } else {
    perror("simulate: cannot start a process");
    send_note(server->socket,
              (Note){.mailbox = order->mailbox, .wait_status = W_EXITCODE(EXIT_FAILURE, 0)});
  }
}

static void
report_ended_tasks(Server *server)
{
  for (int mailbox = 0; mailbox < server->work->jobs; mailbox++) {
    Note note = {.mailbox = mailbox};
    if (server->children[mailbox] != 0 &&
        waitpid(server->children[mailbox], &note.wait_status, WNOHANG) > 0) {
      server->children[mailbox] = 0;
      send_note(server->socket, note);
    }
  }
}

static void
interrupt_tasks(const Server *server)
{
  for (int mailbox = 0; mailbox < server->work->jobs; mailbox++)
    if (server->children[mailbox] != 0)
      kill(server->children[mailbox], SIGINT);
}

G_NORETURN static void
serve(Server *server)
{
  sigset_t child_ended;

  sigemptyset(&child_ended);
  sigaddset(&child_ended, SIGCHLD);
  sigprocmask(SIG_BLOCK, &child_ended, NULL);
  struct pollfd watched[] = {
      {.fd = server->socket, .events = POLLIN},
      {.fd = signalfd(-1, &child_ended, SFD_CLOEXEC), .events = POLLIN},
  };

  while (watched[1].fd >= 0 && TEMP_FAILURE_RETRY(poll(watched, G_N_ELEMENTS(watched), -1)) > 0) {
    struct signalfd_siginfo signalled;
    Note order;
    if (watched[1].revents != 0 && read(watched[1].fd, &signalled, sizeof signalled) > 0)
      report_ended_tasks(server);
    if (watched[0].revents == 0)
      continue;
    if (recv(server->socket, &order, sizeof order, 0) != sizeof order)
      break;
    if (order.mailbox == INTERRUPT_ALL)
      interrupt_tasks(server);
    else
      start_task(server, &order);
  }
  _exit(EXIT_FAILURE);
}

/* ---- In the first process ---- */

gboolean
loader_start(Loader *loader, const Work *work, guint first_task, const Mailbox *mailboxes)
{
  int sockets[2];

  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) != 0)
    return FALSE;
  *loader = (Loader){.pid = fork_dependent(), .socket = sockets[0]};
  if (loader->pid == 0) {
    close(sockets[0]);
    serve(&(Server){.work = work,
                    .mailboxes = mailboxes,
                    .loaded = work->load != NULL ? work->load(first_task, work->data) : NULL,
                    .socket = sockets[1],
                    .children = g_new0(pid_t, work->jobs)});
  }
  close(sockets[1]);
  if (loader->pid < 0)
    close(sockets[0]);
  return loader->pid > 0;
}

void
loader_send_task(const Loader *loader, guint task, int mailbox)
{
  send_note(loader->socket, (Note){.mailbox = mailbox, .task = task});
}

void
loader_interrupt(const Loader *loader)
{
  send_note(loader->socket, (Note){.mailbox = INTERRUPT_ALL});
}

gboolean
loader_receive(const Loader *loader, int *mailbox, int *wait_status)
{
  Note note;

  if (TEMP_FAILURE_RETRY(recv(loader->socket, &note, sizeof note, 0)) != sizeof note)
    return FALSE;
  *mailbox = note.mailbox;
  *wait_status = note.wait_status;
  return TRUE;
}

int
loader_stop(const Loader *loader)
{
  int wait_status = 0;

  kill(loader->pid, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(loader->pid, &wait_status, 0));
  close(loader->socket);
  return wait_status;
}
