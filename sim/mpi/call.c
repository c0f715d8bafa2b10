#include "sim/mpi/call.h"

#include "sim/base/error.h"
#include "sim/runtime/comm.h"
#include "sim/runtime/datatype.h"
#include "sim/runtime/op.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <stdlib.h>

static gboolean
is_in_function(Site site, const char *name)
{
  Dl_info symbol;
  return dladdr((const char *) site - 1, &symbol) != 0 && g_strcmp0(symbol.dli_sname, name) == 0;
}

/* Where the program made the call: one frame further up, if it came through a profiling wrapper.
 * Looking that up is slow, so a function's first call decides whether it has one. */
static Site
program_site(EntryPoint *entry, Site site)
{
  const gboolean wrapped = is_in_function(site, entry->name);
  if (entry->wrapper == WRAPPER_UNKNOWN)
    entry->wrapper = wrapped ? WRAPPER_PRESENT : WRAPPER_NONE;
  void *frames[6];
  const int depth = wrapped ? backtrace(frames, G_N_ELEMENTS(frames)) : 0;
  for (int i = 0; i + 1 < depth; i++)
    if (frames[i] == site)
      return frames[i + 1];
  return site;
}

/* No error handler can make these calls legal. */
static void
refuse(Process *process, const char *reason)
{
  errhandler_invoke(process, NULL, NULL,
                    process_misuse(process, MPI_ERR_OTHER, RULE_ARGUMENT, "%s", reason));
}

static void
check_moment(Call *call, const MpiState *state)
{
  if ((call->kind & CALL_ANYTIME) == 0 && !mpi_is_usable(state))
    refuse(call->process, state->phase == PHASE_BEFORE_INIT ? "it has not called MPI_Init"
                                                            : "it has already called MPI_Finalize");
  if ((call->kind & CALL_TIMED) != 0 && op_datatype_in_use(call->process) != NULL) {
    refuse(call->process, "a reduction op may not communicate");
    call->kind = CALL_LOCAL; /* it may be running in a packet handler, which cannot block */
  }
}

Call
call_begin(EntryPoint *entry, Site site)
{
  Process *process = process_running;
  const int program_errno = errno;
  if (G_UNLIKELY(process == NULL)) {
    g_printerr("error: the program calls %s before or after its main function\n", entry->name);
    _Exit(ERROR_MISUSE);
  }
  if (G_UNLIKELY(process->wrapped_site != NULL))
    site = g_steal_pointer(&process->wrapped_site);
  if (process->library_depth == 0 && process->launch->call_entered != NULL)
    process->launch->call_entered(process, site);
  if (process->library_depth++ == 0 && process->launch->program_paused != NULL)
    process->launch->program_paused(process);
  if (G_UNLIKELY(entry->wrapper != WRAPPER_NONE))
    site = program_site(entry, site);

  Call call = {.process = process,
               .name = entry->name,
               .site = site,
               .kind = entry->kind,
               .outer_name = process->call,
               .outer_site = process->site,
               .program_errno = program_errno};
  process->call = call.name;
  process->site = site;
  MpiState *state = mpi_state(process);
  if (G_UNLIKELY(state->phase != PHASE_RUNNING || process->library_depth > 1))
    check_moment(&call, state);
  if ((call.kind & CALL_TIMED) != 0) {
    if (process->launch->before_call != NULL && process->library_depth == 1)
      process->launch->before_call(process, site);
    state->timed_depth++;
    transport_enter(process->endpoint, call.name, site);
  }
  return call;
}

void
call_end(Call *call)
{
  Process *process = call->process;
  errhandler_unref(call->errhandler);
  if ((call->kind & CALL_TIMED) != 0) {
    transport_leave(process->endpoint);
    mpi_state(process)->timed_depth--;
  }
  process_running = process;
  if (--process->library_depth > 0) {
    process->call = call->outer_name;
    process->site = call->outer_site;
  } else if (process->launch->program_resumed != NULL) {
    process->launch->program_resumed(process);
  }
  errno = call->program_errno;
}

void
call_spend(Call *call, Time duration)
{
  Process *process = call->process;
  if (duration == 0)
    return;
  /* In one of the program's callbacks, the time falls on whoever runs it. */
  if (mpi_state(process)->timed_depth > 0 || op_datatype_in_use(process) != NULL)
    transport_charge(process->endpoint, WORK_COMPUTE, (guint64) duration);
  else
    transport_compute(process->endpoint, duration);
}

void
call_touch(Call *call, TypedBuffer buffer, gboolean writes)
{
  /* In a reduction op, the memory is its collective's. */
  if (call->process->library_depth == 1)
    ENDPOINT_EMIT(call->process->endpoint, EVENT_TOUCH,
                  event.touch = &(TouchEvent){call->name, call->site, buffer, writes});
}

void
call_touch_bytes(Call *call, const void *start, gint64 length, gboolean writes)
{
  call_touch(call, (TypedBuffer){(void *) start, length, datatype_predefined(MPI_BYTE)}, writes);
}

void
call_report_to(Call *call, Errhandler *handler, gpointer owner)
{
  errhandler_ref(handler);
  errhandler_unref(call->errhandler);
  call->errhandler = handler;
  call->error_owner = owner;
}

/* MPI 4 names MPI_COMM_SELF's handler where MPI 3 named MPI_COMM_WORLD's. As in MPICH, the second
 * still serves while the first is the default. */
static void
report_to_default(Call *call)
{
  const Comm *comm = comm_self(call->process);

  if (comm->errhandler == NULL)
    comm = comm_world(call->process);
  call_report_to(call, comm->errhandler, comm->handle);
}

int
call_raise(Call *call, int error)
{
  if (call->error_owner == NULL && mpi_phase(call->process) == PHASE_RUNNING)
    report_to_default(call);
  errhandler_invoke(call->process, call->errhandler, call->error_owner, error);
  return error;
}
