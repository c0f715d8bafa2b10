#include "sim/program/faults.h"

#include "sim/check/source_lines.h"

#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

#define HANDLER_STACK_SIZE (256 * 1024)
/* After Ctrl-C the machine stops at its next event. If a rank's own code keeps that from coming, we
 * look in at every tick for a moment when it is safe to leave: outside libc and the simulator. */
#define TICK_MICROSECONDS 10000
#define TICKS_OF_PATIENCE 100

static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};

/* Signal handlers take no argument. */
static struct {
  Machine *machine;
  Fault *fault;
  sigjmp_buf escape;
  pid_t thread;
  volatile sig_atomic_t ticks;
  volatile sig_atomic_t crashed;
  volatile sig_atomic_t over; /* a tick that was already on its way must change nothing */
} guard;

typedef struct {
  stack_t stack;
  struct sigaction crashes[G_N_ELEMENTS(crash_signals)], interrupt, alarm;
} Handlers;

static _Unwind_Reason_Code
record_frame(struct _Unwind_Context *context, G_GNUC_UNUSED void *unused)
{
  Fault *fault = guard.fault;
  int interrupted;
  const guintptr address = _Unwind_GetIPInfo(context, &interrupted);

  /* The frames before the interrupted one are the handler's. That one holds the address of an
   * instruction, not a return address, so it is moved on to pass for a Site. */
  if (interrupted || fault->frame_count > 0)
    fault->frames[fault->frame_count++] = (Site) (address + (interrupted ? 1 : 0));
  return fault->frame_count < FAULT_FRAME_LIMIT ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void
record_frames(void)
{
  guard.fault->frame_count = 0;
  _Unwind_Backtrace(record_frame, NULL);
}

/* A call through a bad pointer leaves no code to unwind from, so take it back. */
static void
undo_wild_call(G_GNUC_UNUSED const siginfo_t *info, G_GNUC_UNUSED ucontext_t *context)
{
#ifdef __x86_64__
  greg_t *registers = context->uc_mcontext.gregs;
  if (info->si_signo == SIGSEGV && registers[REG_RIP] == (greg_t) info->si_addr) {
    registers[REG_RIP] = *(const greg_t *) registers[REG_RSP] - 1;
    registers[REG_RSP] += sizeof(greg_t);
  }
#endif
}

void
faults_abandon_run(void)
{
  guard.over = TRUE;
  siglongjmp(guard.escape, 1);
}

static void
on_crash(int number, siginfo_t *info, void *context)
{
  /* A thread or a child process that the program made has no way back to the run. */
  if (gettid() != guard.thread) {
    signal(number, SIG_DFL);
    raise(number);
  }
  /* Unwinding a smashed stack may crash again. The frames found by then must do. */
  if (!guard.crashed) {
    guard.crashed = TRUE;
    guard.fault->signal = number;
    guard.fault->address = info->si_code == SI_KERNEL ? FAULT_ADDRESS_WILD : info->si_addr;
    undo_wild_call(info, context);
    record_frames();
  }
  faults_abandon_run();
}

static void
on_tick(G_GNUC_UNUSED int number)
{
  if (guard.over || guard.crashed || gettid() != guard.thread)
    return;
  record_frames();
  const gboolean safe = guard.fault->frame_count > 0 && source_is_users(guard.fault->frames[0]);
  if (safe || ++guard.ticks >= TICKS_OF_PATIENCE)
    faults_abandon_run();
  guard.fault->frame_count = 0;
}

static void
on_interrupt(G_GNUC_UNUSED int number)
{
  const struct timeval tick = {.tv_usec = TICK_MICROSECONDS};
  guard.fault->signal = SIGINT;
  machine_interrupt(guard.machine);
  sigaction(SIGALRM,
            &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_ONSTACK | SA_RESTART}, NULL);
  setitimer(ITIMER_REAL, &(struct itimerval){tick, tick}, NULL);
}

static void
install_handlers(void *stack, Handlers *previous)
{
  const struct sigaction crash = {.sa_sigaction = on_crash,
                                  .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
  const struct sigaction interrupt = {.sa_handler = on_interrupt,
                                      .sa_flags = SA_ONSTACK | SA_RESTART};

  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = HANDLER_STACK_SIZE}, &previous->stack);
  for (gsize i = 0; i < G_N_ELEMENTS(crash_signals); i++)
    sigaction(crash_signals[i], &crash, &previous->crashes[i]);
  sigaction(SIGALRM, NULL, &previous->alarm);
  sigaction(SIGINT, &interrupt, &previous->interrupt);
}

static void
restore_handlers(const Handlers *previous)
{
  const struct sigaction ignore = {.sa_handler = SIG_IGN};

  /* Ctrl-C comes twice, from the terminal and from our parent. The second must spare the report. */
  sigaction(SIGINT, guard.fault->signal == SIGINT ? &ignore : &previous->interrupt, NULL);
  setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
  sigaction(SIGALRM, &previous->alarm, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(crash_signals); i++)
    sigaction(crash_signals[i], &previous->crashes[i], NULL);
  sigaltstack(&previous->stack, NULL);
}

static MachineOutcome
run_until_escape(void)
{
  if (sigsetjmp(guard.escape, TRUE) != 0)
    return guard.fault->signal == SIGINT ? MACHINE_INTERRUPTED : MACHINE_STOPPED;
  return machine_run(guard.machine);
}

MachineOutcome
faults_run_machine(Machine *machine, Fault *fault)
{
  g_autofree void *stack = g_malloc(HANDLER_STACK_SIZE);
  Handlers previous;

  *fault = (Fault){0};
  guard.machine = machine;
  guard.fault = fault;
  guard.thread = gettid();
  guard.ticks = 0;
  guard.crashed = guard.over = FALSE;

  install_handlers(stack, &previous);
  const MachineOutcome outcome = run_until_escape();
  guard.over = TRUE;
  restore_handlers(&previous);
  return outcome;
}
