/* Part of mpi.h, included twice: the one-sided calls that have a large-count form. */

FENCEPOST_COUNTED(Win_create, (void *base, MPI_Aint size, FENCEPOST_COUNT disp_unit, MPI_Info info,
                               MPI_Comm comm, MPI_Win *win));
FENCEPOST_COUNTED(Win_allocate, (MPI_Aint size, FENCEPOST_COUNT disp_unit, MPI_Info info,
                                 MPI_Comm comm, void *baseptr, MPI_Win *win));
FENCEPOST_COUNTED(Win_allocate_shared, (MPI_Aint size, FENCEPOST_COUNT disp_unit, MPI_Info info,
                                        MPI_Comm comm, void *baseptr, MPI_Win *win));
FENCEPOST_COUNTED(Win_shared_query, (MPI_Win win, int rank, MPI_Aint *size,
                                     FENCEPOST_COUNT *disp_unit, void *baseptr));
FENCEPOST_COUNTED(Put, (const void *origin_addr, FENCEPOST_COUNT origin_count,
                        MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp,
                        FENCEPOST_COUNT target_count, MPI_Datatype target_datatype, MPI_Win win));
FENCEPOST_COUNTED(Get, (void *origin_addr, FENCEPOST_COUNT origin_count,
                        MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp,
                        FENCEPOST_COUNT target_count, MPI_Datatype target_datatype, MPI_Win win));
FENCEPOST_COUNTED(Accumulate, (const void *origin_addr, FENCEPOST_COUNT origin_count,
                               MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp,
                               FENCEPOST_COUNT target_count, MPI_Datatype target_datatype,
                               MPI_Op op, MPI_Win win));
FENCEPOST_COUNTED(Get_accumulate,
                  (const void *origin_addr, FENCEPOST_COUNT origin_count,
                   MPI_Datatype origin_datatype, void *result_addr, FENCEPOST_COUNT result_count,
                   MPI_Datatype result_datatype, int target_rank, MPI_Aint target_disp,
                   FENCEPOST_COUNT target_count, MPI_Datatype target_datatype, MPI_Op op,
                   MPI_Win win));
FENCEPOST_COUNTED(Rput, (const void *origin_addr, FENCEPOST_COUNT origin_count,
                         MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp,
                         FENCEPOST_COUNT target_count, MPI_Datatype target_datatype, MPI_Win win,
                         MPI_Request *request));
FENCEPOST_COUNTED(Rget,
                  (void *origin_addr, FENCEPOST_COUNT origin_count, MPI_Datatype origin_datatype,
                   int target_rank, MPI_Aint target_disp, FENCEPOST_COUNT target_count,
                   MPI_Datatype target_datatype, MPI_Win win, MPI_Request *request));
FENCEPOST_COUNTED(Raccumulate, (const void *origin_addr, FENCEPOST_COUNT origin_count,
                                MPI_Datatype origin_datatype, int target_rank, MPI_Aint target_disp,
                                FENCEPOST_COUNT target_count, MPI_Datatype target_datatype,
                                MPI_Op op, MPI_Win win, MPI_Request *request));
FENCEPOST_COUNTED(Rget_accumulate,
                  (const void *origin_addr, FENCEPOST_COUNT origin_count,
                   MPI_Datatype origin_datatype, void *result_addr, FENCEPOST_COUNT result_count,
                   MPI_Datatype result_datatype, int target_rank, MPI_Aint target_disp,
                   FENCEPOST_COUNT target_count, MPI_Datatype target_datatype, MPI_Op op,
                   MPI_Win win, MPI_Request *request));
