/* Communicators whose members all know the group beforehand, and need only agree on an id. */
#include "sim/comm_setup/setup.h"

/* No tag of MPI_Comm_create_group, so its traffic and MPI_Comm_create's stay apart. */
#define CREATE_TAG (-1)

Request *
comm_setup_dup(Comm *parent, Comm **made)
{
  *made = comm_new_like(parent, COMM_ID_PENDING);
  return setup_identify(parent, *made);
}

Comm *
comm_setup_meeting(const Comm *parent, Group *group, int tag)
{
  if (group_rank_of(group, parent->process->rank) == GROUP_ABSENT)
    return NULL;
  return comm_new(parent->process, comm_scratch_id(parent, group_fingerprint(group) + tag), group);
}

Request *
comm_setup_create(Comm *parent, Group *group, Comm **made)
{
  if (comm_is_inter(parent)) { /* neither side knows the other's group */
    const int rank = group_rank_of(group, parent->process->rank);
    return comm_setup_split(parent, rank == GROUP_ABSENT ? MPI_UNDEFINED : 0, rank, made);
  }

  g_autoptr(Comm) meeting = comm_setup_meeting(parent, group, CREATE_TAG);
  if (meeting == NULL)
    return setup_then(setup_new(sizeof(Setup), parent, made), setup_finish);
  return comm_setup_dup(meeting, made);
}
