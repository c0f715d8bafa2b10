/* Error handlers as the program sees them. */
#include "sim/mpi/arguments.h"
#include "sim/mpi/caching.h"
#include "sim/mpi/communicators.h"
#include "sim/mpi/state.h"

/* Programs compare what they get with what they set, so a handler has one handle at a time. */
typedef struct {
  Errhandler *handler;
  int copies; /* that the program has yet to free */
} HeldHandler;

static void
held_handler_free(gpointer data)
{
  HeldHandler *held = data;
  errhandler_unref(held->handler);
  g_free(held);
}

static GHashTable *
handles_by_handler(Call *call)
{
  return mpi_table(&mpi_state(call->process)->errhandler_handles, NULL);
}

static MPI_Errhandler
publish(Call *call, Errhandler *handler)
{
  if (handler == NULL)
    return MPI_ERRORS_ARE_FATAL;
  if (handler == errhandler_returning())
    return MPI_ERRORS_RETURN;
  if (handler == errhandler_aborting())
    return MPI_ERRORS_ABORT;
  MPI_Errhandler handle = g_hash_table_lookup(handles_by_handler(call), handler);
  HeldHandler *held = handle_find(call->process, HANDLE_ERRHANDLER, handle);
  if (held == NULL) {
    held = g_new0(HeldHandler, 1);
    held->handler = errhandler_ref(handler);
    handle = handle_new(call->process, HANDLE_ERRHANDLER, held, held_handler_free);
    g_hash_table_insert(handles_by_handler(call), handler, handle);
  }
  held->copies++;
  return handle;
}

static int
arg_errhandler(Call *call, MPI_Errhandler handle, Errhandler **handler)
{
  const HeldHandler *held = handle_find(call->process, HANDLE_ERRHANDLER, handle);
  *handler = held != NULL ? held->handler : NULL;
  if (handle == MPI_ERRORS_RETURN)
    *handler = errhandler_returning();
  if (handle == MPI_ERRORS_ABORT)
    *handler = errhandler_aborting();
  if (*handler != NULL || handle == MPI_ERRORS_ARE_FATAL)
    return MPI_SUCCESS;
  return arg_bad_handle(call, MPI_ERR_ERRHANDLER, "error handler",
                        handle == MPI_ERRHANDLER_NULL ? "MPI_ERRHANDLER_NULL" : NULL);
}

int
errors_create_handler(Call *call, ObjectKind kind, void (*function)(void), MPI_Errhandler *handle)
{
  PROPAGATE(REQUIRE(function != NULL, MPI_ERR_ARG, "the function is NULL"));
  PROPAGATE(arg_pointer(call, handle, "errhandler"));
  Errhandler *handler = errhandler_new(kind, function);
  *handle = publish(call, handler);
  errhandler_unref(handler);
  return MPI_SUCCESS;
}

int
arg_errhandler_for(Call *call, ObjectKind kind, MPI_Errhandler handle, Errhandler **handler)
{
  PROPAGATE(arg_errhandler(call, handle, handler));
  return REQUIRE(errhandler_suits(*handler, kind), MPI_ERR_ERRHANDLER,
                 "the error handler was made for another kind of object");
}

int
errors_set_handler(Call *call, ObjectKind kind, Errhandler **slot, MPI_Errhandler handle)
{
  Errhandler *handler;
  PROPAGATE(arg_errhandler_for(call, kind, handle, &handler));
  errhandler_ref(handler);
  errhandler_unref(*slot);
  *slot = handler;
  return MPI_SUCCESS;
}

int
errors_get_handler(Call *call, Errhandler *handler, MPI_Errhandler *handle)
{
  PROPAGATE(arg_pointer(call, handle, "errhandler"));
  *handle = publish(call, handler);
  return MPI_SUCCESS;
}

int
errors_call_handler(Call *call, int code)
{
  call_misuse(call, code, "the program raises the error %d", code);
  errhandler_invoke(call->process, call->errhandler, call->error_owner, code);
  return MPI_SUCCESS;
}

int
PMPI_Comm_create_errhandler(MPI_Comm_errhandler_function *function, MPI_Errhandler *errhandler)
{
  BEGIN_LOCAL_CALL();
  return call_result(call,
                     errors_create_handler(call, OBJECT_COMM, ANY_FUNCTION(function), errhandler));
}
MPI_ALIAS(Comm_create_errhandler);
MPI_OLD_NAME(Errhandler_create, Comm_create_errhandler);

int
PMPI_Comm_set_errhandler(MPI_Comm handle, MPI_Errhandler errhandler)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_comm_even_if_pending(call, handle, &comm));
  return call_result(call, errors_set_handler(call, OBJECT_COMM, &comm->errhandler, errhandler));
}
MPI_ALIAS(Comm_set_errhandler);
MPI_OLD_NAME(Errhandler_set, Comm_set_errhandler);

int
PMPI_Comm_get_errhandler(MPI_Comm handle, MPI_Errhandler *errhandler)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_comm_even_if_pending(call, handle, &comm));
  return call_result(call, errors_get_handler(call, comm->errhandler, errhandler));
}
MPI_ALIAS(Comm_get_errhandler);
MPI_OLD_NAME(Errhandler_get, Comm_get_errhandler);

int
PMPI_Comm_call_errhandler(MPI_Comm handle, int code)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_comm_even_if_pending(call, handle, &comm));
  return errors_call_handler(call, code);
}
MPI_ALIAS(Comm_call_errhandler);

int
PMPI_Errhandler_free(MPI_Errhandler *errhandler)
{
  BEGIN_ANYTIME_CALL();
  Errhandler *handler;
  TRY(arg_pointer(call, errhandler, "errhandler"));
  TRY(arg_errhandler(call, *errhandler, &handler));
  HeldHandler *held = handle_find(call->process, HANDLE_ERRHANDLER, *errhandler);
  if (held != NULL && --held->copies == 0) {
    g_hash_table_remove(handles_by_handler(call), handler);
    handle_remove(call->process, *errhandler);
    held_handler_free(held);
  }
  *errhandler = MPI_ERRHANDLER_NULL;
  return MPI_SUCCESS;
}
MPI_ALIAS(Errhandler_free);
