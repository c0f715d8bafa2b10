/* Sessions. None sends a message: all ranks exist from the start. */
#include "sim/mpi/caching.h"
#include "sim/mpi/communicators.h"
#include "sim/mpi/environment.h"
#include "sim/mpi/point_to_point/background.h"
#include "sim/mpi/process_sets.h"

static void
session_free(gpointer session)
{
  errhandler_unref(((Session *) session)->errhandler);
  g_free(session);
}

int
PMPI_Session_init(MPI_Info info, MPI_Errhandler errhandler, MPI_Session *handle)
{
  BEGIN_ANYTIME_CALL();
  Errhandler *handler;
  const Info *hints;
  TRY(arg_errhandler_for(call, OBJECT_SESSION, errhandler, &handler));
  call_report_to(call, handler, MPI_SESSION_NULL);
  TRY(arg_info(call, info, &hints));
  TRY(arg_pointer(call, handle, "session"));

  const gboolean single = g_strcmp0(info_get(hints, "thread_level"), "MPI_THREAD_SINGLE") == 0;
  Session *session = g_new(Session, 1);
  *session = (Session){errhandler_ref(handler), single ? MPI_THREAD_SINGLE : MPI_THREAD_FUNNELED};
  *handle = handle_new(call->process, HANDLE_SESSION, session, session_free);
  mpi_state(call->process)->open_sessions++;
  return MPI_SUCCESS;
}
MPI_ALIAS(Session_init);

int
PMPI_Session_finalize(MPI_Session *handle)
{
  BEGIN_CALL();
  Session *session;
  TRY(arg_pointer(call, handle, "session"));
  TRY(arg_session(call, *handle, &session));

  background_flush(call->process, *handle);
  handle_remove(call->process, *handle);
  session_free(session);
  *handle = MPI_SESSION_NULL;
  mpi_state(call->process)->open_sessions--;
  environment_leave(call->process);
  return MPI_SUCCESS;
}
MPI_ALIAS(Session_finalize);

int
PMPI_Session_get_info(MPI_Session handle, MPI_Info *info_used)
{
  BEGIN_LOCAL_CALL();
  Session *session;
  TRY(arg_session(call, handle, &session));
  TRY(arg_pointer(call, info_used, "info_used"));

  Info *info = info_new();
  info_set(info, "thread_level", thread_level_name(session->thread_level));
  info_set(info, "mpi_memory_alloc_kinds", MEMORY_ALLOC_KINDS);
  *info_used = info_handle_new(call, info);
  return MPI_SUCCESS;
}
MPI_ALIAS(Session_get_info);

/* ---- Process sets ---- */

static int
arg_query(Call *call, MPI_Session handle, MPI_Info info)
{
  Session *session;
  const Info *hints;
  PROPAGATE(arg_session(call, handle, &session));
  return arg_info(call, info, &hints);
}

/* Gives a new reference. */
static int
arg_process_set(Call *call, MPI_Session handle, const char *name, Group **group)
{
  Session *session;
  PROPAGATE(arg_session(call, handle, &session));
  PROPAGATE(arg_pointer(call, name, "pset_name"));
  *group = process_set_find(call->process, name);
  return REQUIRE(*group != NULL, MPI_ERR_ARG, "there is no process set '%s', only %s and %s", name,
                 process_set_name(0), process_set_name(1));
}

int
PMPI_Session_get_num_psets(MPI_Session session, MPI_Info info, int *npset_names)
{
  BEGIN_LOCAL_CALL();
  TRY(arg_query(call, session, info));
  TRY(arg_pointer(call, npset_names, "npset_names"));
  *npset_names = PROCESS_SET_COUNT;
  return MPI_SUCCESS;
}
MPI_ALIAS(Session_get_num_psets);

int
PMPI_Session_get_nth_pset(MPI_Session session, MPI_Info info, int n, int *pset_len, char *pset_name)
{
  BEGIN_LOCAL_CALL();
  TRY(arg_query(call, session, info));
  TRY(REQUIRE(n >= 0 && n < PROCESS_SET_COUNT, MPI_ERR_ARG,
              "n is %d, and there are %d process sets", n, PROCESS_SET_COUNT));
  TRY(arg_pointer(call, pset_len, "pset_len"));
  return call_result(call, string_out_measured(call, pset_name, pset_len, process_set_name(n)));
}
MPI_ALIAS(Session_get_nth_pset);

int
PMPI_Session_get_pset_info(MPI_Session session, const char *pset_name, MPI_Info *info)
{
  BEGIN_LOCAL_CALL();
  g_autoptr(Group) members = NULL;
  TRY(arg_process_set(call, session, pset_name, &members));
  TRY(arg_pointer(call, info, "info"));

  g_autofree char *size = g_strdup_printf("%d", group_size(members));
  Info *answer = info_new();
  info_set(answer, "mpi_size", size);
  *info = info_handle_new(call, answer);
  return MPI_SUCCESS;
}
MPI_ALIAS(Session_get_pset_info);

int
PMPI_Group_from_session_pset(MPI_Session session, const char *pset_name, MPI_Group *newgroup)
{
  BEGIN_LOCAL_CALL();
  g_autoptr(Group) members = NULL;
  TRY(arg_process_set(call, session, pset_name, &members));
  TRY(arg_pointer(call, newgroup, "newgroup"));
  *newgroup = group_handle_new(call, g_steal_pointer(&members));
  return MPI_SUCCESS;
}
MPI_ALIAS(Group_from_session_pset);

/* ---- Error handlers ---- */

int
PMPI_Session_create_errhandler(MPI_Session_errhandler_function *function,
                               MPI_Errhandler *errhandler)
{
  BEGIN_ANYTIME_CALL();
  return call_result(
      call, errors_create_handler(call, OBJECT_SESSION, ANY_FUNCTION(function), errhandler));
}
MPI_ALIAS(Session_create_errhandler);

int
PMPI_Session_set_errhandler(MPI_Session handle, MPI_Errhandler errhandler)
{
  BEGIN_LOCAL_CALL();
  Session *session;
  TRY(arg_session(call, handle, &session));
  return call_result(call,
                     errors_set_handler(call, OBJECT_SESSION, &session->errhandler, errhandler));
}
MPI_ALIAS(Session_set_errhandler);

int
PMPI_Session_get_errhandler(MPI_Session handle, MPI_Errhandler *errhandler)
{
  BEGIN_LOCAL_CALL();
  Session *session;
  TRY(arg_session(call, handle, &session));
  return call_result(call, errors_get_handler(call, session->errhandler, errhandler));
}
MPI_ALIAS(Session_get_errhandler);

int
PMPI_Session_call_errhandler(MPI_Session handle, int code)
{
  BEGIN_ANYTIME_CALL();
  Session *session;
  TRY(arg_session(call, handle, &session));
  return errors_call_handler(call, code);
}
MPI_ALIAS(Session_call_errhandler);
