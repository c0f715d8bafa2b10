#include "sim/runtime/comm.h"

#include "sim/base/hash.h"

/* An id's bits, from the lowest: which side's local communicator, if any; a serial number; the rank
 * that took it, plus 1, or 0 for an agreed id; whether it is a scratch id instead. The top bit
 * stays clear, for contexts. */
enum {
  LOW_SIDE = 1,
  HIGH_SIDE = 2,
  SERIAL_SHIFT = 2,
  TAKER_SHIFT = 36,
  SCRATCH_SHIFT = 62,
};

#define WORLD_SERIAL 1

typedef struct {
  Comm *world, *self;
  guint64 ids_taken, ids_agreed;
} CommState;

static gpointer
state_new(G_GNUC_UNUSED Process *process)
{
  return g_new0(CommState, 1);
}

static void
state_free(gpointer data)
{
  CommState *state = data;

  g_clear_pointer(&state->world, comm_unref);
  g_clear_pointer(&state->self, comm_unref);
  g_free(state);
}

static CommState *
state_of(Process *process)
{
  return process_module(process, MODULE_COMMS, state_new, state_free);
}

CommId
comm_new_id(Process *process)
{
  return (CommId) (process->rank + 1) << TAKER_SHIFT | ++state_of(process)->ids_taken
                                                           << SERIAL_SHIFT;
}

CommId
comm_agreed_id(Process *process)
{
  return (WORLD_SERIAL + ++state_of(process)->ids_agreed) << SERIAL_SHIFT;
}

CommId
comm_scratch_id(const Comm *parent, guint64 shared)
{
  const CommId scratch = (CommId) 1 << SCRATCH_SHIFT;

  return scratch | (hash_mix(hash_mix(0, parent->id), shared) & (scratch - 1));
}

static Comm *
new_predefined(Process *process, MPI_Comm handle, CommId id, int first, int size)
{
  g_autoptr(Group) group = group_new_strided(first, 1, size);
  Comm *comm = comm_new(process, id, group);

  comm->handle = handle;
  return comm;
}

Comm *
comm_world(Process *process)
{
  CommState *state = state_of(process);

  if (G_UNLIKELY(state->world == NULL))
    state->world =
        new_predefined(process, MPI_COMM_WORLD, WORLD_SERIAL << SERIAL_SHIFT, 0, process->size);
  return state->world;
}

Comm *
comm_self(Process *process)
{
  CommState *state = state_of(process);

  if (state->self == NULL)
    state->self = new_predefined(process, MPI_COMM_SELF, comm_new_id(process), process->rank, 1);
  return state->self;
}

Comm *
comm_new(Process *process, CommId id, Group *group)
{
  Comm *comm = g_new(Comm, 1);

  *comm = (Comm){.process = process,
                 .id = id,
                 .references = 1,
                 .rank = group_rank_of(group, process->rank),
                 .size = group_size(group),
                 .group = group_ref(group),
                 .peers = group_ref(group)};
  g_assert(comm->rank != GROUP_ABSENT);
  return comm;
}

Comm *
comm_new_inter(Process *process, CommId id, Group *group, Group *remote)
{
  Comm *comm = comm_new(process, COMM_ID_PENDING, group);

  group_unref(comm->peers);
  comm->peers = group_ref(remote);
  comm->local = comm_new(process, COMM_ID_PENDING, group);
  if (id != COMM_ID_PENDING)
    comm_assign_id(comm, id);
  return comm;
}

Comm *
comm_new_like(const Comm *model, CommId id)
{
  Comm *comm = comm_is_inter(model) ? comm_new_inter(model->process, id, model->group, model->peers)
                                    : comm_new(model->process, id, model->group);

  if (model->topology != NULL)
    comm->topology = topology_ref(model->topology);
  return comm;
}

Comm *
comm_new_world_grid(Process *process, int dimensions, const int *sides, const int *periodic)
{
  Comm *comm = comm_new_like(comm_world(process), comm_agreed_id(process));

  comm->topology = topology_new_cartesian(comm->rank, dimensions, sides, periodic);
  return comm;
}

void
comm_assign_id(Comm *comm, CommId id)
{
  comm->id = id;
  if (comm_is_inter(comm))
    comm->local->id = id | (comm_is_low_side(comm) ? LOW_SIDE : HIGH_SIDE);
}

Comm *
comm_ref(Comm *comm)
{
  comm->references++;
  return comm;
}

void
comm_unref(Comm *comm)
{
  if (--comm->references > 0)
    return;
  if (comm->collective_cache != NULL)
    comm->collective_cache_free(comm->collective_cache);
  group_unref(comm->group);
  group_unref(comm->peers);
  g_clear_pointer(&comm->local, comm_unref);
  g_clear_pointer(&comm->topology, topology_unref);
  g_clear_pointer(&comm->info, info_free);
  attributes_clear(&comm->attributes);
  errhandler_unref(comm->errhandler);
  g_free(comm->name);
  g_free(comm);
}

const char *
comm_name(const Comm *comm)
{
  if (comm->name != NULL)
    return comm->name;
  if (comm->handle == MPI_COMM_WORLD)
    return "MPI_COMM_WORLD";
  return comm->handle == MPI_COMM_SELF ? "MPI_COMM_SELF" : "";
}

const char *
comm_label(const Comm *comm)
{
  const char *name = comm_name(comm);

  return name[0] != '\0' ? name : "an unnamed communicator";
}
