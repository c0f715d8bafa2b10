/* What a program can ask of a communicator, or set on it, without a message. */
#include "sim/mpi/communicators.h"
#include "sim/mpi/communicators/hints.h"

int
PMPI_Comm_rank(MPI_Comm handle, int *rank)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_comm(call, handle, &comm));
  TRY(arg_pointer(call, rank, "rank"));
  *rank = comm->rank;
  return MPI_SUCCESS;
}
MPI_ALIAS(Comm_rank);

int
PMPI_Comm_size(MPI_Comm handle, int *size)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_comm(call, handle, &comm));
  TRY(arg_pointer(call, size, "size"));
  *size = comm->size;
  return MPI_SUCCESS;
}
MPI_ALIAS(Comm_size);

int
PMPI_Comm_group(MPI_Comm handle, MPI_Group *group)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_comm(call, handle, &comm));
  TRY(arg_pointer(call, group, "group"));
  *group = group_handle_new(call, group_ref(comm->group));
  return MPI_SUCCESS;
}
MPI_ALIAS(Comm_group);

int
PMPI_Comm_test_inter(MPI_Comm handle, int *flag)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_comm(call, handle, &comm));
  TRY(arg_pointer(call, flag, "flag"));
  *flag = comm_is_inter(comm);
  return MPI_SUCCESS;
}
MPI_ALIAS(Comm_test_inter);

/* No rank was spawned. */
int
PMPI_Comm_get_parent(MPI_Comm *parent)
{
  BEGIN_LOCAL_CALL();
  TRY(arg_pointer(call, parent, "parent"));
  *parent = MPI_COMM_NULL;
  return MPI_SUCCESS;
}
MPI_ALIAS(Comm_get_parent);

int
PMPI_Comm_remote_size(MPI_Comm handle, int *size)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_intercomm(call, handle, &comm));
  TRY(arg_pointer(call, size, "size"));
  *size = comm_peer_count(comm);
  return MPI_SUCCESS;
}
MPI_ALIAS(Comm_remote_size);

int
PMPI_Comm_remote_group(MPI_Comm handle, MPI_Group *group)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_intercomm(call, handle, &comm));
  TRY(arg_pointer(call, group, "group"));
  *group = group_handle_new(call, group_ref(comm->peers));
  return MPI_SUCCESS;
}
MPI_ALIAS(Comm_remote_group);

int
PMPI_Comm_get_info(MPI_Comm handle, MPI_Info *info_used)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_comm(call, handle, &comm));
  TRY(arg_pointer(call, info_used, "info_used"));
  *info_used = info_handle_new(call, comm_hints(comm));
  return MPI_SUCCESS;
}
MPI_ALIAS(Comm_get_info);

static int
compare(const Comm *a, const Comm *b)
{
  if (a == b)
    return MPI_IDENT;

  const int local = group_compare(a->group, b->group);
  const int peers = group_compare(a->peers, b->peers);
  if (local == MPI_UNEQUAL || peers == MPI_UNEQUAL)
    return MPI_UNEQUAL;
  return local == MPI_IDENT && peers == MPI_IDENT ? MPI_CONGRUENT : MPI_SIMILAR;
}

int
PMPI_Comm_compare(MPI_Comm comm1, MPI_Comm comm2, int *result)
{
  BEGIN_LOCAL_CALL();
  Comm *a, *b;
  TRY(arg_comm(call, comm1, &a));
  TRY(arg_comm(call, comm2, &b));
  TRY(arg_pointer(call, result, "result"));
  *result = compare(a, b);
  return MPI_SUCCESS;
}
MPI_ALIAS(Comm_compare);

int
PMPI_Comm_set_name(MPI_Comm handle, const char *comm_name)
{
  BEGIN_LOCAL_CALL();
  Comm *comm;
  TRY(arg_comm(call, handle, &comm));
  TRY(arg_pointer(call, comm_name, "comm_name"));
  g_free(comm->name);
  comm->name = object_name_new(comm_name);
  return MPI_SUCCESS;
}
MPI_ALIAS(Comm_set_name);

int
PMPI_Comm_get_name(MPI_Comm handle, char *name, int *resultlen)
{
  BEGIN_LOCAL_CALL();
  Comm *comm = NULL;
  if (handle != MPI_COMM_NULL)
    TRY(arg_comm(call, handle, &comm));
  TRY(arg_pointer(call, name, "comm_name"));
  TRY(arg_pointer(call, resultlen, "resultlen"));
  *resultlen =
      string_out(name, MPI_MAX_OBJECT_NAME, comm != NULL ? comm_name(comm) : "MPI_COMM_NULL");
  return MPI_SUCCESS;
}
MPI_ALIAS(Comm_get_name);
