/* The Wait and Test families. Those that a program calls in a loop over one array keep a roster.
 *
 * Handles are looked up afresh at each step, since the program's callbacks may run in between. */
#include "sim/mpi/requests/roster.h"
#include "sim/mpi/requests/status.h"

typedef struct {
  Call *call;
  int count;
  MPI_Request *handles;
  Roster *roster; /* or NULL */
} Batch;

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

/* Whether the batch's only request is then over. */
static gboolean
poll_for_one(const Batch *batch)
{
  announce_awaited(batch);
  transport_poll(batch->call->process->endpoint, POLL_TEST);

  const Request *request = active_request(batch, 0);
  return request == NULL || request->complete;
}

static void
poll_roster(const Batch *batch)
{
  roster_announce(batch->roster);
  transport_poll(batch->call->process->endpoint, POLL_TEST);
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

static gboolean
has_complete_or_no_pending(gconstpointer roster)
{
  return roster_count(roster, ROSTER_COMPLETE) > 0 || roster_count(roster, ROSTER_PENDING) == 0;
}

static void
wait_for_any(const Batch *batch)
{
  if (has_complete_or_no_pending(batch->roster))
    return;
  roster_announce(batch->roster);
  transport_wait(batch->call->process->endpoint, has_complete_or_no_pending, batch->roster);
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
redeem_some(const Batch *batch, int *count, int *indices, MPI_Status *statuses)
{
  const int found = roster_count(batch->roster, ROSTER_COMPLETE);
  int outcome = MPI_SUCCESS;

  *count = found > 0 || roster_count(batch->roster, ROSTER_PENDING) > 0 ? found : MPI_UNDEFINED;
  for (int i = 0; i < found; i++)
    indices[i] = roster_next(batch->roster, ROSTER_COMPLETE, i > 0 ? indices[i - 1] + 1 : 0);
  for (int i = 0; i < found; i++)
    redeem_into(batch, indices[i], statuses, i, &outcome);
  return outcome;
}

/* The first complete request or, since MPI leaves the choice open, any under a seed. */
static int
redeem_any(const Batch *batch, int *index, MPI_Status *status)
{
  GRand *freedom = batch->call->process->endpoint->freedom;
  const int complete = roster_count(batch->roster, ROSTER_COMPLETE);

  if (complete > 0) {
    *index = roster_nth(batch->roster, ROSTER_COMPLETE,
                        freedom != NULL ? g_rand_int_range(freedom, 0, complete) : 0);
    return redeem(batch, *index, status);
  }
  *index = MPI_UNDEFINED;
  if (roster_count(batch->roster, ROSTER_PENDING) == 0)
    status_write_empty(status);
  return MPI_SUCCESS;
}

/* ---- Entry points ---- */

static int
arg_batch(Call *call, int count, MPI_Request *handles, Batch *batch)
{
  *batch = (Batch){call, count, handles, NULL};
  return arg_requests(call, count, handles);
}

static int
arg_rostered_batch(Call *call, int count, MPI_Request *handles, Batch *batch)
{
  *batch = (Batch){call, count, handles, NULL};
  return arg_roster(call, count, handles, &batch->roster);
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

  *flag = poll_for_one(&batch);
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

  *flag = poll_for_one(&batch);
  if (active_ticket(&batch, 0) == NULL)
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

/* While one request is known to be pending, the rest of the array cannot change the answer. */
int
PMPI_Testall(int count, MPI_Request *requests, int *flag, MPI_Status *statuses)
{
  BEGIN_CALL();
  Batch batch = {call, count, requests, roster_still_pending(call->process, count, requests)};
  if (batch.roster == NULL)
    TRY(arg_roster(call, count, requests, &batch.roster));
  TRY(arg_pointer(call, flag, "flag"));

  poll_roster(&batch);
  if (roster_still_pending(call->process, count, requests) == NULL)
    TRY(arg_roster(call, count, requests, &batch.roster));
  *flag = roster_count(batch.roster, ROSTER_PENDING) == 0;
  return *flag ? call_result(call, redeem_all(&batch, statuses)) : MPI_SUCCESS;
}
MPI_ALIAS(Testall);

int
PMPI_Waitany(int count, MPI_Request *requests, int *index, MPI_Status *status)
{
  BEGIN_CALL();
  Batch batch;
  TRY(arg_rostered_batch(call, count, requests, &batch));
  TRY(arg_pointer(call, index, "index"));
  wait_for_any(&batch);
  return call_result(call, redeem_any(&batch, index, status));
}
MPI_ALIAS(Waitany);

int
PMPI_Testany(int count, MPI_Request *requests, int *index, int *flag, MPI_Status *status)
{
  BEGIN_CALL();
  Batch batch;
  TRY(arg_rostered_batch(call, count, requests, &batch));
  TRY(arg_pointer(call, index, "index"));
  TRY(arg_pointer(call, flag, "flag"));

  poll_roster(&batch);
  *flag = has_complete_or_no_pending(batch.roster);
  return call_result(call, redeem_any(&batch, index, status));
}
MPI_ALIAS(Testany);

int
PMPI_Waitsome(int incount, MPI_Request *requests, int *outcount, int *indices, MPI_Status *statuses)
{
  BEGIN_CALL();
  Batch batch;
  TRY(arg_rostered_batch(call, incount, requests, &batch));
  TRY(arg_some(call, incount, outcount, indices));
  wait_for_any(&batch);
  return call_result(call, redeem_some(&batch, outcount, indices, statuses));
}
MPI_ALIAS(Waitsome);

int
PMPI_Testsome(int incount, MPI_Request *requests, int *outcount, int *indices, MPI_Status *statuses)
{
  BEGIN_CALL();
  Batch batch;
  TRY(arg_rostered_batch(call, incount, requests, &batch));
  TRY(arg_some(call, incount, outcount, indices));
  poll_roster(&batch);
  return call_result(call, redeem_some(&batch, outcount, indices, statuses));
}
MPI_ALIAS(Testsome);
