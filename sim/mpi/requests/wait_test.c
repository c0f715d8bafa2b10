/* The Wait and Test families. Those that a program calls in a loop over one array keep a cache.
 *
 * Handles are looked up afresh at each step, since the program's callbacks may run in between. */
#include "sim/mpi/requests/completion.h"
#include "sim/mpi/requests/request_cache.h"
#include "sim/mpi/requests/status.h"
#include "sim/runtime/arbiter.h"

/* Listing more for every call would make a loop over them quadratic. */
#define ALTERNATIVES_LISTED 64

typedef struct {
  Call *call;
  int count;
  MPI_Request *handles;
  RequestCache *cache; /* or NULL */
  gboolean peeks;      /* the requests stay as they are: the Request_get_status family */
} Batch;

/* NULL if the request is null or inactive. */
static RequestHandle *
active_entry(const Batch *batch, int index)
{
  if (batch->handles[index] == MPI_REQUEST_NULL)
    return NULL;

  RequestHandle *entry = request_handle_find(batch->call->process, batch->handles[index]);
  return entry != NULL && entry->active != NULL ? entry : NULL;
}

static Request *
active_request(const Batch *batch, int index)
{
  const RequestHandle *entry = active_entry(batch, index);

  return entry != NULL ? entry->active : NULL;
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
  const Request *before = active_request(batch, 0);

  announce_awaited(batch);
  transport_poll(batch->call->process->endpoint,
                 before != NULL && !before->complete ? POLL_TEST : POLL_BOUNDED);

  const Request *request = active_request(batch, 0);
  return request == NULL || request->complete;
}

static void
poll_cached(const Batch *batch)
{
  request_cache_announce(batch->cache);
  transport_poll(batch->call->process->endpoint,
                 request_cache_count(batch->cache, CACHED_PENDING) > 0 ? POLL_TEST : POLL_BOUNDED);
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
has_complete_or_no_pending(gconstpointer cache)
{
  return request_cache_count(cache, CACHED_COMPLETE) > 0 ||
         request_cache_count(cache, CACHED_PENDING) == 0;
}

static void
wait_for_any(const Batch *batch)
{
  if (has_complete_or_no_pending(batch->cache))
    return;
  request_cache_announce(batch->cache);
  transport_wait(batch->call->process->endpoint, has_complete_or_no_pending, batch->cache);
}

/* ---- Giving out results ---- */

static int
redeem(const Batch *batch, int index, MPI_Status *status)
{
  RequestHandle *entry = active_entry(batch, index);

  if (entry != NULL && batch->peeks)
    return request_handle_report(batch->call, entry, status);
  if (entry != NULL)
    return request_handle_redeem(batch->call, entry, &batch->handles[index], status);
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
  const int found = request_cache_count(batch->cache, CACHED_COMPLETE);
  int outcome = MPI_SUCCESS;

  *count =
      found > 0 || request_cache_count(batch->cache, CACHED_PENDING) > 0 ? found : MPI_UNDEFINED;
  for (int i = 0; i < found; i++)
    indices[i] = request_cache_next(batch->cache, CACHED_COMPLETE, i > 0 ? indices[i - 1] + 1 : 0);
  for (int i = 0; i < found; i++)
    redeem_into(batch, indices[i], statuses, i, &outcome);
  return outcome;
}

/* Among the complete requests, of which MPI lets a library return any. */
static int
choose_complete(const Batch *batch)
{
  Endpoint *endpoint = batch->call->process->endpoint;
  const int count = request_cache_count(batch->cache, CACHED_COMPLETE);
  const gboolean listed = endpoint->has_choices && count <= ALTERNATIVES_LISTED;
  OpId alternatives[ALTERNATIVES_LISTED];

  for (int i = 0, index = -1; listed && i < count; i++) {
    index = request_cache_next(batch->cache, CACHED_COMPLETE, index + 1);
    alternatives[i] = active_request(batch, index)->op;
  }
  const guint chosen =
      transport_choose_among(endpoint, CHOICE_ANY_REQUEST, count, listed ? alternatives : NULL);
  return request_cache_nth(batch->cache, CACHED_COMPLETE, (int) chosen);
}

static int
redeem_any(const Batch *batch, int *index, MPI_Status *status)
{
  if (request_cache_count(batch->cache, CACHED_COMPLETE) > 0) {
    *index = choose_complete(batch);
    return redeem(batch, *index, status);
  }
  *index = MPI_UNDEFINED;
  if (request_cache_count(batch->cache, CACHED_PENDING) == 0)
    status_write_empty(status);
  return MPI_SUCCESS;
}

/* ---- Under an arbiter, which says what is complete ---- */

static gboolean
is_arbitrated(const Batch *batch)
{
  for (int i = 0; arbiter != NULL && i < batch->count; i++)
    if (active_request(batch, i) != NULL)
      return TRUE;
  return FALSE;
}

static int
arbitrate(const Batch *batch, PickKind kind)
{
  g_autofree Request **requests = g_new(Request *, batch->count);

  for (int i = 0; i < batch->count; i++)
    requests[i] = active_request(batch, i);
  announce_awaited(batch);
  if (kind != PICK_WAIT_ANY)
    transport_poll(batch->call->process->endpoint, POLL_BOUNDED);
  return arbiter->pick(batch->call->process, requests, batch->count, kind);
}

static int
arbitrate_any(const Batch *batch, PickKind kind, int *index, int *flag, MPI_Status *status)
{
  const int picked = arbitrate(batch, kind);

  *flag = picked != PICK_NONE;
  *index = *flag ? picked : MPI_UNDEFINED;
  return *flag ? redeem(batch, picked, status) : MPI_SUCCESS;
}

static int
arbitrate_some(const Batch *batch, PickKind kind, int *count, int *indices, MPI_Status *statuses)
{
  const int picked = arbitrate(batch, kind);
  int outcome = MPI_SUCCESS;

  *count = picked != PICK_NONE;
  if (*count > 0)
    redeem_into(batch, indices[0] = picked, statuses, 0, &outcome);
  return outcome;
}

/* ---- Entry points ---- */

#define TAKING(count, handles) ((Batch){call, count, handles, NULL, FALSE})
#define PEEKING(count, handles) ((Batch){call, count, (MPI_Request *) (handles), NULL, TRUE})

static int
arg_cached(Batch *batch)
{
  return arg_cached_requests(batch->call, batch->count, batch->handles, &batch->cache);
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
  const Batch batch = TAKING(1, request);
  TRY(arg_requests(call, 1, request));
  wait_for_all(&batch);
  return call_result(call, redeem(&batch, 0, status));
}
MPI_ALIAS(Wait);

int
PMPI_Waitall(int count, MPI_Request *requests, MPI_Status *statuses)
{
  BEGIN_CALL();
  const Batch batch = TAKING(count, requests);
  TRY(arg_requests(call, count, requests));
  wait_for_all(&batch);
  return call_result(call, redeem_all(&batch, statuses));
}
MPI_ALIAS(Waitall);

int
PMPI_Waitany(int count, MPI_Request *requests, int *index, MPI_Status *status)
{
  BEGIN_CALL();
  Batch batch = TAKING(count, requests);
  TRY(arg_cached(&batch));
  TRY(arg_pointer(call, index, "index"));
  if (is_arbitrated(&batch))
    return call_result(call, arbitrate_any(&batch, PICK_WAIT_ANY, index, &(int){0}, status));
  wait_for_any(&batch);
  return call_result(call, redeem_any(&batch, index, status));
}
MPI_ALIAS(Waitany);

int
PMPI_Waitsome(int incount, MPI_Request *requests, int *outcount, int *indices, MPI_Status *statuses)
{
  BEGIN_CALL();
  Batch batch = TAKING(incount, requests);
  TRY(arg_cached(&batch));
  TRY(arg_some(call, incount, outcount, indices));
  if (is_arbitrated(&batch))
    return call_result(call, arbitrate_some(&batch, PICK_WAIT_ANY, outcount, indices, statuses));
  wait_for_any(&batch);
  return call_result(call, redeem_some(&batch, outcount, indices, statuses));
}
MPI_ALIAS(Waitsome);

/* ---- Tests, which free what is complete, and their twins, which only look ---- */

static int
test_one(Batch batch, int *flag, MPI_Status *status)
{
  PROPAGATE(arg_requests(batch.call, 1, batch.handles));
  PROPAGATE(arg_pointer(batch.call, flag, "flag"));

  *flag =
      is_arbitrated(&batch) ? arbitrate(&batch, PICK_TEST_ALL) != PICK_NONE : poll_for_one(&batch);
  return *flag ? redeem(&batch, 0, status) : MPI_SUCCESS;
}

/* While one request is known to be pending, the rest of the array cannot change the answer. */
static int
test_all(Batch batch, int *flag, MPI_Status *statuses)
{
  Call *call = batch.call;

  PROPAGATE(arg_array(call, batch.handles, batch.count, "request"));
  batch.cache = request_cache_still_pending(call->process, batch.count, batch.handles);
  if (batch.cache == NULL)
    PROPAGATE(arg_cached(&batch));
  PROPAGATE(arg_pointer(call, flag, "flag"));

  if (is_arbitrated(&batch)) {
    *flag = arbitrate(&batch, PICK_TEST_ALL) != PICK_NONE;
    return *flag ? redeem_all(&batch, statuses) : MPI_SUCCESS;
  }
  poll_cached(&batch);
  if (request_cache_still_pending(call->process, batch.count, batch.handles) == NULL)
    PROPAGATE(arg_cached(&batch));
  *flag = request_cache_count(batch.cache, CACHED_PENDING) == 0;
  return *flag ? redeem_all(&batch, statuses) : MPI_SUCCESS;
}

static int
test_any(Batch batch, int *index, int *flag, MPI_Status *status)
{
  PROPAGATE(arg_cached(&batch));
  PROPAGATE(arg_pointer(batch.call, index, "index"));
  PROPAGATE(arg_pointer(batch.call, flag, "flag"));

  if (is_arbitrated(&batch))
    return arbitrate_any(&batch, PICK_TEST_ANY, index, flag, status);
  poll_cached(&batch);
  *flag = has_complete_or_no_pending(batch.cache);
  return redeem_any(&batch, index, status);
}

static int
test_some(Batch batch, int *outcount, int *indices, MPI_Status *statuses)
{
  PROPAGATE(arg_cached(&batch));
  PROPAGATE(arg_some(batch.call, batch.count, outcount, indices));
  if (is_arbitrated(&batch))
    return arbitrate_some(&batch, PICK_TEST_ANY, outcount, indices, statuses);
  poll_cached(&batch);
  return redeem_some(&batch, outcount, indices, statuses);
}

int
PMPI_Test(MPI_Request *request, int *flag, MPI_Status *status)
{
  BEGIN_CALL();
  return call_result(call, test_one(TAKING(1, request), flag, status));
}
MPI_ALIAS(Test);

int
PMPI_Request_get_status(MPI_Request request, int *flag, MPI_Status *status)
{
  BEGIN_CALL();
  return call_result(call, test_one(PEEKING(1, &request), flag, status));
}
MPI_ALIAS(Request_get_status);

int
PMPI_Testall(int count, MPI_Request *requests, int *flag, MPI_Status *statuses)
{
  BEGIN_CALL();
  return call_result(call, test_all(TAKING(count, requests), flag, statuses));
}
MPI_ALIAS(Testall);

int
PMPI_Request_get_status_all(int count, const MPI_Request *requests, int *flag, MPI_Status *statuses)
{
  BEGIN_CALL();
  return call_result(call, test_all(PEEKING(count, requests), flag, statuses));
}
MPI_ALIAS(Request_get_status_all);

int
PMPI_Testany(int count, MPI_Request *requests, int *index, int *flag, MPI_Status *status)
{
  BEGIN_CALL();
  return call_result(call, test_any(TAKING(count, requests), index, flag, status));
}
MPI_ALIAS(Testany);

int
PMPI_Request_get_status_any(int count, const MPI_Request *requests, int *index, int *flag,
                            MPI_Status *status)
{
  BEGIN_CALL();
  return call_result(call, test_any(PEEKING(count, requests), index, flag, status));
}
MPI_ALIAS(Request_get_status_any);

int
PMPI_Testsome(int count, MPI_Request *requests, int *outcount, int *indices, MPI_Status *statuses)
{
  BEGIN_CALL();
  return call_result(call, test_some(TAKING(count, requests), outcount, indices, statuses));
}
MPI_ALIAS(Testsome);

int
PMPI_Request_get_status_some(int count, const MPI_Request *requests, int *outcount, int *indices,
                             MPI_Status *statuses)
{
  BEGIN_CALL();
  return call_result(call, test_some(PEEKING(count, requests), outcount, indices, statuses));
}
MPI_ALIAS(Request_get_status_some);
