/* Part of mpi.h, included twice: the collectives that have a large-count form. */

FENCEPOST_COUNTED(Bcast, (void *buffer, FENCEPOST_COUNT count, MPI_Datatype datatype, int root,
                          MPI_Comm comm));
FENCEPOST_COUNTED(Ibcast, (void *buffer, FENCEPOST_COUNT count, MPI_Datatype datatype, int root,
                           MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Bcast_init, (void *buffer, FENCEPOST_COUNT count, MPI_Datatype datatype, int root,
                               MPI_Comm comm, MPI_Info info, MPI_Request *request));

FENCEPOST_COUNTED(Gather, (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                           void *recvbuf, FENCEPOST_COUNT recvcount, MPI_Datatype recvtype,
                           int root, MPI_Comm comm));
FENCEPOST_COUNTED(Igather, (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                            void *recvbuf, FENCEPOST_COUNT recvcount, MPI_Datatype recvtype,
                            int root, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Gather_init,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                   void *recvbuf, FENCEPOST_COUNT recvcount, MPI_Datatype recvtype, int root,
                   MPI_Comm comm, MPI_Info info, MPI_Request *request));

FENCEPOST_COUNTED(Gatherv,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                   void *recvbuf, const FENCEPOST_COUNT recvcounts[],
                   const FENCEPOST_COUNT displs[], MPI_Datatype recvtype, int root, MPI_Comm comm));
FENCEPOST_COUNTED(Igatherv, (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                             void *recvbuf, const FENCEPOST_COUNT recvcounts[],
                             const FENCEPOST_COUNT displs[], MPI_Datatype recvtype, int root,
                             MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Gatherv_init,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                   void *recvbuf, const FENCEPOST_COUNT recvcounts[],
                   const FENCEPOST_COUNT displs[], MPI_Datatype recvtype, int root, MPI_Comm comm,
                   MPI_Info info, MPI_Request *request));

FENCEPOST_COUNTED(Scatter, (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                            void *recvbuf, FENCEPOST_COUNT recvcount, MPI_Datatype recvtype,
                            int root, MPI_Comm comm));
FENCEPOST_COUNTED(Iscatter, (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                             void *recvbuf, FENCEPOST_COUNT recvcount, MPI_Datatype recvtype,
                             int root, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Scatter_init,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                   void *recvbuf, FENCEPOST_COUNT recvcount, MPI_Datatype recvtype, int root,
                   MPI_Comm comm, MPI_Info info, MPI_Request *request));

FENCEPOST_COUNTED(Scatterv,
                  (const void *sendbuf, const FENCEPOST_COUNT sendcounts[],
                   const FENCEPOST_COUNT displs[], MPI_Datatype sendtype, void *recvbuf,
                   FENCEPOST_COUNT recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm));
FENCEPOST_COUNTED(Iscatterv, (const void *sendbuf, const FENCEPOST_COUNT sendcounts[],
                              const FENCEPOST_COUNT displs[], MPI_Datatype sendtype, void *recvbuf,
                              FENCEPOST_COUNT recvcount, MPI_Datatype recvtype, int root,
                              MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Scatterv_init, (const void *sendbuf, const FENCEPOST_COUNT sendcounts[],
                                  const FENCEPOST_COUNT displs[], MPI_Datatype sendtype,
                                  void *recvbuf, FENCEPOST_COUNT recvcount, MPI_Datatype recvtype,
                                  int root, MPI_Comm comm, MPI_Info info, MPI_Request *request));

FENCEPOST_COUNTED(Allgather,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                   void *recvbuf, FENCEPOST_COUNT recvcount, MPI_Datatype recvtype, MPI_Comm comm));
FENCEPOST_COUNTED(Iallgather, (const void *sendbuf, FENCEPOST_COUNT sendcount,
                               MPI_Datatype sendtype, void *recvbuf, FENCEPOST_COUNT recvcount,
                               MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Allgather_init,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                   void *recvbuf, FENCEPOST_COUNT recvcount, MPI_Datatype recvtype, MPI_Comm comm,
                   MPI_Info info, MPI_Request *request));

FENCEPOST_COUNTED(Allgatherv,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                   void *recvbuf, const FENCEPOST_COUNT recvcounts[],
                   const FENCEPOST_COUNT displs[], MPI_Datatype recvtype, MPI_Comm comm));
FENCEPOST_COUNTED(Iallgatherv, (const void *sendbuf, FENCEPOST_COUNT sendcount,
                                MPI_Datatype sendtype, void *recvbuf,
                                const FENCEPOST_COUNT recvcounts[], const FENCEPOST_COUNT displs[],
                                MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Allgatherv_init,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                   void *recvbuf, const FENCEPOST_COUNT recvcounts[],
                   const FENCEPOST_COUNT displs[], MPI_Datatype recvtype, MPI_Comm comm,
                   MPI_Info info, MPI_Request *request));

FENCEPOST_COUNTED(Alltoall,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                   void *recvbuf, FENCEPOST_COUNT recvcount, MPI_Datatype recvtype, MPI_Comm comm));
FENCEPOST_COUNTED(Ialltoall, (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                              void *recvbuf, FENCEPOST_COUNT recvcount, MPI_Datatype recvtype,
                              MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Alltoall_init,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                   void *recvbuf, FENCEPOST_COUNT recvcount, MPI_Datatype recvtype, MPI_Comm comm,
                   MPI_Info info, MPI_Request *request));

FENCEPOST_COUNTED(Alltoallv, (const void *sendbuf, const FENCEPOST_COUNT sendcounts[],
                              const FENCEPOST_COUNT sdispls[], MPI_Datatype sendtype, void *recvbuf,
                              const FENCEPOST_COUNT recvcounts[], const FENCEPOST_COUNT rdispls[],
                              MPI_Datatype recvtype, MPI_Comm comm));
FENCEPOST_COUNTED(Ialltoallv,
                  (const void *sendbuf, const FENCEPOST_COUNT sendcounts[],
                   const FENCEPOST_COUNT sdispls[], MPI_Datatype sendtype, void *recvbuf,
                   const FENCEPOST_COUNT recvcounts[], const FENCEPOST_COUNT rdispls[],
                   MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Alltoallv_init,
                  (const void *sendbuf, const FENCEPOST_COUNT sendcounts[],
                   const FENCEPOST_COUNT sdispls[], MPI_Datatype sendtype, void *recvbuf,
                   const FENCEPOST_COUNT recvcounts[], const FENCEPOST_COUNT rdispls[],
                   MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request));

FENCEPOST_COUNTED(Alltoallw,
                  (const void *sendbuf, const FENCEPOST_COUNT sendcounts[],
                   const FENCEPOST_COUNT sdispls[], const MPI_Datatype sendtypes[], void *recvbuf,
                   const FENCEPOST_COUNT recvcounts[], const FENCEPOST_COUNT rdispls[],
                   const MPI_Datatype recvtypes[], MPI_Comm comm));
FENCEPOST_COUNTED(Ialltoallw,
                  (const void *sendbuf, const FENCEPOST_COUNT sendcounts[],
                   const FENCEPOST_COUNT sdispls[], const MPI_Datatype sendtypes[], void *recvbuf,
                   const FENCEPOST_COUNT recvcounts[], const FENCEPOST_COUNT rdispls[],
                   const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Alltoallw_init, (const void *sendbuf, const FENCEPOST_COUNT sendcounts[],
                                   const FENCEPOST_COUNT sdispls[], const MPI_Datatype sendtypes[],
                                   void *recvbuf, const FENCEPOST_COUNT recvcounts[],
                                   const FENCEPOST_COUNT rdispls[], const MPI_Datatype recvtypes[],
                                   MPI_Comm comm, MPI_Info info, MPI_Request *request));

FENCEPOST_COUNTED(Reduce, (const void *sendbuf, void *recvbuf, FENCEPOST_COUNT count,
                           MPI_Datatype datatype, MPI_Op op, int root, MPI_Comm comm));
FENCEPOST_COUNTED(Ireduce,
                  (const void *sendbuf, void *recvbuf, FENCEPOST_COUNT count, MPI_Datatype datatype,
                   MPI_Op op, int root, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Reduce_init,
                  (const void *sendbuf, void *recvbuf, FENCEPOST_COUNT count, MPI_Datatype datatype,
                   MPI_Op op, int root, MPI_Comm comm, MPI_Info info, MPI_Request *request));

FENCEPOST_COUNTED(Allreduce, (const void *sendbuf, void *recvbuf, FENCEPOST_COUNT count,
                              MPI_Datatype datatype, MPI_Op op, MPI_Comm comm));
FENCEPOST_COUNTED(Iallreduce,
                  (const void *sendbuf, void *recvbuf, FENCEPOST_COUNT count, MPI_Datatype datatype,
                   MPI_Op op, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Allreduce_init,
                  (const void *sendbuf, void *recvbuf, FENCEPOST_COUNT count, MPI_Datatype datatype,
                   MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request));

FENCEPOST_COUNTED(Reduce_scatter_block,
                  (const void *sendbuf, void *recvbuf, FENCEPOST_COUNT recvcount,
                   MPI_Datatype datatype, MPI_Op op, MPI_Comm comm));
FENCEPOST_COUNTED(Ireduce_scatter_block,
                  (const void *sendbuf, void *recvbuf, FENCEPOST_COUNT recvcount,
                   MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Reduce_scatter_block_init,
                  (const void *sendbuf, void *recvbuf, FENCEPOST_COUNT recvcount,
                   MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info,
                   MPI_Request *request));

FENCEPOST_COUNTED(Reduce_scatter,
                  (const void *sendbuf, void *recvbuf, const FENCEPOST_COUNT recvcounts[],
                   MPI_Datatype datatype, MPI_Op op, MPI_Comm comm));
FENCEPOST_COUNTED(Ireduce_scatter,
                  (const void *sendbuf, void *recvbuf, const FENCEPOST_COUNT recvcounts[],
                   MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Reduce_scatter_init,
                  (const void *sendbuf, void *recvbuf, const FENCEPOST_COUNT recvcounts[],
                   MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Info info,
                   MPI_Request *request));

FENCEPOST_COUNTED(Scan, (const void *sendbuf, void *recvbuf, FENCEPOST_COUNT count,
                         MPI_Datatype datatype, MPI_Op op, MPI_Comm comm));
FENCEPOST_COUNTED(Iscan, (const void *sendbuf, void *recvbuf, FENCEPOST_COUNT count,
                          MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Scan_init,
                  (const void *sendbuf, void *recvbuf, FENCEPOST_COUNT count, MPI_Datatype datatype,
                   MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request));

FENCEPOST_COUNTED(Exscan, (const void *sendbuf, void *recvbuf, FENCEPOST_COUNT count,
                           MPI_Datatype datatype, MPI_Op op, MPI_Comm comm));
FENCEPOST_COUNTED(Iexscan, (const void *sendbuf, void *recvbuf, FENCEPOST_COUNT count,
                            MPI_Datatype datatype, MPI_Op op, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Exscan_init,
                  (const void *sendbuf, void *recvbuf, FENCEPOST_COUNT count, MPI_Datatype datatype,
                   MPI_Op op, MPI_Comm comm, MPI_Info info, MPI_Request *request));

FENCEPOST_COUNTED(Neighbor_allgather,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                   void *recvbuf, FENCEPOST_COUNT recvcount, MPI_Datatype recvtype, MPI_Comm comm));
FENCEPOST_COUNTED(Ineighbor_allgather,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                   void *recvbuf, FENCEPOST_COUNT recvcount, MPI_Datatype recvtype, MPI_Comm comm,
                   MPI_Request *request));
FENCEPOST_COUNTED(Neighbor_allgather_init,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                   void *recvbuf, FENCEPOST_COUNT recvcount, MPI_Datatype recvtype, MPI_Comm comm,
                   MPI_Info info, MPI_Request *request));

FENCEPOST_COUNTED(Neighbor_allgatherv,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                   void *recvbuf, const FENCEPOST_COUNT recvcounts[],
                   const FENCEPOST_COUNT displs[], MPI_Datatype recvtype, MPI_Comm comm));
FENCEPOST_COUNTED(Ineighbor_allgatherv,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                   void *recvbuf, const FENCEPOST_COUNT recvcounts[],
                   const FENCEPOST_COUNT displs[], MPI_Datatype recvtype, MPI_Comm comm,
                   MPI_Request *request));
FENCEPOST_COUNTED(Neighbor_allgatherv_init,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                   void *recvbuf, const FENCEPOST_COUNT recvcounts[],
                   const FENCEPOST_COUNT displs[], MPI_Datatype recvtype, MPI_Comm comm,
                   MPI_Info info, MPI_Request *request));

FENCEPOST_COUNTED(Neighbor_alltoall,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                   void *recvbuf, FENCEPOST_COUNT recvcount, MPI_Datatype recvtype, MPI_Comm comm));
FENCEPOST_COUNTED(Ineighbor_alltoall,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                   void *recvbuf, FENCEPOST_COUNT recvcount, MPI_Datatype recvtype, MPI_Comm comm,
                   MPI_Request *request));
FENCEPOST_COUNTED(Neighbor_alltoall_init,
                  (const void *sendbuf, FENCEPOST_COUNT sendcount, MPI_Datatype sendtype,
                   void *recvbuf, FENCEPOST_COUNT recvcount, MPI_Datatype recvtype, MPI_Comm comm,
                   MPI_Info info, MPI_Request *request));

FENCEPOST_COUNTED(Neighbor_alltoallv,
                  (const void *sendbuf, const FENCEPOST_COUNT sendcounts[],
                   const FENCEPOST_COUNT sdispls[], MPI_Datatype sendtype, void *recvbuf,
                   const FENCEPOST_COUNT recvcounts[], const FENCEPOST_COUNT rdispls[],
                   MPI_Datatype recvtype, MPI_Comm comm));
FENCEPOST_COUNTED(Ineighbor_alltoallv,
                  (const void *sendbuf, const FENCEPOST_COUNT sendcounts[],
                   const FENCEPOST_COUNT sdispls[], MPI_Datatype sendtype, void *recvbuf,
                   const FENCEPOST_COUNT recvcounts[], const FENCEPOST_COUNT rdispls[],
                   MPI_Datatype recvtype, MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Neighbor_alltoallv_init,
                  (const void *sendbuf, const FENCEPOST_COUNT sendcounts[],
                   const FENCEPOST_COUNT sdispls[], MPI_Datatype sendtype, void *recvbuf,
                   const FENCEPOST_COUNT recvcounts[], const FENCEPOST_COUNT rdispls[],
                   MPI_Datatype recvtype, MPI_Comm comm, MPI_Info info, MPI_Request *request));

FENCEPOST_COUNTED(Neighbor_alltoallw,
                  (const void *sendbuf, const FENCEPOST_COUNT sendcounts[],
                   const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf,
                   const FENCEPOST_COUNT recvcounts[], const MPI_Aint rdispls[],
                   const MPI_Datatype recvtypes[], MPI_Comm comm));
FENCEPOST_COUNTED(Ineighbor_alltoallw,
                  (const void *sendbuf, const FENCEPOST_COUNT sendcounts[],
                   const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf,
                   const FENCEPOST_COUNT recvcounts[], const MPI_Aint rdispls[],
                   const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Request *request));
FENCEPOST_COUNTED(Neighbor_alltoallw_init,
                  (const void *sendbuf, const FENCEPOST_COUNT sendcounts[],
                   const MPI_Aint sdispls[], const MPI_Datatype sendtypes[], void *recvbuf,
                   const FENCEPOST_COUNT recvcounts[], const MPI_Aint rdispls[],
                   const MPI_Datatype recvtypes[], MPI_Comm comm, MPI_Info info,
                   MPI_Request *request));

FENCEPOST_COUNTED(Reduce_local, (const void *inbuf, void *inoutbuf, FENCEPOST_COUNT count,
                                 MPI_Datatype datatype, MPI_Op op));
