/* The Wait and Test families. A call takes time linear in its number of requests.
 *
 * Handles are looked up afresh at each step, since the program's callbacks may run in between. */
#include "sim/mpi/requests/status.h"
#include "sim/mpi/requests/ticket.h"

typedef struct {
  Call *call;
  int count;
  MPI_Request *handles;
} Batch;

typedef struct {
  int active, complete;
} Census;

/* NULL if the request is null or inactive. */
static Ticket *
active_ticket(const Batch *batch, int index)
{
  if (batch->handles[index] == MPI_REQUEST_NULL)
    return NULL;

  Ticket *ticket = ticket_find(batch->call->process, batch->handles[index]);
  return ticket != NULL && ticket->active != NULL ? ticket : NULL;
}

static Request *
active_request(const Batch *batch, int index)
{
  const Ticket *ticket = active_ticket(batch, index);

  return ticket != NULL ? ticket->active : NULL;
}

static gboolean
is_complete(const Batch *batch, int index)
{
  const Request *request = active_request(batch, index);

  return request != NULL && request->complete;
}

static Census
take_census(const Batch *batch)
{
  Census census = {0};

  for (int i = 0; i < batch->count; i++) {
    const Request *request = active_request(batch, i);
    census.active += request != NULL;
    census.complete += request != NULL && request->complete;
  }
  return census;
}

static void
announce_awaited(const Batch *batch)
{
  if (!events_wanted(batch->call->process->endpoint->events, EVENT_AWAIT))
    return;
  for (int i = 0; i < batch->count; i++) {
    const Request *request = active_request(batch, i);
    if (request != NULL && !request->complete)
      request_announce(request, EVENT_AWAIT);
  }
}

/* ---- Making progress ---- */

static Census
poll_once(const Batch *batch)
{
  announce_awaited(batch);
  transport_poll(batch->call->process->endpoint, POLL_TEST);
  return take_census(batch);
}

static void
wait_for_all(const Batch *batch)
{
  announce_awaited(batch);
  for (int i = 0; i < batch->count; i++) {
    Request *request = active_request(batch, i);
    if (request != NULL && !request->complete)
      request_wait(request);
  }
}

/* A wait's condition is asked after every handler, so it looks only at the requests that have
 * finished: each puts itself on a list. */
typedef struct {
  Request *request;
  GPtrArray *finished;
} Watch;

static void
note_finished(gpointer data)
{
  const Watch *watch = data;

  g_ptr_array_add(watch->finished, watch->request);
}

static gboolean
any_is_complete(gconstpointer data)
{
  const GPtrArray *finished = data;

  for (guint i = 0; i < finished->len; i++)
    if (request_is_complete(finished->pdata[i]))
      return TRUE;
  return FALSE;
}

static Census
wait_for_any(const Batch *batch)
{
  const Census census = take_census(batch);
  if (census.active == 0 || census.complete > 0)
    return census;

  g_autoptr(GPtrArray) finished = g_ptr_array_new();
  g_autofree Watch *watches = g_new(Watch, batch->count);
  announce_awaited(batch);
  for (int i = 0; i < batch->count; i++) {
    watches[i] = (Watch){active_request(batch, i), finished};
    if (watches[i].request != NULL)
      request_then(watches[i].request, (Callback){note_finished, &watches[i]});
  }
  transport_wait(batch->call->process->endpoint, any_is_complete, finished);
  for (int i = 0; i < batch->count; i++)
    if (watches[i].request != NULL)
      watches[i].request->on_finish = (Callback){0};
  return take_census(batch);
}

/* ---- Giving out results ---- */

static int
redeem(const Batch *batch, int index, MPI_Status *status)
{
  Ticket *ticket = active_ticket(batch, index);

  if (ticket != NULL)
    return ticket_redeem(batch->call, ticket, &batch->handles[index], status);
  status_write_empty(status);
  return MPI_SUCCESS;
}

/* Folds one request's error into that of a call with many statuses. */
static void
redeem_into(const Batch *batch, int index, MPI_Status *statuses, int slot, int *outcome)
{
  MPI_Status *status = statuses != MPI_STATUSES_IGNORE ? &statuses[slot] : MPI_STATUS_IGNORE;
  const int error = redeem(batch, index, status);

  if (status != MPI_STATUS_IGNORE)
    status->MPI_ERROR = error;
  if (error != MPI_SUCCESS)
    *outcome = MPI_ERR_IN_STATUS;
}

static int
redeem_all(const Batch *batch, MPI_Status *statuses)
{
  int outcome = MPI_SUCCESS;

  for (int i = 0; i < batch->count; i++)
    redeem_into(batch, i, statuses, i, &outcome);
  return outcome;
}

static int
redeem_some(const Batch *batch, Census census, int *count, int *indices, MPI_Status *statuses)
{
  int outcome = MPI_SUCCESS;
  int found = 0;

  for (int i = 0; i < batch->count; i++) {
    if (is_complete(batch, i)) {
      indices[found] = i;
      redeem_into(batch, i, statuses, found++, &outcome);
    }
  }
  *count = census.active > 0 ? found : MPI_UNDEFINED;
  return outcome;
}

/* The first complete request or, since MPI leaves the choice open, any under a seed. */
static int
choose_complete(const Batch *batch, Census census)
{
  GRand *freedom = batch->call->process->endpoint->freedom;
  int skipped = freedom != NULL ? g_rand_int_range(freedom, 0, census.complete) : 0;
  int index = 0;

  while (!is_complete(batch, index) || skipped-- > 0)
    index++;
  return index;
}

static int
redeem_any(const Batch *batch, Census census, int *index, MPI_Status *status)
{
  if (census.complete > 0) {
    *index = choose_complete(batch, census);
    return redeem(batch, *index, status);
  }
  *index = MPI_UNDEFINED;
  if (census.active == 0)
    status_write_empty(status);
  return MPI_SUCCESS;
}

/* ---- Entry points ---- */

static int
arg_batch(Call *call, int count, MPI_Request *handles, Batch *batch)
{
  *batch = (Batch){call, count, handles};
  return arg_requests(call, count, handles);
}

static int
arg_some(Call *call, int count, const int *outcount, const int *indices)
{
  PROPAGATE(arg_pointer(call, outcount, "outcount"));
  return arg_array(call, indices, count, "array_of_indices");
}

int
PMPI_Wait(MPI_Request *request, MPI_Status *status)
{
  BEGIN_CALL();
  Batch batch;
  TRY(arg_batch(call, 1, request, &batch));
  wait_for_all(&batch);
  return call_result(call, redeem(&batch, 0, status));
}
MPI_ALIAS(Wait);

int
PMPI_Test(MPI_Request *request, int *flag, MPI_Status *status)
{
  BEGIN_CALL();
  Batch batch;
  TRY(arg_batch(call, 1, request, &batch));
  TRY(arg_pointer(call, flag, "flag"));

  const Census census = poll_once(&batch);
  *flag = census.complete == census.active;
  return *flag ? call_result(call, redeem(&batch, 0, status)) : MPI_SUCCESS;
}
MPI_ALIAS(Test);

int
PMPI_Request_get_status(MPI_Request request, int *flag, MPI_Status *status)
{
  BEGIN_CALL();
  Batch batch;
  TRY(arg_batch(call, 1, &request, &batch));
  TRY(arg_pointer(call, flag, "flag"));

  const Census census = poll_once(&batch);
  *flag = census.complete == census.active;
  if (census.active == 0)
    status_write_empty(status);
  else if (*flag)
    TRY(ticket_report(call, active_ticket(&batch, 0), status));
  return MPI_SUCCESS;
}
MPI_ALIAS(Request_get_status);

int
PMPI_Waitall(int count, MPI_Request *requests, MPI_Status *statuses)
{
  BEGIN_CALL();
  Batch batch;
  TRY(arg_batch(call, count, requests, &batch));
  wait_for_all(&batch);
  return call_result(call, redeem_all(&batch, statuses));
}
MPI_ALIAS(Waitall);

int
PMPI_Testall(int count, MPI_Request *requests, int *flag, MPI_Status *statuses)
{
  BEGIN_CALL();
  Batch batch;
  TRY(arg_batch(call, count, requests, &batch));
  TRY(arg_pointer(call, flag, "flag"));

  const Census census = poll_once(&batch);
  *flag = census.complete == census.active;
  return *flag ? call_result(call, redeem_all(&batch, statuses)) : MPI_SUCCESS;
}
MPI_ALIAS(Testall);

int
PMPI_Waitany(int count, MPI_Request *requests, int *index, MPI_Status *status)
{
  BEGIN_CALL();
  Batch batch;
  TRY(arg_batch(call, count, requests, &batch));
  TRY(arg_pointer(call, index, "index"));
  return call_result(call, redeem_any(&batch, wait_for_any(&batch), index, status));
}
MPI_ALIAS(Waitany);

int
PMPI_Testany(int count, MPI_Request *requests, int *index, int *flag, MPI_Status *status)
{
  BEGIN_CALL();
  Batch batch;
  TRY(arg_batch(call, count, requests, &batch));
  TRY(arg_pointer(call, index, "index"));
  TRY(arg_pointer(call, flag, "flag"));

  const Census census = poll_once(&batch);
  *flag = census.complete > 0 || census.active == 0;
  return call_result(call, redeem_any(&batch, census, index, status));
}
MPI_ALIAS(Testany);

int
PMPI_Waitsome(int incount, MPI_Request *requests, int *outcount, int *indices, MPI_Status *statuses)
{
  BEGIN_CALL();
  Batch batch;
  TRY(arg_batch(call, incount, requests, &batch));
  TRY(arg_some(call, incount, outcount, indices));
  return call_result(call, redeem_some(&batch, wait_for_any(&batch), outcount, indices, statuses));
}
MPI_ALIAS(Waitsome);

int
PMPI_Testsome(int incount, MPI_Request *requests, int *outcount, int *indices, MPI_Status *statuses)
{
  BEGIN_CALL();
  Batch batch;
  TRY(arg_batch(call, incount, requests, &batch));
  TRY(arg_some(call, incount, outcount, indices));
  return call_result(call, redeem_some(&batch, poll_once(&batch), outcount, indices, statuses));
}
MPI_ALIAS(Testsome);
