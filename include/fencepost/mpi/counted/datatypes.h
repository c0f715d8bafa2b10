/* Part of mpi.h, included twice: the datatype calls that have a large-count form. */

FENCEPOST_COUNTED(Type_contiguous,
                  (FENCEPOST_COUNT count, MPI_Datatype oldtype, MPI_Datatype *newtype));
FENCEPOST_COUNTED(Type_vector,
                  (FENCEPOST_COUNT count, FENCEPOST_COUNT length, FENCEPOST_COUNT stride,
                   MPI_Datatype oldtype, MPI_Datatype *newtype));
FENCEPOST_COUNTED(Type_create_hvector,
                  (FENCEPOST_COUNT count, FENCEPOST_COUNT length, MPI_Aint stride,
                   MPI_Datatype oldtype, MPI_Datatype *newtype));
FENCEPOST_COUNTED(Type_indexed, (FENCEPOST_COUNT count, const FENCEPOST_COUNT lengths[],
                                 const FENCEPOST_COUNT displacements[], MPI_Datatype oldtype,
                                 MPI_Datatype *newtype));
FENCEPOST_COUNTED(Type_create_indexed_block, (FENCEPOST_COUNT count, FENCEPOST_COUNT length,
                                              const FENCEPOST_COUNT displacements[],
                                              MPI_Datatype oldtype, MPI_Datatype *newtype));
FENCEPOST_COUNTED(Type_create_hindexed,
                  (FENCEPOST_COUNT count, const FENCEPOST_COUNT lengths[],
                   const MPI_Aint displacements[], MPI_Datatype oldtype, MPI_Datatype *newtype));
FENCEPOST_COUNTED(Type_create_hindexed_block,
                  (FENCEPOST_COUNT count, FENCEPOST_COUNT length, const MPI_Aint displacements[],
                   MPI_Datatype oldtype, MPI_Datatype *newtype));
FENCEPOST_COUNTED(Type_create_struct, (FENCEPOST_COUNT count, const FENCEPOST_COUNT lengths[],
                                       const MPI_Aint displacements[], const MPI_Datatype types[],
                                       MPI_Datatype *newtype));
FENCEPOST_COUNTED(Type_create_resized,
                  (MPI_Datatype oldtype, MPI_Aint lb, MPI_Aint extent, MPI_Datatype *newtype));
FENCEPOST_COUNTED(Type_create_subarray,
                  (int ndims, const FENCEPOST_COUNT sizes[], const FENCEPOST_COUNT subsizes[],
                   const FENCEPOST_COUNT starts[], int order, MPI_Datatype oldtype,
                   MPI_Datatype *newtype));
FENCEPOST_COUNTED(Type_create_darray,
                  (int size, int rank, int ndims, const FENCEPOST_COUNT gsizes[],
                   const int distribs[], const int dargs[], const int psizes[], int order,
                   MPI_Datatype oldtype, MPI_Datatype *newtype));
FENCEPOST_COUNTED(Type_size, (MPI_Datatype datatype, FENCEPOST_COUNT *size));
FENCEPOST_COUNTED(Type_get_extent, (MPI_Datatype datatype, MPI_Aint *lb, MPI_Aint *extent));
FENCEPOST_COUNTED(Type_get_true_extent, (MPI_Datatype datatype, MPI_Aint *lb, MPI_Aint *extent));
FENCEPOST_COUNTED(Pack,
                  (const void *inbuf, FENCEPOST_COUNT count, MPI_Datatype datatype, void *outbuf,
                   FENCEPOST_COUNT outsize, FENCEPOST_COUNT *position, MPI_Comm comm));
FENCEPOST_COUNTED(Unpack,
                  (const void *inbuf, FENCEPOST_COUNT insize, FENCEPOST_COUNT *position,
                   void *outbuf, FENCEPOST_COUNT count, MPI_Datatype datatype, MPI_Comm comm));
FENCEPOST_COUNTED(Pack_size, (FENCEPOST_COUNT count, MPI_Datatype datatype, MPI_Comm comm,
                              FENCEPOST_COUNT *size));
FENCEPOST_COUNTED(Pack_external,
                  (const char datarep[], const void *inbuf, FENCEPOST_COUNT count,
                   MPI_Datatype datatype, void *outbuf, MPI_Aint outsize, MPI_Aint *position));
FENCEPOST_COUNTED(Unpack_external,
                  (const char datarep[], const void *inbuf, MPI_Aint insize, MPI_Aint *position,
                   void *outbuf, FENCEPOST_COUNT count, MPI_Datatype datatype));
FENCEPOST_COUNTED(Pack_external_size, (const char datarep[], FENCEPOST_COUNT count,
                                       MPI_Datatype datatype, MPI_Aint *size));
