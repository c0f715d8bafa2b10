/* Making and freeing communicators. */
#include "sim/mpi/communicators/construction.h"

#include "sim/mpi/collective_start.h"
#include "sim/mpi/requests.h"

int
construction_prepare(Call *call, int (*arg_parent)(Call *, MPI_Comm, Comm **), MPI_Comm parent,
                     MPI_Comm *handle, Construction *construction)
{
  *construction = (Construction){.call = call, .handle = handle};
  PROPAGATE(arg_parent(call, parent, &construction->parent));
  PROPAGATE(arg_pointer(call, handle, "newcomm"));
  *handle = MPI_COMM_NULL;
  return MPI_SUCCESS;
}

void
construction_announce(const Construction *construction)
{
  collective_announce(construction->parent, construction->call->name, TRUE);
}

static void
hand_over(const Construction *construction)
{
  Comm *made = construction->made;

  made->errhandler = errhandler_ref(construction->parent->errhandler);
  made->handle = handle_new(made->process, HANDLE_COMM, made, (GDestroyNotify) comm_unref);
  *construction->handle = made->handle;
}

int
construction_conclude(Construction *construction, Request *setup)
{
  const int error = request_conclude(setup, MPI_STATUS_IGNORE);

  if (error != MPI_SUCCESS)
    g_clear_pointer(&construction->made, comm_unref);
  if (construction->made != NULL)
    hand_over(construction);
  return error;
}

static void
discard(Comm *comm, MPI_Comm *handle)
{
  handle_remove(comm->process, *handle);
  *handle = MPI_COMM_NULL;
  comm_unref(comm);
}

/* ---- Duplicates ---- */

/* Keeps the hints that MPI itself defines, which are promises and so need no action. */
static void
take_hints(Comm *comm, const Info *hints)
{
  for (int i = 0; i < info_count(hints); i++) {
    const char *key = info_key(hints, i);
    if (!g_str_has_prefix(key, "mpi_assert_"))
      continue;
    if (comm->info == NULL)
      comm->info = info_new();
    info_set(comm->info, key, info_get(hints, key));
  }
}

/* Gives a duplicate that the program holds its hints and attributes; or, failing that, takes it
 * back. */
static int
furnish(const Construction *construction, const Info *hints)
{
  Comm *parent = construction->parent;
  Comm *made = construction->made;

  take_hints(made, hints);
  const int error =
      attributes_copy(made->process, &parent->attributes, parent->handle, &made->attributes);
  if (error != MPI_SUCCESS) {
    attributes_delete_all(made->process, &made->attributes, made->handle);
    discard(made, construction->handle);
  }
  return error;
}

static int
duplicate(Construction *construction, const Info *hints)
{
  construction_announce(construction);
  PROPAGATE(construction_conclude(construction,
                                  comm_setup_dup(construction->parent, &construction->made)));
  return furnish(construction, hints);
}

int
PMPI_Comm_dup(MPI_Comm comm, MPI_Comm *newcomm)
{
  BEGIN_CALL();
  Construction job;
  TRY(construction_prepare(call, arg_comm, comm, newcomm, &job));
  return call_result(call, duplicate(&job, job.parent->info));
}
MPI_ALIAS(Comm_dup);

int
PMPI_Comm_dup_with_info(MPI_Comm comm, MPI_Info info, MPI_Comm *newcomm)
{
  BEGIN_CALL();
  Construction job;
  const Info *hints;
  TRY(construction_prepare(call, arg_comm, comm, newcomm, &job));
  TRY(arg_info(call, info, &hints));
  return call_result(call, duplicate(&job, hints));
}
MPI_ALIAS(Comm_dup_with_info);

int
PMPI_Comm_idup(MPI_Comm comm, MPI_Comm *newcomm, MPI_Request *request)
{
  BEGIN_CALL();
  Construction job;
  TRY(construction_prepare(call, arg_comm, comm, newcomm, &job));
  TRY(arg_pointer(call, request, "request"));

  collective_announce(job.parent, "MPI_Comm_dup", FALSE);
  *request = request_publish(comm_setup_dup(job.parent, &job.made), job.parent);
  hand_over(&job);
  return call_result(call, furnish(&job, job.parent->info));
}
MPI_ALIAS(Comm_idup);

/* ---- Parts ---- */

static int
split(Construction *construction, int colour, int key)
{
  construction_announce(construction);
  return construction_conclude(
      construction, comm_setup_split(construction->parent, colour, key, &construction->made));
}

int
PMPI_Comm_split(MPI_Comm comm, int color, int key, MPI_Comm *newcomm)
{
  BEGIN_CALL();
  Construction job;
  TRY(construction_prepare(call, arg_comm, comm, newcomm, &job));
  TRY(REQUIRE(color >= 0 || color == MPI_UNDEFINED, MPI_ERR_ARG,
              "the color is %d, but it must be MPI_UNDEFINED or not negative", color));
  return call_result(call, split(&job, color, key));
}
MPI_ALIAS(Comm_split);

int
PMPI_Comm_split_type(MPI_Comm comm, int split_type, int key, MPI_Info info, MPI_Comm *newcomm)
{
  BEGIN_CALL();
  Construction job;
  const Info *hints;
  TRY(construction_prepare(call, arg_comm, comm, newcomm, &job));
  TRY(arg_info(call, info, &hints));
  TRY(REQUIRE(split_type == MPI_COMM_TYPE_SHARED || split_type == MPI_UNDEFINED, MPI_ERR_ARG,
              "the split type %d is neither MPI_COMM_TYPE_SHARED nor MPI_UNDEFINED", split_type));

  const int host = call->process->endpoint->layout->host_of_rank[call->process->rank];
  TRY(split(&job, split_type == MPI_UNDEFINED ? MPI_UNDEFINED : host, key));
  if (job.made != NULL)
    take_hints(job.made, hints);
  return MPI_SUCCESS;
}
MPI_ALIAS(Comm_split_type);

static int
arg_subgroup(Call *call, const Comm *comm, MPI_Group handle, Group **group)
{
  PROPAGATE(arg_group(call, handle, group));
  return REQUIRE(group_is_subset(*group, comm->group), MPI_ERR_GROUP,
                 "the group has members that are not in %s", comm_label(comm));
}

int
PMPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm *newcomm)
{
  BEGIN_CALL();
  Construction job;
  Group *members;
  TRY(construction_prepare(call, arg_comm, comm, newcomm, &job));
  TRY(arg_subgroup(call, job.parent, group, &members));

  construction_announce(&job);
  Request *setup = comm_setup_create(job.parent, members, &job.made);
  return call_result(call, construction_conclude(&job, setup));
}
MPI_ALIAS(Comm_create);

int
PMPI_Comm_create_group(MPI_Comm comm, MPI_Group group, int tag, MPI_Comm *newcomm)
{
  BEGIN_CALL();
  Construction job;
  Group *members;
  TRY(construction_prepare(call, arg_intracomm, comm, newcomm, &job));
  TRY(arg_subgroup(call, job.parent, group, &members));
  TRY(arg_tag(call, tag));

  g_autoptr(Comm) meeting = comm_setup_meeting(job.parent, members, tag);
  if (meeting == NULL)
    return MPI_SUCCESS;
  collective_announce(meeting, call->name, TRUE);
  return call_result(call, construction_conclude(&job, comm_setup_dup(meeting, &job.made)));
}
MPI_ALIAS(Comm_create_group);

/* ---- Intercommunicators ---- */

static int
arg_bridge(Call *call, const Comm *local, MPI_Comm bridge, Introduction *introduction)
{
  const int error = arg_comm(call, bridge, &introduction->bridge);

  call_report_to(call, local->errhandler, local->handle);
  PROPAGATE(error);
  PROPAGATE(arg_tag(call, introduction->tag));
  PROPAGATE(arg_rank(call, introduction->remote_leader, comm_peer_count(introduction->bridge),
                     "remote leader"));

  const int leader = comm_peer_world_rank(introduction->bridge, introduction->remote_leader);
  return REQUIRE(group_rank_of(local->group, leader) == GROUP_ABSENT, MPI_ERR_RANK,
                 "the remote leader %d is in the local group", introduction->remote_leader);
}

int
PMPI_Intercomm_create(MPI_Comm local_comm, int local_leader, MPI_Comm peer_comm, int remote_leader,
                      int tag, MPI_Comm *newintercomm)
{
  BEGIN_CALL();
  Construction job;
  Introduction introduction = {.leader = local_leader, .remote_leader = remote_leader, .tag = tag};
  TRY(construction_prepare(call, arg_intracomm, local_comm, newintercomm, &job));
  TRY(arg_rank(call, local_leader, job.parent->size, "local leader"));
  if (job.parent->rank == local_leader)
    TRY(arg_bridge(call, job.parent, peer_comm, &introduction));

  construction_announce(&job);
  Request *setup = comm_setup_intercomm(job.parent, &introduction, &job.made);
  return call_result(call, construction_conclude(&job, setup));
}
MPI_ALIAS(Intercomm_create);

int
PMPI_Intercomm_merge(MPI_Comm intercomm, int high, MPI_Comm *newintracomm)
{
  BEGIN_CALL();
  Construction job;
  TRY(construction_prepare(call, arg_intercomm, intercomm, newintracomm, &job));

  construction_announce(&job);
  Request *setup = comm_setup_merge(job.parent, high, &job.made);
  return call_result(call, construction_conclude(&job, setup));
}
MPI_ALIAS(Intercomm_merge);

/* ---- Collective in name only ---- */

int
PMPI_Comm_set_info(MPI_Comm handle, MPI_Info info)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  const Info *hints;
  TRY(arg_comm(call, handle, &comm));
  TRY(arg_info(call, info, &hints));
  collective_announce_silent(comm, call->name);
  take_hints(comm, hints);
  return MPI_SUCCESS;
}
MPI_ALIAS(Comm_set_info);

int
PMPI_Comm_free(MPI_Comm *handle)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_pointer(call, handle, "comm"));
  TRY(arg_comm(call, *handle, &comm));
  TRY(REQUIRE(*handle != MPI_COMM_WORLD && *handle != MPI_COMM_SELF, MPI_ERR_COMM,
              "a predefined communicator may not be freed"));

  TRY(attributes_delete_all(call->process, &comm->attributes, *handle));
  collective_announce_silent(comm, call->name);
  discard(comm, handle);
  return MPI_SUCCESS;
}
MPI_ALIAS(Comm_free);
