/* The entry points of the collectives. */
#include "sim/mpi/collective_start.h"
#include "sim/mpi/counted.h"

#define LIST(...) __VA_ARGS__

/* Defines all three entry points from the blocking one's parameters, and what they are as fields of
 * CollectiveArguments. */
#define COLLECTIVE(which, Name, Iname, parameters, ...)                                            \
  int COUNTED(Name)(LIST parameters)                                                               \
  {                                                                                                \
    BEGIN_CALL();                                                                                  \
    const CollectiveArguments arguments = {                                                        \
        .collective = which, .name = "MPI_" #Name, __VA_ARGS__};                                   \
    return call_result(call, collective_run_blocking(call, &arguments));                           \
  }                                                                                                \
  int COUNTED(Iname)(LIST parameters, MPI_Request * request)                                       \
  {                                                                                                \
    BEGIN_CALL();                                                                                  \
    const CollectiveArguments arguments = {                                                        \
        .collective = which, .name = "MPI_" #Name, __VA_ARGS__};                                   \
    return call_result(call, collective_run_nonblocking(call, &arguments, request));               \
  }                                                                                                \
  int COUNTED(Name##_init)(LIST parameters, MPI_Info info, MPI_Request * request)                  \
  {                                                                                                \
    BEGIN_CALL();                                                                                  \
    const CollectiveArguments arguments = {                                                        \
        .collective = which, .name = "MPI_" #Name, __VA_ARGS__};                                   \
    return call_result(call, collective_plan(call, &arguments, info, request));                    \
  }                                                                                                \
  COUNTED_ALIAS(Name##_init);                                                                      \
  COUNTED_ALIAS(Name);                                                                             \
  COUNTED_ALIAS(Iname)

#define EQUAL(buffer, n, t)                                                                        \
  {                                                                                                \
    BLOCKS_EQUAL, buffer, .count = (n), .type = (t)                                                \
  }
#define VARIED(buffer, n, d, t)                                                                    \
  {                                                                                                \
    BLOCKS_VARIED, buffer, .counts = INTEGERS(n), .displacements = INTEGERS(d), .type = (t)        \
  }
#define TYPED(buffer, n, d, t)                                                                     \
  {                                                                                                \
    BLOCKS_TYPED, buffer, .counts = INTEGERS(n), .displacements = INTEGERS(d), .types = (t)        \
  }
#define ADJOINING(buffer, n, t)                                                                    \
  {                                                                                                \
    BLOCKS_ADJOINING, buffer, .counts = INTEGERS(n), .type = (t)                                   \
  }
#define OWN_OF(buffer, n, t)                                                                       \
  {                                                                                                \
    BLOCKS_OWN, buffer, .counts = INTEGERS(n), .type = (t)                                         \
  }

#if !LARGE_COUNTS
COLLECTIVE(COLL_BARRIER, Barrier, Ibarrier, (MPI_Comm comm), .comm = comm);
#endif

COLLECTIVE(COLL_BCAST, Bcast, Ibcast,
           (void *buffer, Count count, MPI_Datatype datatype, int root, MPI_Comm comm),
           .send = EQUAL(buffer, count, datatype), .receive = EQUAL(buffer, count, datatype),
           .root = root, .comm = comm);

COLLECTIVE(COLL_GATHER, Gather, Igather,
           (const void *sendbuf, Count sendcount, MPI_Datatype sendtype, void *recvbuf,
            Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm),
           .send = EQUAL(sendbuf, sendcount, sendtype),
           .receive = EQUAL(recvbuf, recvcount, recvtype), .root = root, .comm = comm);

COLLECTIVE(COLL_GATHERV, Gatherv, Igatherv,
           (const void *sendbuf, Count sendcount, MPI_Datatype sendtype, void *recvbuf,
            const Count recvcounts[], const Count displs[], MPI_Datatype recvtype, int root,
            MPI_Comm comm),
           .send = EQUAL(sendbuf, sendcount, sendtype),
           .receive = VARIED(recvbuf, recvcounts, displs, recvtype), .root = root, .comm = comm);

COLLECTIVE(COLL_SCATTER, Scatter, Iscatter,
           (const void *sendbuf, Count sendcount, MPI_Datatype sendtype, void *recvbuf,
            Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm),
           .send = EQUAL(sendbuf, sendcount, sendtype),
           .receive = EQUAL(recvbuf, recvcount, recvtype), .root = root, .comm = comm);

COLLECTIVE(COLL_SCATTERV, Scatterv, Iscatterv,
           (const void *sendbuf, const Count sendcounts[], const Count displs[],
            MPI_Datatype sendtype, void *recvbuf, Count recvcount, MPI_Datatype recvtype, int root,
            MPI_Comm comm),
           .send = VARIED(sendbuf, sendcounts, displs, sendtype),
           .receive = EQUAL(recvbuf, recvcount, recvtype), .root = root, .comm = comm);

COLLECTIVE(COLL_ALLGATHER, Allgather, Iallgather,
           (const void *sendbuf, Count sendcount, MPI_Datatype sendtype, void *recvbuf,
            Count recvcount, MPI_Datatype recvtype, MPI_Comm comm),
           .send = EQUAL(sendbuf, sendcount, sendtype),
           .receive = EQUAL(recvbuf, recvcount, recvtype), .comm = comm);

COLLECTIVE(COLL_ALLGATHERV, Allgatherv, Iallgatherv,
           (const void *sendbuf, Count sendcount, MPI_Datatype sendtype, void *recvbuf,
            const Count recvcounts[], const Count displs[], MPI_Datatype recvtype, MPI_Comm comm),
           .send = EQUAL(sendbuf, sendcount, sendtype),
           .receive = VARIED(recvbuf, recvcounts, displs, recvtype), .comm = comm);

COLLECTIVE(COLL_ALLTOALL, Alltoall, Ialltoall,
           (const void *sendbuf, Count sendcount, MPI_Datatype sendtype, void *recvbuf,
            Count recvcount, MPI_Datatype recvtype, MPI_Comm comm),
           .send = EQUAL(sendbuf, sendcount, sendtype),
           .receive = EQUAL(recvbuf, recvcount, recvtype), .comm = comm);

COLLECTIVE(COLL_ALLTOALLV, Alltoallv, Ialltoallv,
           (const void *sendbuf, const Count sendcounts[], const Count sdispls[],
            MPI_Datatype sendtype, void *recvbuf, const Count recvcounts[], const Count rdispls[],
            MPI_Datatype recvtype, MPI_Comm comm),
           .send = VARIED(sendbuf, sendcounts, sdispls, sendtype),
           .receive = VARIED(recvbuf, recvcounts, rdispls, recvtype), .comm = comm);

COLLECTIVE(COLL_ALLTOALLW, Alltoallw, Ialltoallw,
           (const void *sendbuf, const Count sendcounts[], const Count sdispls[],
            const MPI_Datatype sendtypes[], void *recvbuf, const Count recvcounts[],
            const Count rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm),
           .send = TYPED(sendbuf, sendcounts, sdispls, sendtypes),
           .receive = TYPED(recvbuf, recvcounts, rdispls, recvtypes), .comm = comm);

COLLECTIVE(COLL_REDUCE, Reduce, Ireduce,
           (const void *sendbuf, void *recvbuf, Count count, MPI_Datatype datatype, MPI_Op op,
            int root, MPI_Comm comm),
           .send = EQUAL(sendbuf, count, datatype), .receive = EQUAL(recvbuf, count, datatype),
           .op = op, .root = root, .comm = comm);

COLLECTIVE(COLL_ALLREDUCE, Allreduce, Iallreduce,
           (const void *sendbuf, void *recvbuf, Count count, MPI_Datatype datatype, MPI_Op op,
            MPI_Comm comm),
           .send = EQUAL(sendbuf, count, datatype), .receive = EQUAL(recvbuf, count, datatype),
           .op = op, .comm = comm);

COLLECTIVE(COLL_REDUCE_SCATTER_BLOCK, Reduce_scatter_block, Ireduce_scatter_block,
           (const void *sendbuf, void *recvbuf, Count recvcount, MPI_Datatype datatype, MPI_Op op,
            MPI_Comm comm),
           .send = EQUAL(sendbuf, recvcount, datatype),
           .receive = EQUAL(recvbuf, recvcount, datatype), .op = op, .comm = comm);

COLLECTIVE(COLL_REDUCE_SCATTER, Reduce_scatter, Ireduce_scatter,
           (const void *sendbuf, void *recvbuf, const Count recvcounts[], MPI_Datatype datatype,
            MPI_Op op, MPI_Comm comm),
           .send = ADJOINING(sendbuf, recvcounts, datatype),
           .receive = OWN_OF(recvbuf, recvcounts, datatype), .op = op, .comm = comm);

COLLECTIVE(COLL_SCAN, Scan, Iscan,
           (const void *sendbuf, void *recvbuf, Count count, MPI_Datatype datatype, MPI_Op op,
            MPI_Comm comm),
           .send = EQUAL(sendbuf, count, datatype), .receive = EQUAL(recvbuf, count, datatype),
           .op = op, .comm = comm);

COLLECTIVE(COLL_EXSCAN, Exscan, Iexscan,
           (const void *sendbuf, void *recvbuf, Count count, MPI_Datatype datatype, MPI_Op op,
            MPI_Comm comm),
           .send = EQUAL(sendbuf, count, datatype), .receive = EQUAL(recvbuf, count, datatype),
           .op = op, .comm = comm);

COLLECTIVE(COLL_NEIGHBOR_ALLGATHER, Neighbor_allgather, Ineighbor_allgather,
           (const void *sendbuf, Count sendcount, MPI_Datatype sendtype, void *recvbuf,
            Count recvcount, MPI_Datatype recvtype, MPI_Comm comm),
           .send = EQUAL(sendbuf, sendcount, sendtype),
           .receive = EQUAL(recvbuf, recvcount, recvtype), .comm = comm);

COLLECTIVE(COLL_NEIGHBOR_ALLGATHERV, Neighbor_allgatherv, Ineighbor_allgatherv,
           (const void *sendbuf, Count sendcount, MPI_Datatype sendtype, void *recvbuf,
            const Count recvcounts[], const Count displs[], MPI_Datatype recvtype, MPI_Comm comm),
           .send = EQUAL(sendbuf, sendcount, sendtype),
           .receive = VARIED(recvbuf, recvcounts, displs, recvtype), .comm = comm);

COLLECTIVE(COLL_NEIGHBOR_ALLTOALL, Neighbor_alltoall, Ineighbor_alltoall,
           (const void *sendbuf, Count sendcount, MPI_Datatype sendtype, void *recvbuf,
            Count recvcount, MPI_Datatype recvtype, MPI_Comm comm),
           .send = EQUAL(sendbuf, sendcount, sendtype),
           .receive = EQUAL(recvbuf, recvcount, recvtype), .comm = comm);

COLLECTIVE(COLL_NEIGHBOR_ALLTOALLV, Neighbor_alltoallv, Ineighbor_alltoallv,
           (const void *sendbuf, const Count sendcounts[], const Count sdispls[],
            MPI_Datatype sendtype, void *recvbuf, const Count recvcounts[], const Count rdispls[],
            MPI_Datatype recvtype, MPI_Comm comm),
           .send = VARIED(sendbuf, sendcounts, sdispls, sendtype),
           .receive = VARIED(recvbuf, recvcounts, rdispls, recvtype), .comm = comm);

COLLECTIVE(COLL_NEIGHBOR_ALLTOALLW, Neighbor_alltoallw, Ineighbor_alltoallw,
           (const void *sendbuf, const Count sendcounts[], const MPI_Aint sdispls[],
            const MPI_Datatype sendtypes[], void *recvbuf, const Count recvcounts[],
            const MPI_Aint rdispls[], const MPI_Datatype recvtypes[], MPI_Comm comm),
           .send = TYPED(sendbuf, sendcounts, sdispls, sendtypes),
           .receive = TYPED(recvbuf, recvcounts, rdispls, recvtypes), .comm = comm);
