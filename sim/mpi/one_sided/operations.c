/* Put, get and the accumulates. */
#include "sim/mpi/one_sided/windows.h"
#include "sim/mpi/requests.h"
#include "sim/rma_protocols/access.h"

typedef struct {
  const void *address;
  int count;
  MPI_Datatype type;
} BufferArgs;

/* The arguments of any of these calls. A get's origin buffer is its `result`. */
typedef struct {
  RmaKind kind;
  BufferArgs origin, result;
  const void *compare;
  MPI_Op op;
  struct {
    int rank;
    MPI_Aint displacement;
    int count;
    MPI_Datatype type;
  } target;
  gboolean is_single; /* one element of a predefined type */
  gboolean has_request;
  MPI_Request *request;
} Args;

static int
resolve_buffer(Call *call, const Args *args, BufferArgs given, TypedBuffer *buffer)
{
  if (given.address != NULL || !(call->process->no_data || args->target.rank == MPI_PROC_NULL))
    return arg_buffer(call, given.address, given.count, given.type, buffer);
  *buffer = (TypedBuffer){.count = given.count};
  return arg_typed_count(call, given.count, given.type, &buffer->type);
}

static int
resolve_op(Call *call, const Args *args, RmaCall *rma)
{
  const Datatype *type = rma->target_type;
  PROPAGATE(REQUIRE(!args->is_single || type->predefined, MPI_ERR_TYPE,
                    "the datatype must be a predefined one, not %s", datatype_name(type)));
  switch (args->kind) {
  case RMA_ACCUMULATE:
    return arg_op(call, args->op, type, OP_FOR_ACCUMULATE, &rma->op);
  case RMA_GET_ACCUMULATE:
    return arg_op(call, args->op, type, OP_FOR_FETCH, &rma->op);
  case RMA_COMPARE_AND_SWAP:
    return REQUIRE(op_can_compare_and_swap(type), MPI_ERR_TYPE,
                   "the datatype must be an integer, logical or byte type, not %s",
                   datatype_name(type));
  default:
    return MPI_SUCCESS;
  }
}

static int
resolve(Call *call, const Args *args, RmaCall *rma)
{
  *rma = (RmaCall){.kind = args->kind,
                   .rank = args->target.rank,
                   .displacement = args->target.displacement,
                   .target_count = args->target.count};
  PROPAGATE(arg_typed_count(call, args->target.count, args->target.type, &rma->target_type));
  PROPAGATE(resolve_op(call, args, rma));
  /* With MPI_NO_OP the origin arguments are ignored, whatever they are. */
  if (args->kind != RMA_GET && args->op != MPI_NO_OP)
    PROPAGATE(resolve_buffer(call, args, args->origin, &rma->origin));
  if (args->kind != RMA_PUT && args->kind != RMA_ACCUMULATE)
    PROPAGATE(resolve_buffer(call, args, args->result, &rma->result));
  if (args->kind == RMA_COMPARE_AND_SWAP)
    PROPAGATE(resolve_buffer(call, args, (BufferArgs){args->compare, 1, args->target.type},
                             &rma->compare));
  return args->has_request ? arg_pointer(call, args->request, "request") : MPI_SUCCESS;
}

static int
start(Call *call, MPI_Win handle, const Args *args)
{
  Window *window;
  RmaCall rma;
  Request *request = NULL;
  PROPAGATE(arg_window(call, handle, &window));
  PROPAGATE(resolve(call, args, &rma));
  PROPAGATE(window_access(window, &rma, args->has_request ? &request : NULL));
  if (args->has_request)
    *args->request = request_publish(request, NULL);
  return MPI_SUCCESS;
}

int
PMPI_Put(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank,
         MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Win win)
{
  BEGIN_CALL();
  const Args args = {.kind = RMA_PUT,
                     .origin = {origin_addr, origin_count, origin_datatype},
                     .target = {target_rank, target_disp, target_count, target_datatype}};
  return call_result(call, start(call, win, &args));
}
MPI_ALIAS(Put);

int
PMPI_Get(void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank,
         MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Win win)
{
  BEGIN_CALL();
  const Args args = {.kind = RMA_GET,
                     .result = {origin_addr, origin_count, origin_datatype},
                     .target = {target_rank, target_disp, target_count, target_datatype}};
  return call_result(call, start(call, win, &args));
}
MPI_ALIAS(Get);

int
PMPI_Accumulate(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
                int target_rank, MPI_Aint target_disp, int target_count,
                MPI_Datatype target_datatype, MPI_Op op, MPI_Win win)
{
  BEGIN_CALL();
  const Args args = {.kind = RMA_ACCUMULATE,
                     .origin = {origin_addr, origin_count, origin_datatype},
                     .op = op,
                     .target = {target_rank, target_disp, target_count, target_datatype}};
  return call_result(call, start(call, win, &args));
}
MPI_ALIAS(Accumulate);

int
PMPI_Get_accumulate(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
                    void *result_addr, int result_count, MPI_Datatype result_datatype,
                    int target_rank, MPI_Aint target_disp, int target_count,
                    MPI_Datatype target_datatype, MPI_Op op, MPI_Win win)
{
  BEGIN_CALL();
  const Args args = {.kind = RMA_GET_ACCUMULATE,
                     .origin = {origin_addr, origin_count, origin_datatype},
                     .result = {result_addr, result_count, result_datatype},
                     .op = op,
                     .target = {target_rank, target_disp, target_count, target_datatype}};
  return call_result(call, start(call, win, &args));
}
MPI_ALIAS(Get_accumulate);

int
PMPI_Fetch_and_op(const void *origin_addr, void *result_addr, MPI_Datatype datatype,
                  int target_rank, MPI_Aint target_disp, MPI_Op op, MPI_Win win)
{
  BEGIN_CALL();
  const Args args = {.kind = RMA_GET_ACCUMULATE,
                     .origin = {origin_addr, 1, datatype},
                     .result = {result_addr, 1, datatype},
                     .op = op,
                     .is_single = TRUE,
                     .target = {target_rank, target_disp, 1, datatype}};
  return call_result(call, start(call, win, &args));
}
MPI_ALIAS(Fetch_and_op);

int
PMPI_Compare_and_swap(const void *origin_addr, const void *compare_addr, void *result_addr,
                      MPI_Datatype datatype, int target_rank, MPI_Aint target_disp, MPI_Win win)
{
  BEGIN_CALL();
  const Args args = {.kind = RMA_COMPARE_AND_SWAP,
                     .origin = {origin_addr, 1, datatype},
                     .result = {result_addr, 1, datatype},
                     .compare = compare_addr,
                     .is_single = TRUE,
                     .target = {target_rank, target_disp, 1, datatype}};
  return call_result(call, start(call, win, &args));
}
MPI_ALIAS(Compare_and_swap);

int
PMPI_Rput(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank,
          MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Win win,
          MPI_Request *request)
{
  BEGIN_CALL();
  const Args args = {.kind = RMA_PUT,
                     .origin = {origin_addr, origin_count, origin_datatype},
                     .target = {target_rank, target_disp, target_count, target_datatype},
                     .has_request = TRUE,
                     .request = request};
  return call_result(call, start(call, win, &args));
}
MPI_ALIAS(Rput);

int
PMPI_Rget(void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank,
          MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype, MPI_Win win,
          MPI_Request *request)
{
  BEGIN_CALL();
  const Args args = {.kind = RMA_GET,
                     .result = {origin_addr, origin_count, origin_datatype},
                     .target = {target_rank, target_disp, target_count, target_datatype},
                     .has_request = TRUE,
                     .request = request};
  return call_result(call, start(call, win, &args));
}
MPI_ALIAS(Rget);

int
PMPI_Raccumulate(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
                 int target_rank, MPI_Aint target_disp, int target_count,
                 MPI_Datatype target_datatype, MPI_Op op, MPI_Win win, MPI_Request *request)
{
  BEGIN_CALL();
  const Args args = {.kind = RMA_ACCUMULATE,
                     .origin = {origin_addr, origin_count, origin_datatype},
                     .op = op,
                     .target = {target_rank, target_disp, target_count, target_datatype},
                     .has_request = TRUE,
                     .request = request};
  return call_result(call, start(call, win, &args));
}
MPI_ALIAS(Raccumulate);

int
PMPI_Rget_accumulate(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
                     void *result_addr, int result_count, MPI_Datatype result_datatype,
                     int target_rank, MPI_Aint target_disp, int target_count,
                     MPI_Datatype target_datatype, MPI_Op op, MPI_Win win, MPI_Request *request)
{
  BEGIN_CALL();
  const Args args = {.kind = RMA_GET_ACCUMULATE,
                     .origin = {origin_addr, origin_count, origin_datatype},
                     .result = {result_addr, result_count, result_datatype},
                     .op = op,
                     .target = {target_rank, target_disp, target_count, target_datatype},
                     .has_request = TRUE,
                     .request = request};
  return call_result(call, start(call, win, &args));
}
MPI_ALIAS(Rget_accumulate);
