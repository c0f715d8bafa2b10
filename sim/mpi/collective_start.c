#include "sim/mpi/collective_start.h"

#include "sim/mpi/requests/request_handle.h"

void
collective_announce(Comm *comm, const char *name, gboolean blocking)
{
  Endpoint *endpoint = comm->process->endpoint;
  const CollectiveEvent collective = {.comm = comm, .name = name, .blocking = blocking};

  endpoint_begin_op(endpoint);
  ENDPOINT_EMIT(endpoint, EVENT_COLLECTIVE, event.collective = &collective);
}

void
collective_announce_silent(Comm *comm, const char *name)
{
  collective_announce(comm, name, TRUE);
  ENDPOINT_EMIT(comm->process->endpoint, EVENT_COMPLETION, (void) event);
}

static int
start(Call *call, const CheckedCollective *checked, const char *name, Request **request)
{
  Endpoint *endpoint = call->process->endpoint;
  const CollectiveCall *collective = &checked->call;
  const CollectiveEvent description = {
      .comm = collective->comm,
      .name = name,
      .blocking = collective->blocking,
      .has_root = collective_info(collective->collective)->rooted,
      .root = collective->root,
      .op = collective->op,
      .in_place = collective->in_place,
      .send = collective->send,
      .receive = collective->receive,
      .arrays = checked->arrays,
      .array_count = checked->array_count,
  };

  endpoint_begin_op(endpoint);
  ENDPOINT_EMIT(endpoint, EVENT_COLLECTIVE, event.collective = &description);
  *request = collective_start(collective);
  return REQUIRE(*request != NULL, MPI_ERR_OTHER, "the collective could not start");
}

/* MPI lets a library make any collective wait for all ranks. */
static void
synchronise_if_chosen(const CollectiveCall *call)
{
  if (call->collective == COLL_BARRIER ||
      transport_choose(call->comm->process->endpoint, CHOICE_COLLECTIVE_WAITS, 2) == 0)
    return;
  Request *barrier = collective_start(
      &(CollectiveCall){.collective = COLL_BARRIER, .comm = call->comm, .blocking = TRUE});

  if (barrier == NULL)
    return;
  request_announce(barrier, EVENT_AWAIT);
  request_wait(barrier);
  request_release(barrier);
}

int
collective_run_blocking(Call *call, const CollectiveArguments *arguments)
{
  g_auto(CheckedCollective) checked = {.call.blocking = TRUE};
  Request *request;

  PROPAGATE(arg_collective(call, arguments, &checked));
  PROPAGATE(start(call, &checked, arguments->name, &request));
  synchronise_if_chosen(&checked.call);
  return request_conclude(request, MPI_STATUS_IGNORE);
}

int
collective_run_nonblocking(Call *call, const CollectiveArguments *arguments, MPI_Request *handle)
{
  g_auto(CheckedCollective) checked = {0};
  Request *request;

  PROPAGATE(arg_collective(call, arguments, &checked));
  PROPAGATE(arg_pointer(call, handle, "request"));
  PROPAGATE(start(call, &checked, arguments->name, &request));
  *handle = request_publish(request, checked.call.comm);
  return MPI_SUCCESS;
}

/* ---- Persistent collectives ---- */

typedef struct {
  Persistent persistent;
  const char *name;
  CheckedCollective checked; /* holds its communicator and op */
  KeptSchedule kept;
  GPtrArray *types; /* which the program may free meanwhile */
} PersistentCollective;

static int
start_persistent(Call *call, Persistent *persistent, Request **request)
{
  const PersistentCollective *own = (PersistentCollective *) persistent;

  return start(call, &own->checked, own->name, request);
}

static void
free_persistent(Persistent *persistent)
{
  PersistentCollective *own = (PersistentCollective *) persistent;

  g_clear_pointer(&own->kept.schedule, schedule_free);
  g_ptr_array_unref(own->types);
  op_unref(own->checked.call.op);
  comm_unref(own->checked.call.comm);
  checked_collective_clear(&own->checked);
  g_free(own);
}

static const PersistentClass persistent_class = {start_persistent, free_persistent};

static void
hold_types(PersistentCollective *own, const CollectiveSide *side)
{
  for (int i = 0; i < side->count; i++)
    g_ptr_array_add(own->types, datatype_ref(side->blocks[i].type));
}

/* Ranks make their persistent collectives in one order, but may start them in any. So each has a
 * communicator of its own, whose id follows from its place in that order. */
static Comm *
private_comm(Comm *parent)
{
  const CommId side_bits = 3; /* which comm_assign_id sets in an intercommunicator's local id */
  Comm *comm = comm_new_like(
      parent, comm_scratch_id(parent, (guint64) comm_next_sequence(parent) + 1) & ~side_bits);

  comm->name = g_strdup(comm_name(parent));
  return comm;
}

static int
arg_plan(Call *call, const CollectiveArguments *arguments, MPI_Info info, const MPI_Request *handle,
         CheckedCollective *checked)
{
  const Info *hints;

  PROPAGATE(arg_collective(call, arguments, checked));
  PROPAGATE(arg_info(call, info, &hints));
  return arg_pointer(call, handle, "request");
}

int
collective_plan(Call *call, const CollectiveArguments *arguments, MPI_Info info,
                MPI_Request *handle)
{
  PersistentCollective *own = g_new0(PersistentCollective, 1);
  CollectiveCall *collective = &own->checked.call;
  const int error = arg_plan(call, arguments, info, handle, &own->checked);

  if (error != MPI_SUCCESS) {
    checked_collective_clear(&own->checked);
    g_free(own);
    return error;
  }
  Comm *parent = collective->comm;
  own->persistent.class = &persistent_class;
  own->name = arguments->name;
  own->checked.array_count = 0; /* they have been read for good */
  own->types = g_ptr_array_new_with_free_func((GDestroyNotify) datatype_unref);
  hold_types(own, &collective->send);
  hold_types(own, &collective->receive);
  op_ref(collective->op);
  collective->comm = private_comm(parent);
  collective->kept = &own->kept;
  *handle = request_handle_new_persistent(&own->persistent, parent);

  collective_announce_silent(parent, call->name);
  PROPAGATE(
      REQUIRE(collective_prepare(collective), MPI_ERR_OTHER, "the collective has no schedule"));
  collective->prepared = TRUE;
  return MPI_SUCCESS;
}
