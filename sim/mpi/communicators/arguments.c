#include "sim/mpi/communicators.h"

static Comm *
find_comm(Process *process, MPI_Comm handle)
{
  if (handle == MPI_COMM_WORLD)
    return comm_world(process);
  return handle == MPI_COMM_SELF ? comm_self(process) : handle_find(process, HANDLE_COMM, handle);
}

int
arg_world_model(Call *call)
{
  return REQUIRE(mpi_state(call->process)->phase == PHASE_RUNNING, MPI_ERR_COMM,
                 "a session does not give MPI_COMM_WORLD and MPI_COMM_SELF, which last only from "
                 "MPI_Init to MPI_Finalize");
}

int
arg_comm_even_if_pending(Call *call, MPI_Comm handle, Comm **comm)
{
  if (handle == MPI_COMM_WORLD || handle == MPI_COMM_SELF)
    PROPAGATE(arg_world_model(call));
  else
    call->session = handle_session(call->process, handle);
  *comm = find_comm(call->process, handle);
  if (*comm == NULL)
    return arg_bad_handle(call, MPI_ERR_COMM, "communicator",
                          handle == MPI_COMM_NULL ? "MPI_COMM_NULL" : NULL);
  call_report_to(call, (*comm)->errhandler, handle);
  return MPI_SUCCESS;
}

int
arg_comm(Call *call, MPI_Comm handle, Comm **comm)
{
  PROPAGATE(arg_comm_even_if_pending(call, handle, comm));
  return REQUIRE((*comm)->id != COMM_ID_PENDING, MPI_ERR_COMM,
                 "the MPI_Comm_idup that makes the communicator is not complete");
}

int
arg_intracomm(Call *call, MPI_Comm handle, Comm **comm)
{
  PROPAGATE(arg_comm(call, handle, comm));
  return REQUIRE(!comm_is_inter(*comm), MPI_ERR_COMM, "this call takes no intercommunicator");
}

int
arg_intercomm(Call *call, MPI_Comm handle, Comm **comm)
{
  PROPAGATE(arg_comm(call, handle, comm));
  return REQUIRE(comm_is_inter(*comm), MPI_ERR_COMM, "%s is not an intercommunicator",
                 comm_label(*comm));
}

static Group *
empty_group(void)
{
  static Group *empty;

  if (empty == NULL)
    empty = group_new(NULL, 0);
  return empty;
}

int
arg_session(Call *call, MPI_Session handle, Session **session)
{
  *session = handle_find(call->process, HANDLE_SESSION, handle);
  if (*session == NULL)
    return arg_bad_handle(call, MPI_ERR_SESSION, "session",
                          handle == MPI_SESSION_NULL ? "MPI_SESSION_NULL" : NULL);
  call->session = handle;
  call_report_to(call, (*session)->errhandler, handle);
  return MPI_SUCCESS;
}

static void
adopt_session(Call *call, MPI_Session handle)
{
  const Session *session = handle_find(call->process, HANDLE_SESSION, handle);

  if (session == NULL)
    return;
  call->session = handle;
  if (call->error_owner == NULL)
    call_report_to(call, session->errhandler, handle);
}

int
arg_group(Call *call, MPI_Group handle, Group **group)
{
  *group =
      handle == MPI_GROUP_EMPTY ? empty_group() : handle_find(call->process, HANDLE_GROUP, handle);
  adopt_session(call, handle_session(call->process, handle));
  if (*group != NULL)
    return MPI_SUCCESS;
  return arg_bad_handle(call, MPI_ERR_GROUP, "group",
                        handle == MPI_GROUP_NULL ? "MPI_GROUP_NULL" : NULL);
}

MPI_Group
group_handle_new(Call *call, Group *group)
{
  if (group_size(group) == 0) {
    group_unref(group);
    return MPI_GROUP_EMPTY;
  }
  MPI_Group handle = handle_new(call->process, HANDLE_GROUP, group, (GDestroyNotify) group_unref);
  handle_set_session(call->process, handle, call->session);
  return handle;
}

int
arg_rank(Call *call, int rank, int size, const char *what)
{
  return REQUIRE(rank >= 0 && rank < size, MPI_ERR_RANK,
                 "the %s is %d, but there %s %d rank%s, numbered from 0", what, rank,
                 size == 1 ? "is" : "are", size, size == 1 ? "" : "s");
}

int
arg_tag(Call *call, int tag)
{
  return REQUIRE(tag >= 0, MPI_ERR_TAG, "the tag is %s",
                 tag == MPI_ANY_TAG ? "MPI_ANY_TAG, which only a receive or probe may give"
                                    : "negative");
}
