/* Starting and ending MPI, and what a program may ask about it. */
#include "sim/mpi/environment.h"

#include "sim/base/error.h"
#include "sim/mpi/communicators.h"
#include "sim/mpi/requests.h"
#include "sim/mpi/state.h"
#include "sim/runtime/comm.h"

static void
set_bounded(Info *info, const char *key, char *value)
{
  char bounded[MPI_MAX_INFO_VAL];
  string_out(bounded, sizeof bounded, value);
  info_set(info, key, bounded);
  g_free(value);
}

const char *
thread_level_name(int level)
{
  return level == MPI_THREAD_SINGLE ? "MPI_THREAD_SINGLE" : "MPI_THREAD_FUNNELED";
}

Info *
environment_info(Process *process)
{
  MpiState *state = mpi_state(process);
  if (state->environment != NULL)
    return state->environment;
  Info *info = info_new();
  char **arguments = (char **) process->launch->arguments;
  if (arguments != NULL && arguments[0] != NULL) {
    set_bounded(info, "command", g_strdup(arguments[0]));
    if (arguments[1] != NULL)
      set_bounded(info, "argv", g_strjoinv(" ", arguments + 1));
  }
  set_bounded(info, "maxprocs", g_strdup_printf("%d", process->size));
  set_bounded(info, "host", process_host_name(process));
  info_set(info, "thread_level", thread_level_name(state->thread_level));
  info_set(info, "mpi_initial_errhandler", "mpi_errors_are_fatal");
  info_set(info, "mpi_memory_alloc_kinds", MEMORY_ALLOC_KINDS);
  return state->environment = info;
}

static int
initialise(Call *call, int required)
{
  MpiState *state = mpi_state(call->process);
  PROPAGATE(REQUIRE(state->phase == PHASE_BEFORE_INIT, MPI_ERR_OTHER,
                    "MPI can be initialised only once"));
  state->phase = PHASE_RUNNING;
  state->thread_level = required == MPI_THREAD_SINGLE ? MPI_THREAD_SINGLE : MPI_THREAD_FUNNELED;
  if (state->environment != NULL)
    info_set(state->environment, "thread_level", thread_level_name(state->thread_level));
  return MPI_SUCCESS;
}

int
PMPI_Init(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv)
{
  BEGIN_ANYTIME_CALL();
  return call_result(call, initialise(call, MPI_THREAD_SINGLE));
}
MPI_ALIAS(Init);

int
PMPI_Init_thread(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv, int required, int *provided)
{
  BEGIN_ANYTIME_CALL();
  TRY(arg_pointer(call, provided, "provided"));
  TRY(initialise(call, required));
  *provided = mpi_state(call->process)->thread_level;
  return MPI_SUCCESS;
}
MPI_ALIAS(Init_thread);

void
environment_leave(Process *process)
{
  if (mpi_is_usable(mpi_state(process)))
    return;
  requests_drain(process);
  ENDPOINT_EMIT(process->endpoint, EVENT_FINALIZE, (void) 0);
}

/* Needs no barrier: the transport goes on running a rank's handlers after its program has ended. */
int
PMPI_Finalize(void)
{
  BEGIN_CALL();
  Process *process = call->process;
  TRY(arg_world_model(call));
  TRY(attributes_delete_all(process, &comm_self(process)->attributes, MPI_COMM_SELF));
  TRY(attributes_delete_all(process, &comm_world(process)->attributes, MPI_COMM_WORLD));
  mpi_state(process)->phase = PHASE_FINALIZED;
  environment_leave(process);
  return MPI_SUCCESS;
}
MPI_ALIAS(Finalize);

/* These two have no frame, since C++ programs ask them from static constructors and destructors,
 * where no rank is running. */
static int
answer_phase(MpiPhase least, int *flag)
{
  if (flag == NULL)
    return MPI_ERR_ARG;
  *flag = process_running != NULL && mpi_phase(process_running) >= least;
  return MPI_SUCCESS;
}

int
PMPI_Initialized(int *flag)
{
  return answer_phase(PHASE_RUNNING, flag);
}
MPI_ALIAS(Initialized);

int
PMPI_Finalized(int *flag)
{
  return answer_phase(PHASE_FINALIZED, flag);
}
MPI_ALIAS(Finalized);

int
PMPI_Abort(G_GNUC_UNUSED MPI_Comm comm, int code)
{
  BEGIN_ANYTIME_CALL();
  char reason[64];
  g_snprintf(reason, sizeof reason, "MPI_Abort with error code %d", code);
  call->process->launch->abort(call->process, ERROR_FAILED, reason);
  return MPI_SUCCESS;
}
MPI_ALIAS(Abort);

int
PMPI_Query_thread(int *provided)
{
  BEGIN_LOCAL_CALL();
  TRY(arg_pointer(call, provided, "provided"));
  *provided = mpi_state(call->process)->thread_level;
  return MPI_SUCCESS;
}
MPI_ALIAS(Query_thread);

int
PMPI_Is_thread_main(int *flag)
{
  BEGIN_LOCAL_CALL();
  TRY(arg_pointer(call, flag, "flag"));
  *flag = TRUE;
  return MPI_SUCCESS;
}
MPI_ALIAS(Is_thread_main);

int
PMPI_Get_version(int *version, int *subversion)
{
  BEGIN_ANYTIME_CALL();
  TRY(arg_pointer(call, version, "version"));
  TRY(arg_pointer(call, subversion, "subversion"));
  *version = MPI_VERSION;
  *subversion = MPI_SUBVERSION;
  return MPI_SUCCESS;
}
MPI_ALIAS(Get_version);

int
PMPI_Get_library_version(char *version, int *length)
{
  BEGIN_ANYTIME_CALL();
  TRY(arg_pointer(call, version, "version"));
  TRY(arg_pointer(call, length, "resultlen"));
  *length = string_out(version, MPI_MAX_LIBRARY_VERSION_STRING, "Fencepost " LIBRARY_VERSION);
  return MPI_SUCCESS;
}
MPI_ALIAS(Get_library_version);

int
PMPI_Get_processor_name(char *name, int *length)
{
  BEGIN_LOCAL_CALL();
  TRY(arg_pointer(call, name, "name"));
  TRY(arg_pointer(call, length, "resultlen"));
  g_autofree char *host = process_host_name(call->process);
  *length = string_out(name, MPI_MAX_PROCESSOR_NAME, host);
  return MPI_SUCCESS;
}
MPI_ALIAS(Get_processor_name);

int
PMPI_Get_hw_resource_info(MPI_Info *hw_info)
{
  BEGIN_LOCAL_CALL();
  TRY(arg_pointer(call, hw_info, "hw_info"));
  Info *info = info_new();
  info_set(info, HOST_RESOURCE, "true");
  *hw_info = info_handle_new(call, info);
  return MPI_SUCCESS;
}
MPI_ALIAS(Get_hw_resource_info);

/* The standard gives it no effect: it is there for a profiling wrapper to replace. */
int
PMPI_Pcontrol(G_GNUC_UNUSED const int level, ...)
{
  return MPI_SUCCESS;
}
MPI_ALIAS(Pcontrol);
