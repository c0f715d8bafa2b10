#include "sim/mpi/collective_start.h"

#include "sim/mpi/arguments.h"
#include "sim/mpi/requests.h"

static int
start(Call *call, const CollectiveArguments *arguments, gboolean blocking, Comm **comm,
      Request **request)
{
  g_auto(CheckedCollective) checked = {0};
  Endpoint *endpoint = call->process->endpoint;

  PROPAGATE(arg_collective(call, arguments, &checked));
  PROPAGATE(arg_pointer(call, request, "request"));
  const CollectiveCall *collective = &checked.call;
  const CollectiveEvent description = {
      .comm = collective->comm,
      .name = arguments->name,
      .blocking = blocking,
      .has_root = collective_info(collective->collective)->rooted,
      .root = collective->root,
      .op = collective->op,
      .in_place = collective->in_place,
      .send = collective->send,
      .receive = collective->receive,
      .arrays = checked.arrays,
      .array_count = checked.array_count,
  };

  endpoint_begin_op(endpoint);
  ENDPOINT_EMIT(endpoint, EVENT_COLLECTIVE, event.collective = &description);
  *comm = collective->comm;
  *request = collective_start(collective);
  return REQUIRE(*request != NULL, MPI_ERR_OTHER, "the collective could not start");
}

int
collective_run_blocking(Call *call, const CollectiveArguments *arguments)
{
  Comm *comm;
  Request *request;

  PROPAGATE(start(call, arguments, TRUE, &comm, &request));
  return request_conclude(request, MPI_STATUS_IGNORE);
}

int
collective_run_nonblocking(Call *call, const CollectiveArguments *arguments, MPI_Request *handle)
{
  Comm *comm;
  Request *request;

  PROPAGATE(start(call, arguments, FALSE, &comm, handle != NULL ? &request : NULL));
  *handle = request_publish(request, comm);
  return MPI_SUCCESS;
}
