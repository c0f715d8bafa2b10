#include "sim/mpi/requests/generalized.h"

#include "sim/mpi/requests/request_cache.h"
#include "sim/mpi/requests/status.h"

typedef struct {
  Request request;
  MPI_Grequest_query_function *query;
  MPI_Grequest_free_function *free;
  MPI_Grequest_cancel_function *cancel;
  void *state;
} Generalized;

static void
destroy_generalized(Request *request)
{
  g_free(request);
}

static const RequestClass generalized_class = {.kind = REQUEST_GENERALIZED,
                                               .destroy = destroy_generalized};

static int
callback_result(Call *call, int code, const char *which)
{
  return REQUIRE(code == MPI_SUCCESS, code, "the request's %s function returned the error %d",
                 which, code);
}

int
generalized_query(Call *call, const Request *request, MPI_Status *status)
{
  const Generalized *own = (const Generalized *) request;
  MPI_Status answer;

  status_write_empty(&answer);
  const int code = own->query != NULL ? own->query(own->state, &answer) : MPI_SUCCESS;
  if (status != MPI_STATUS_IGNORE) {
    answer.MPI_ERROR = status->MPI_ERROR;
    *status = answer;
  }
  return callback_result(call, code, "query");
}

int
generalized_cancel(Call *call, const Request *request)
{
  const Generalized *own = (const Generalized *) request;

  if (own->cancel == NULL)
    return MPI_SUCCESS;
  return callback_result(call, own->cancel(own->state, request->finished), "cancel");
}

int
generalized_free(Call *call, RequestHandle *entry, MPI_Request *handle)
{
  const Generalized own = *(const Generalized *) entry->active;

  request_cache_forget(entry);
  if (!own.request.finished) {
    entry->freed = TRUE;
    *handle = MPI_REQUEST_NULL;
    return MPI_SUCCESS;
  }
  request_handle_discard(call->process, entry, handle);
  return own.free != NULL ? callback_result(call, own.free(own.state), "free") : MPI_SUCCESS;
}

int
generalized_redeem(Call *call, RequestHandle *entry, MPI_Request *handle, MPI_Status *status)
{
  const int query_error = generalized_query(call, entry->active, status);
  const int free_error = generalized_free(call, entry, handle);

  return free_error != MPI_SUCCESS ? free_error : query_error;
}

int
PMPI_Grequest_start(MPI_Grequest_query_function *query_fn, MPI_Grequest_free_function *free_fn,
                    MPI_Grequest_cancel_function *cancel_fn, void *extra_state,
                    MPI_Request *request)
{
  BEGIN_LOCAL_CALL();
  TRY(arg_pointer(call, request, "request"));

  Generalized *own = g_new(Generalized, 1);
  *own =
      (Generalized){.query = query_fn, .free = free_fn, .cancel = cancel_fn, .state = extra_state};
  request_init(&own->request, &generalized_class, call->process);
  own->request.op = 0; /* observers know nothing of it */
  *request = request_publish(&own->request, NULL);
  return MPI_SUCCESS;
}
MPI_ALIAS(Grequest_start);

int
PMPI_Grequest_complete(MPI_Request request)
{
  BEGIN_CALL();
  RequestHandle *entry = handle_find(call->process, HANDLE_REQUEST, request);
  if (entry == NULL || entry->active == NULL || entry->active->class != &generalized_class ||
      entry->active->finished)
    return call_raise(call, process_misuse(call->process, MPI_ERR_REQUEST, RULE_REQUEST_MISUSE,
                                           "the request is not an unfinished generalized request"));

  request_finish(entry->active);
  return entry->freed ? call_result(call, generalized_free(call, entry, &request)) : MPI_SUCCESS;
}
MPI_ALIAS(Grequest_complete);
