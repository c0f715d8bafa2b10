#include "sim/program/preemption.h"

#include "sim/check/source_lines.h"

#include <errno.h>
#include <signal.h>
#include <sys/time.h>

#define TICK_MICROSECONDS 1000 /* the kernel rounds it up to its own tick */

static void (*volatile handler)(void);

static const void *
interrupted_instruction(const ucontext_t *context)
{
#ifdef __aarch64__
  return (const void *) context->uc_mcontext.pc;
#else
  return (const void *) context->uc_mcontext.gregs[REG_RIP];
#endif
}

/* The user's code holds no lock of libc's or ours, so the handler may do anything. */
static void
on_tick(G_GNUC_UNUSED int number, G_GNUC_UNUSED siginfo_t *info, void *context)
{
  const int saved_errno = errno;

  if (handler != NULL && source_is_users(interrupted_instruction(context)))
    handler();
  errno = saved_errno;
}

void
preemption_begin(void (*interrupted)(void))
{
  const struct timeval tick = {.tv_usec = TICK_MICROSECONDS};
  /* The signal must stay open while another stack runs. */
  const struct sigaction action = {.sa_sigaction = on_tick,
                                   .sa_flags = SA_SIGINFO | SA_RESTART | SA_NODEFER};

  if (handler != NULL)
    return;
  handler = interrupted;
  sigaction(SIGVTALRM, &action, NULL);
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){tick, tick}, NULL);
}

void
preemption_end(void)
{
  if (handler != NULL)
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, NULL);
  handler = NULL;
}
