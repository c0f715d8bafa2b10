/* The collectives. A blocking one is its nonblocking twin, waited for. */
#include "sim/mpi/arguments.h"
#include "sim/mpi/collective_arguments.h"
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

static int
run_blocking(Call *call, const CollectiveArguments *arguments)
{
  Comm *comm;
  Request *request;

  PROPAGATE(start(call, arguments, TRUE, &comm, &request));
  return request_conclude(request, MPI_STATUS_IGNORE);
}

static int
run_nonblocking(Call *call, const CollectiveArguments *arguments, MPI_Request *handle)
{
  Comm *comm;
  Request *request;

  PROPAGATE(start(call, arguments, FALSE, &comm, handle != NULL ? &request : NULL));
  *handle = request_publish(request, comm);
  return MPI_SUCCESS;
}

#define LIST(...) __VA_ARGS__

/* Defines both entry points from the blocking one's parameters, and what they are as fields of
 * CollectiveArguments. */
#define COLLECTIVE(which, Name, Iname, parameters, ...)                                            \
  int PMPI_##Name(LIST parameters)                                                                 \
  {                                                                                                \
    BEGIN_CALL();                                                                                  \
    const CollectiveArguments arguments = {                                                        \
        .collective = which, .name = "MPI_" #Name, __VA_ARGS__};                                   \
    return call_result(call, run_blocking(call, &arguments));                                      \
  }                                                                                                \
  int PMPI_##Iname(LIST parameters, MPI_Request *request)                                          \
  {                                                                                                \
    BEGIN_CALL();                                                                                  \
    const CollectiveArguments arguments = {                                                        \
        .collective = which, .name = "MPI_" #Name, __VA_ARGS__};                                   \
    return call_result(call, run_nonblocking(call, &arguments, request));                          \
  }                                                                                                \
  MPI_ALIAS(Name);                                                                                 \
  MPI_ALIAS(Iname)

#define EQUAL(buffer, n, t)                                                                        \
  {                                                                                                \
    BLOCKS_EQUAL, buffer, .count = (n), .type = (t)                                                \
  }
#define VARIED(buffer, n, d, t)                                                                    \
  {                                                                                                \
    BLOCKS_VARIED, buffer, .counts = (n), .displacements = (d), .type = (t)                        \
  }
#define TYPED(buffer, n, d, t)                                                                     \
  {                                                                                                \
    BLOCKS_TYPED, buffer, .counts = (n), .displacements = (d), .types = (t)                        \
  }
#define TYPED_WIDE(buffer, n, d, t)                                                                \
  {                                                                                                \
    BLOCKS_TYPED, buffer, .counts = (n), .wide_displacements = (d), .types = (t)                   \
  }
#define ADJOINING(buffer, n, t)                                                                    \
  {                                                                                                \
    BLOCKS_ADJOINING, buffer, .counts = (n), .type = (t)                                           \
  }
#define OWN_OF(buffer, n, t)                                                                       \
  {                                                                                                \
    BLOCKS_OWN, buffer, .counts = (n), .type = (t)                                                 \
  }

COLLECTIVE(COLL_BARRIER, Barrier, Ibarrier, (MPI_Comm comm), .comm = comm);

COLLECTIVE(COLL_BCAST, Bcast, Ibcast,
           (void *buffer, int count, MPI_Datatype datatype, int root, MPI_Comm comm),
           .send = EQUAL(buffer, count, datatype), .receive = EQUAL(buffer, count, datatype),
           .root = root, .comm = comm);

COLLECTIVE(COLL_GATHER, Gather, Igather,
           (const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount,
            MPI_Datatype recvtype, int root, MPI_Comm comm),
           .send = EQUAL(sendbuf, sendcount, sendtype),
           .receive = EQUAL(recvbuf, recvcount, recvtype), .root = root, .comm = comm);

COLLECTIVE(COLL_GATHERV, Gatherv, Igatherv,
           (const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
            const int recvcounts[], const int displs[], MPI_Datatype recvtype, int root,
            MPI_Comm comm),
           .send = EQUAL(sendbuf, sendcount, sendtype),
           .receive = VARIED(recvbuf, recvcounts, displs, recvtype), .root = root, .comm = comm);

COLLECTIVE(COLL_SCATTER, Scatter, Iscatter,
           (const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount,
            MPI_Datatype recvtype, int root, MPI_Comm comm),
           .send = EQUAL(sendbuf, sendcount, sendtype),
           .receive = EQUAL(recvbuf, recvcount, recvtype), .root = root, .comm = comm);

COLLECTIVE(COLL_SCATTERV, Scatterv, Iscatterv,
           (const void *sendbuf, const int sendcounts[], const int displs[], MPI_Datatype sendtype,
            void *recvbuf, int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm),
           .send = VARIED(sendbuf, sendcounts, displs, sendtype),
           .receive = EQUAL(recvbuf, recvcount, recvtype), .root = root, .comm = comm);

COLLECTIVE(COLL_ALLGATHER, Allgather, Iallgather,
           (const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount,
            MPI_Datatype recvtype, MPI_Comm comm),
           .send = EQUAL(sendbuf, sendcount, sendtype),
           .receive = EQUAL(recvbuf, recvcount, recvtype), .comm = comm);

COLLECTIVE(COLL_ALLGATHERV, Allgatherv, Iallgatherv,
           (const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
            const int recvcounts[], const int displs[], MPI_Datatype recvtype, MPI_Comm comm),
           .send = EQUAL(sendbuf, sendcount, sendtype),
           .receive = VARIED(recvbuf, recvcounts, displs, recvtype), .comm = comm);

COLLECTIVE(COLL_ALLTOALL, Alltoall, Ialltoall,
           (const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount,
            MPI_Datatype recvtype, MPI_Comm comm),
           .send = EQUAL(sendbuf, sendcount, sendtype),
           .receive = EQUAL(recvbuf, recvcount, recvtype), .comm = comm);

COLLECTIVE(COLL_ALLTOALLV, Alltoallv, Ialltoallv,
           (const void *sendbuf, const int sendcounts[], const int sdispls[], MPI_Datatype sendtype,
            void *recvbuf, const int recvcounts[], const int rdispls[], MPI_Datatype recvtype,
            MPI_Comm comm),
           .send = VARIED(sendbuf, sendcounts, sdispls, sendtype),
           .receive = VARIED(recvbuf, recvcounts, rdispls, recvtype), .comm = comm);

COLLECTIVE(COLL_ALLTOALLW, Alltoallw, Ialltoallw,
           (const void *sendbuf, const int sendcounts[], const int sdispls[],
            const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[],
            const int rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm),
           .send = TYPED(sendbuf, sendcounts, sdispls, sendtypes),
           .receive = TYPED(recvbuf, recvcounts, rdispls, recvtypes), .comm = comm);

COLLECTIVE(COLL_REDUCE, Reduce, Ireduce,
           (const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
            int root, MPI_Comm comm),
           .send = EQUAL(sendbuf, count, datatype), .receive = EQUAL(recvbuf, count, datatype),
           .op = op, .root = root, .comm = comm);

COLLECTIVE(COLL_ALLREDUCE, Allreduce, Iallreduce,
           (const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
            MPI_Comm comm),
           .send = EQUAL(sendbuf, count, datatype), .receive = EQUAL(recvbuf, count, datatype),
           .op = op, .comm = comm);

COLLECTIVE(COLL_REDUCE_SCATTER_BLOCK, Reduce_scatter_block, Ireduce_scatter_block,
           (const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype datatype, MPI_Op op,
            MPI_Comm comm),
           .send = EQUAL(sendbuf, recvcount, datatype),
           .receive = EQUAL(recvbuf, recvcount, datatype), .op = op, .comm = comm);

COLLECTIVE(COLL_REDUCE_SCATTER, Reduce_scatter, Ireduce_scatter,
           (const void *sendbuf, void *recvbuf, const int recvcounts[], MPI_Datatype datatype,
            MPI_Op op, MPI_Comm comm),
           .send = ADJOINING(sendbuf, recvcounts, datatype),
           .receive = OWN_OF(recvbuf, recvcounts, datatype), .op = op, .comm = comm);

COLLECTIVE(COLL_SCAN, Scan, Iscan,
           (const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
            MPI_Comm comm),
           .send = EQUAL(sendbuf, count, datatype), .receive = EQUAL(recvbuf, count, datatype),
           .op = op, .comm = comm);

COLLECTIVE(COLL_EXSCAN, Exscan, Iexscan,
           (const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
            MPI_Comm comm),
           .send = EQUAL(sendbuf, count, datatype), .receive = EQUAL(recvbuf, count, datatype),
           .op = op, .comm = comm);

COLLECTIVE(COLL_NEIGHBOR_ALLGATHER, Neighbor_allgather, Ineighbor_allgather,
           (const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount,
            MPI_Datatype recvtype, MPI_Comm comm),
           .send = EQUAL(sendbuf, sendcount, sendtype),
           .receive = EQUAL(recvbuf, recvcount, recvtype), .comm = comm);

COLLECTIVE(COLL_NEIGHBOR_ALLGATHERV, Neighbor_allgatherv, Ineighbor_allgatherv,
           (const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,
            const int recvcounts[], const int displs[], MPI_Datatype recvtype, MPI_Comm comm),
           .send = EQUAL(sendbuf, sendcount, sendtype),
           .receive = VARIED(recvbuf, recvcounts, displs, recvtype), .comm = comm);

COLLECTIVE(COLL_NEIGHBOR_ALLTOALL, Neighbor_alltoall, Ineighbor_alltoall,
           (const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount,
            MPI_Datatype recvtype, MPI_Comm comm),
           .send = EQUAL(sendbuf, sendcount, sendtype),
           .receive = EQUAL(recvbuf, recvcount, recvtype), .comm = comm);

COLLECTIVE(COLL_NEIGHBOR_ALLTOALLV, Neighbor_alltoallv, Ineighbor_alltoallv,
           (const void *sendbuf, const int sendcounts[], const int sdispls[], MPI_Datatype sendtype,
            void *recvbuf, const int recvcounts[], const int rdispls[], MPI_Datatype recvtype,
            MPI_Comm comm),
           .send = VARIED(sendbuf, sendcounts, sdispls, sendtype),
           .receive = VARIED(recvbuf, recvcounts, rdispls, recvtype), .comm = comm);

COLLECTIVE(COLL_NEIGHBOR_ALLTOALLW, Neighbor_alltoallw, Ineighbor_alltoallw,
           (const void *sendbuf, const int sendcounts[], const MPI_Aint sdispls[],
            const MPI_Datatype sendtypes[], void *recvbuf, const int recvcounts[],
            const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm),
           .send = TYPED_WIDE(sendbuf, sendcounts, sdispls, sendtypes),
           .receive = TYPED_WIDE(recvbuf, recvcounts, rdispls, recvtypes), .comm = comm);
