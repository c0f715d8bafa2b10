#include "sim/program/preemption.h"

#include "sim/check/source_lines.h"

#include <errno.h>
#include <signal.h>
#include <sys/time.h>

#define TICK_MICROSECONDS 1000 /* the kernel rounds it up to its own tick */

static void (*volatile handler)(const Interruption *);

static Interruption
interruption_of(const ucontext_t *context)
{
  const mcontext_t *cpu = &context->uc_mcontext;

#ifdef __aarch64__
  const struct fpsimd_context *vectors = (const void *) cpu->__reserved;
  return (Interruption){(Site) cpu->pc, cpu->sp,          cpu->regs,
                        vectors->vregs, sizeof cpu->regs, sizeof vectors->vregs};
#else
  const gsize red_zone = 128;
  return (Interruption){
      (Site) cpu->gregs[REG_RIP], cpu->gregs[REG_RSP] - red_zone, cpu->gregs,
      cpu->fpregs->_xmm,          REG_RIP * sizeof(greg_t),       sizeof cpu->fpregs->_xmm};
#endif
}

/* The user's code holds no lock of libc's or ours, so the handler may do anything. */
static void
on_tick(G_GNUC_UNUSED int number, G_GNUC_UNUSED siginfo_t *info, void *context)
{
  const int saved_errno = errno;
  const Interruption interruption = interruption_of(context);

  if (handler != NULL && source_is_users(interruption.site))
    handler(&interruption);
  errno = saved_errno;
}

void
preemption_restart(void)
{
  const struct timeval tick = {.tv_usec = TICK_MICROSECONDS};

  setitimer(ITIMER_VIRTUAL, &(struct itimerval){tick, tick}, NULL);
}

void
preemption_begin(void (*interrupted)(const Interruption *))
{
  /* The signal must stay open while another stack runs. */
  const struct sigaction action = {.sa_sigaction = on_tick,
                                   .sa_flags = SA_SIGINFO | SA_RESTART | SA_NODEFER};

  if (handler != NULL)
    return;
  handler = interrupted;
  sigaction(SIGVTALRM, &action, NULL);
  preemption_restart();
}

void
preemption_end(void)
{
  if (handler != NULL)
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, NULL);
  handler = NULL;
}
