/* Put, get and the accumulates. */
#include "sim/mpi/counted.h"
#include "sim/mpi/one_sided/operation_args.h"

int
COUNTED(Put)(const void *origin_addr, Count origin_count, MPI_Datatype origin_datatype,
             int target_rank, MPI_Aint target_disp, Count target_count,
             MPI_Datatype target_datatype, MPI_Win win)
{
  BEGIN_CALL();
  const OperationArgs args = {.kind = RMA_PUT,
                              .origin = {origin_addr, origin_count, origin_datatype},
                              .target = {target_rank, target_disp, target_count, target_datatype}};
  return operation_start(call, win, &args);
}
COUNTED_ALIAS(Put);

int
COUNTED(Get)(void *origin_addr, Count origin_count, MPI_Datatype origin_datatype, int target_rank,
             MPI_Aint target_disp, Count target_count, MPI_Datatype target_datatype, MPI_Win win)
{
  BEGIN_CALL();
  const OperationArgs args = {.kind = RMA_GET,
                              .result = {origin_addr, origin_count, origin_datatype},
                              .target = {target_rank, target_disp, target_count, target_datatype}};
  return operation_start(call, win, &args);
}
COUNTED_ALIAS(Get);

int
COUNTED(Accumulate)(const void *origin_addr, Count origin_count, MPI_Datatype origin_datatype,
                    int target_rank, MPI_Aint target_disp, Count target_count,
                    MPI_Datatype target_datatype, MPI_Op op, MPI_Win win)
{
  BEGIN_CALL();
  const OperationArgs args = {.kind = RMA_ACCUMULATE,
                              .origin = {origin_addr, origin_count, origin_datatype},
                              .op = op,
                              .target = {target_rank, target_disp, target_count, target_datatype}};
  return operation_start(call, win, &args);
}
COUNTED_ALIAS(Accumulate);

int
COUNTED(Get_accumulate)(const void *origin_addr, Count origin_count, MPI_Datatype origin_datatype,
                        void *result_addr, Count result_count, MPI_Datatype result_datatype,
                        int target_rank, MPI_Aint target_disp, Count target_count,
                        MPI_Datatype target_datatype, MPI_Op op, MPI_Win win)
{
  BEGIN_CALL();
  const OperationArgs args = {.kind = RMA_GET_ACCUMULATE,
                              .origin = {origin_addr, origin_count, origin_datatype},
                              .result = {result_addr, result_count, result_datatype},
                              .op = op,
                              .target = {target_rank, target_disp, target_count, target_datatype}};
  return operation_start(call, win, &args);
}
COUNTED_ALIAS(Get_accumulate);

int
COUNTED(Rput)(const void *origin_addr, Count origin_count, MPI_Datatype origin_datatype,
              int target_rank, MPI_Aint target_disp, Count target_count,
              MPI_Datatype target_datatype, MPI_Win win, MPI_Request *request)
{
  BEGIN_CALL();
  const OperationArgs args = {.kind = RMA_PUT,
                              .origin = {origin_addr, origin_count, origin_datatype},
                              .target = {target_rank, target_disp, target_count, target_datatype},
                              .has_request = TRUE,
                              .request = request};
  return operation_start(call, win, &args);
}
COUNTED_ALIAS(Rput);

int
COUNTED(Rget)(void *origin_addr, Count origin_count, MPI_Datatype origin_datatype, int target_rank,
              MPI_Aint target_disp, Count target_count, MPI_Datatype target_datatype, MPI_Win win,
              MPI_Request *request)
{
  BEGIN_CALL();
  const OperationArgs args = {.kind = RMA_GET,
                              .result = {origin_addr, origin_count, origin_datatype},
                              .target = {target_rank, target_disp, target_count, target_datatype},
                              .has_request = TRUE,
                              .request = request};
  return operation_start(call, win, &args);
}
COUNTED_ALIAS(Rget);

int
COUNTED(Raccumulate)(const void *origin_addr, Count origin_count, MPI_Datatype origin_datatype,
                     int target_rank, MPI_Aint target_disp, Count target_count,
                     MPI_Datatype target_datatype, MPI_Op op, MPI_Win win, MPI_Request *request)
{
  BEGIN_CALL();
  const OperationArgs args = {.kind = RMA_ACCUMULATE,
                              .origin = {origin_addr, origin_count, origin_datatype},
                              .op = op,
                              .target = {target_rank, target_disp, target_count, target_datatype},
                              .has_request = TRUE,
                              .request = request};
  return operation_start(call, win, &args);
}
COUNTED_ALIAS(Raccumulate);

int
COUNTED(Rget_accumulate)(const void *origin_addr, Count origin_count, MPI_Datatype origin_datatype,
                         void *result_addr, Count result_count, MPI_Datatype result_datatype,
                         int target_rank, MPI_Aint target_disp, Count target_count,
                         MPI_Datatype target_datatype, MPI_Op op, MPI_Win win, MPI_Request *request)
{
  BEGIN_CALL();
  const OperationArgs args = {.kind = RMA_GET_ACCUMULATE,
                              .origin = {origin_addr, origin_count, origin_datatype},
                              .result = {result_addr, result_count, result_datatype},
                              .op = op,
                              .target = {target_rank, target_disp, target_count, target_datatype},
                              .has_request = TRUE,
                              .request = request};
  return operation_start(call, win, &args);
}
COUNTED_ALIAS(Rget_accumulate);

#if !LARGE_COUNTS
int
PMPI_Fetch_and_op(const void *origin_addr, void *result_addr, MPI_Datatype datatype,
                  int target_rank, MPI_Aint target_disp, MPI_Op op, MPI_Win win)
{
  BEGIN_CALL();
  const OperationArgs args = {.kind = RMA_GET_ACCUMULATE,
                              .origin = {origin_addr, 1, datatype},
                              .result = {result_addr, 1, datatype},
                              .op = op,
                              .is_single = TRUE,
                              .target = {target_rank, target_disp, 1, datatype}};
  return operation_start(call, win, &args);
}
MPI_ALIAS(Fetch_and_op);

int
PMPI_Compare_and_swap(const void *origin_addr, const void *compare_addr, void *result_addr,
                      MPI_Datatype datatype, int target_rank, MPI_Aint target_disp, MPI_Win win)
{
  BEGIN_CALL();
  const OperationArgs args = {.kind = RMA_COMPARE_AND_SWAP,
                              .origin = {origin_addr, 1, datatype},
                              .result = {result_addr, 1, datatype},
                              .compare = compare_addr,
                              .is_single = TRUE,
                              .target = {target_rank, target_disp, 1, datatype}};
  return operation_start(call, win, &args);
}
MPI_ALIAS(Compare_and_swap);
#endif
