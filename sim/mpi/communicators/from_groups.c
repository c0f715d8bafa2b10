/* Communicators that have no parent: their members meet under a string. */
#include "sim/base/hash.h"
#include "sim/mpi/caching.h"
#include "sim/mpi/communicators/construction.h"
#include "sim/mpi/communicators/hints.h"

typedef struct {
  Errhandler *errhandler;
  const Info *hints;
  Comm *everyone; /* all ranks, under an id that follows from the string; NULL until it is made */
} Meeting;

static void
meeting_clear(Meeting *meeting)
{
  g_clear_pointer(&meeting->everyone, comm_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Meeting, meeting_clear)

static int
arg_meeting(Call *call, const char *stringtag, MPI_Info info, MPI_Errhandler errhandler,
            MPI_Comm *made, Meeting *meeting)
{
  PROPAGATE(arg_errhandler_for(call, OBJECT_COMM, errhandler, &meeting->errhandler));
  call_report_to(call, meeting->errhandler, MPI_COMM_NULL);
  PROPAGATE(arg_info(call, info, &meeting->hints));
  PROPAGATE(arg_pointer(call, stringtag, "stringtag"));
  PROPAGATE(REQUIRE(strlen(stringtag) <= MPI_MAX_STRINGTAG_LEN, MPI_ERR_ARG,
                    "the string tag is longer than MPI_MAX_STRINGTAG_LEN"));
  PROPAGATE(arg_pointer(call, made, "newcomm"));
  *made = MPI_COMM_NULL;

  const Comm *world = comm_world(call->process);
  guint64 hash = hash_mix(0, 0);
  for (const char *letter = stringtag; *letter != '\0'; letter++)
    hash = hash_mix(hash, (guchar) *letter);
  meeting->everyone = comm_new(call->process, comm_scratch_id(world, hash), world->group);
  return MPI_SUCCESS;
}

/* `across` is NULL for an intracommunicator. */
static int
construct(Call *call, const Meeting *meeting, Group *members, const Leaders *across,
          MPI_Comm *handle)
{
  g_autoptr(Comm) local = comm_setup_meeting(meeting->everyone, members, 0);
  PROPAGATE(REQUIRE(local != NULL, MPI_ERR_GROUP, "the rank is not a member of the group"));
  local->errhandler = errhandler_ref(meeting->errhandler); /* for the result to inherit */

  Construction job = {.call = call, .parent = local, .handle = handle};
  construction_announce(&job);
  PROPAGATE(construction_conclude(&job, across != NULL
                                            ? comm_setup_intercomm(local, across, &job.made)
                                            : comm_setup_dup(local, &job.made)));
  comm_take_hints(job.made, meeting->hints);
  return MPI_SUCCESS;
}

int
PMPI_Comm_create_from_group(MPI_Group group, const char *stringtag, MPI_Info info,
                            MPI_Errhandler errhandler, MPI_Comm *newcomm)
{
  BEGIN_CALL();
  g_auto(Meeting) meeting = {0};
  Group *members;
  TRY(arg_meeting(call, stringtag, info, errhandler, newcomm, &meeting));
  TRY(arg_group(call, group, &members));
  if (group_size(members) == 0)
    return MPI_SUCCESS;
  return call_result(call, construct(call, &meeting, members, NULL, newcomm));
}
MPI_ALIAS(Comm_create_from_group);

int
PMPI_Intercomm_create_from_groups(MPI_Group local_group, int local_leader, MPI_Group remote_group,
                                  int remote_leader, const char *stringtag, MPI_Info info,
                                  MPI_Errhandler errhandler, MPI_Comm *newintercomm)
{
  BEGIN_CALL();
  g_auto(Meeting) meeting = {0};
  Group *local, *remote;
  TRY(arg_meeting(call, stringtag, info, errhandler, newintercomm, &meeting));
  TRY(arg_group(call, local_group, &local));
  if (group_size(local) == 0 || remote_group == MPI_GROUP_EMPTY)
    return MPI_SUCCESS;
  TRY(arg_rank(call, local_leader, group_size(local), "local leader"));

  Leaders across = {.leader = local_leader, .bridge = meeting.everyone};
  if (group_world_rank(local, local_leader) == call->process->rank) {
    TRY(arg_group(call, remote_group, &remote));
    TRY(arg_rank(call, remote_leader, group_size(remote), "remote leader"));
    across.remote_leader = group_world_rank(remote, remote_leader);
    TRY(REQUIRE(group_rank_of(local, across.remote_leader) == GROUP_ABSENT, MPI_ERR_RANK,
                "the remote leader %d is in the local group", remote_leader));
  }
  return call_result(call, construct(call, &meeting, local, &across, newintercomm));
}
MPI_ALIAS(Intercomm_create_from_groups);
