/* Making and freeing communicators. */
#include "sim/mpi/communicators/construction.h"

#include "sim/mpi/collective_start.h"
#include "sim/mpi/communicators/hints.h"
#include "sim/mpi/environment.h"
#include "sim/mpi/point_to_point/background.h"
#include "sim/mpi/process_sets.h"
#include "sim/mpi/requests.h"
#include "sim/nbc_schedules/library_collectives.h"

#define RESOURCE_KEY "mpi_hw_resource_type"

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
  handle_set_session(made->process, made->handle, construction->call->session);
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

/* Gives a duplicate that the program holds its hints and attributes; or, failing that, takes it
 * back. */
static int
furnish(const Construction *construction, const Info *hints)
{
  Comm *parent = construction->parent;
  Comm *made = construction->made;

  comm_take_hints(made, hints);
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
  return call_result(call, duplicate(&job, NULL));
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

static int
begin_duplicate(Call *call, MPI_Comm comm, MPI_Info info, MPI_Comm *newcomm, MPI_Request *request)
{
  Construction job;
  const Info *hints;
  PROPAGATE(construction_prepare(call, arg_comm, comm, newcomm, &job));
  PROPAGATE(arg_info(call, info, &hints));
  PROPAGATE(arg_pointer(call, request, "request"));

  collective_announce(job.parent, "MPI_Comm_dup", FALSE);
  *request = request_publish(comm_setup_dup(job.parent, &job.made), job.parent);
  hand_over(&job);
  return furnish(&job, hints);
}

int
PMPI_Comm_idup(MPI_Comm comm, MPI_Comm *newcomm, MPI_Request *request)
{
  BEGIN_CALL();
  return call_result(call, begin_duplicate(call, comm, MPI_INFO_NULL, newcomm, request));
}
MPI_ALIAS(Comm_idup);

int
PMPI_Comm_idup_with_info(MPI_Comm comm, MPI_Info info, MPI_Comm *newcomm, MPI_Request *request)
{
  BEGIN_CALL();
  return call_result(call, begin_duplicate(call, comm, info, newcomm, request));
}
MPI_ALIAS(Comm_idup_with_info);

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

/* The colour that a split type gives this rank. */
static int
arg_split_type(Call *call, int type, const Info *hints, int *colour)
{
  const Process *process = call->process;
  const gboolean guided = type == MPI_COMM_TYPE_HW_GUIDED || type == MPI_COMM_TYPE_RESOURCE_GUIDED;
  const char *pset = info_get(hints, "mpi_pset_name");

  *colour = MPI_UNDEFINED;
  if (type == MPI_COMM_TYPE_SHARED || type == MPI_COMM_TYPE_HW_UNGUIDED ||
      (guided && g_strcmp0(info_get(hints, RESOURCE_KEY), HOST_RESOURCE) == 0)) {
    *colour = process->endpoint->layout->host_of_rank[process->rank];
  } else if (type == MPI_COMM_TYPE_RESOURCE_GUIDED && pset != NULL) {
    g_autoptr(Group) members = process_set_find(process, pset);
    *colour = members != NULL ? group_world_rank(members, 0) : MPI_UNDEFINED;
  } else {
    return REQUIRE(guided || type == MPI_UNDEFINED, MPI_ERR_ARG,
                   "the split type %d is neither an MPI_COMM_TYPE_ nor MPI_UNDEFINED", type);
  }
  return MPI_SUCCESS;
}

int
PMPI_Comm_split_type(MPI_Comm comm, int split_type, int key, MPI_Info info, MPI_Comm *newcomm)
{
  BEGIN_CALL();
  Construction job;
  const Info *hints;
  int colour;
  TRY(construction_prepare(call, arg_comm, comm, newcomm, &job));
  TRY(arg_info(call, info, &hints));
  TRY(arg_split_type(call, split_type, hints, &colour));
  TRY(split(&job, colour, key));
  if (job.made == NULL)
    return MPI_SUCCESS;
  comm_take_hints(job.made, hints);

  /* An unguided split gives only a proper part, and says in the hints what kind that is. */
  if (split_type == MPI_COMM_TYPE_HW_UNGUIDED && job.made->size == job.parent->size)
    discard(job.made, newcomm);
  else if (split_type == MPI_COMM_TYPE_HW_UNGUIDED && hints != NULL)
    info_set((Info *) hints, RESOURCE_KEY, HOST_RESOURCE);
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
arg_bridge(Call *call, const Comm *local, MPI_Comm bridge, Leaders *leaders)
{
  const int error = arg_comm(call, bridge, &leaders->bridge);

  call_report_to(call, local->errhandler, local->handle);
  PROPAGATE(error);
  PROPAGATE(arg_tag(call, leaders->tag));
  PROPAGATE(
      arg_rank(call, leaders->remote_leader, comm_peer_count(leaders->bridge), "remote leader"));

  const int leader = comm_peer_world_rank(leaders->bridge, leaders->remote_leader);
  return REQUIRE(group_rank_of(local->group, leader) == GROUP_ABSENT, MPI_ERR_RANK,
                 "the remote leader %d is in the local group", leaders->remote_leader);
}

int
PMPI_Intercomm_create(MPI_Comm local_comm, int local_leader, MPI_Comm peer_comm, int remote_leader,
                      int tag, MPI_Comm *newintercomm)
{
  BEGIN_CALL();
  Construction job;
  Leaders leaders = {.leader = local_leader, .remote_leader = remote_leader, .tag = tag};
  TRY(construction_prepare(call, arg_intracomm, local_comm, newintercomm, &job));
  TRY(arg_rank(call, local_leader, job.parent->size, "local leader"));
  if (job.parent->rank == local_leader)
    TRY(arg_bridge(call, job.parent, peer_comm, &leaders));

  construction_announce(&job);
  Request *setup = comm_setup_intercomm(job.parent, &leaders, &job.made);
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
  comm_take_hints(comm, hints);
  return MPI_SUCCESS;
}
MPI_ALIAS(Comm_set_info);

static int
arg_own_comm(Call *call, const MPI_Comm *handle, Comm **comm)
{
  PROPAGATE(arg_pointer(call, handle, "comm"));
  PROPAGATE(arg_comm(call, *handle, comm));
  return REQUIRE(*handle != MPI_COMM_WORLD && *handle != MPI_COMM_SELF, MPI_ERR_COMM,
                 "a predefined communicator may not be freed");
}

int
PMPI_Comm_free(MPI_Comm *handle)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_own_comm(call, handle, &comm));
  TRY(attributes_delete_all(call->process, &comm->attributes, *handle));
  collective_announce_silent(comm, call->name);
  discard(comm, handle);
  return MPI_SUCCESS;
}
MPI_ALIAS(Comm_free);

/* ---- Freeing that waits for the others ---- */

int
PMPI_Comm_disconnect(MPI_Comm *handle)
{
  BEGIN_CALL();
  Comm *comm;
  TRY(arg_own_comm(call, handle, &comm));
  TRY(attributes_delete_all(call->process, &comm->attributes, *handle));
  background_flush(call->process, *handle);
  collective_announce(comm, call->name, TRUE);
  TRY(request_conclude(library_barrier(comm, NULL), MPI_STATUS_IGNORE));
  discard(comm, handle);
  return MPI_SUCCESS;
}
MPI_ALIAS(Comm_disconnect);
