/* Notified access, as proposed to the MPI Forum: operations that also raise a counter at their
 * target, and the calls on those counters. */
#include "sim/mpi/communicators.h"
#include "sim/mpi/one_sided/operation_args.h"
#include "sim/mpi/one_sided/windows.h"
#include "sim/mpi/requests.h"
#include "sim/rma_protocols/counters.h"

#define MPIX_ALIAS(name)                                                                           \
  extern __typeof__(PMPIX_##name) MPIX_##name __attribute__((weak, alias("PMPIX_" #name)))

/* ---- Counters ---- */

static int
arg_counter(Call *call, MPI_Win handle, int index, Window **window)
{
  PROPAGATE(arg_window(call, handle, window));
  return counter_check(*window, (*window)->comm->rank, index);
}

static int
read_counter(Call *call, MPI_Win handle, int index, gboolean resets, MPI_Count *value)
{
  Window *window;
  PROPAGATE(arg_counter(call, handle, index, &window));
  PROPAGATE(arg_pointer(call, value, "value"));
  *value = counter_read(window, index, resets);
  return MPI_SUCCESS;
}

int
PMPIX_Win_set_num_notify(MPI_Win win, MPI_Info info, int num_notifications)
{
  BEGIN_CALL();
  Window *window;
  const Info *hints;
  TRY(arg_window(call, win, &window));
  TRY(arg_info(call, info, &hints));
  TRY(REQUIRE(num_notifications >= 0 && num_notifications <= COUNTERS_LIMIT, MPI_ERR_ARG,
              "the number of counters is %d, and must be from 0 to %d", num_notifications,
              COUNTERS_LIMIT));
  return call_result(call, window_set_counters(window, num_notifications));
}
MPIX_ALIAS(Win_set_num_notify);

int
PMPIX_Win_get_num_notify(MPI_Win win, int target_rank, int *num_notifications)
{
  BEGIN_LOCAL_CALL();
  Window *window;
  TRY(arg_window(call, win, &window));
  TRY(arg_rank(call, target_rank, window->comm->size, "target rank"));
  TRY(arg_pointer(call, num_notifications, "num_notifications"));
  *num_notifications = counters_at(window, target_rank);
  return MPI_SUCCESS;
}
MPIX_ALIAS(Win_get_num_notify);

int
PMPIX_Win_get_notify_value(MPI_Win win, int notification_idx, MPI_Count *value)
{
  BEGIN_CALL();
  return call_result(call, read_counter(call, win, notification_idx, FALSE, value));
}
MPIX_ALIAS(Win_get_notify_value);

int
PMPIX_Win_reset_notify_value(MPI_Win win, int notification_idx, MPI_Count *value)
{
  BEGIN_CALL();
  return call_result(call, read_counter(call, win, notification_idx, TRUE, value));
}
MPIX_ALIAS(Win_reset_notify_value);

int
PMPIX_Win_notify_threshold(MPI_Win win, int notification_idx, MPI_Count threshold,
                           MPI_Request *request)
{
  BEGIN_CALL();
  Window *window;
  TRY(arg_counter(call, win, notification_idx, &window));
  TRY(arg_pointer(call, request, "request"));
  *request = request_publish(counter_await(window, notification_idx, threshold), NULL);
  return MPI_SUCCESS;
}
MPIX_ALIAS(Win_notify_threshold);

/* ---- Operations ---- */

int
PMPIX_Put_notify(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
                 int target_rank, MPI_Aint target_disp, int target_count,
                 MPI_Datatype target_datatype, int notification_idx, MPI_Win win)
{
  BEGIN_CALL();
  const OperationArgs args = {.kind = RMA_PUT,
                              .origin = {origin_addr, origin_count, origin_datatype},
                              .target = {target_rank, target_disp, target_count, target_datatype},
                              .notifies = TRUE,
                              .counter = notification_idx};
  return operation_start(call, win, &args);
}
MPIX_ALIAS(Put_notify);

int
PMPIX_Get_notify(void *origin_addr, int origin_count, MPI_Datatype origin_datatype, int target_rank,
                 MPI_Aint target_disp, int target_count, MPI_Datatype target_datatype,
                 int notification_idx, MPI_Win win)
{
  BEGIN_CALL();
  const OperationArgs args = {.kind = RMA_GET,
                              .result = {origin_addr, origin_count, origin_datatype},
                              .target = {target_rank, target_disp, target_count, target_datatype},
                              .notifies = TRUE,
                              .counter = notification_idx};
  return operation_start(call, win, &args);
}
MPIX_ALIAS(Get_notify);

int
PMPIX_Accumulate_notify(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
                        int target_rank, MPI_Aint target_disp, int target_count,
                        MPI_Datatype target_datatype, MPI_Op op, int notification_idx, MPI_Win win)
{
  BEGIN_CALL();
  const OperationArgs args = {.kind = RMA_ACCUMULATE,
                              .origin = {origin_addr, origin_count, origin_datatype},
                              .op = op,
                              .target = {target_rank, target_disp, target_count, target_datatype},
                              .notifies = TRUE,
                              .counter = notification_idx};
  return operation_start(call, win, &args);
}
MPIX_ALIAS(Accumulate_notify);

int
PMPIX_Get_accumulate_notify(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
                            void *result_addr, int result_count, MPI_Datatype result_datatype,
                            int target_rank, MPI_Aint target_disp, int target_count,
                            MPI_Datatype target_datatype, MPI_Op op, int notification_idx,
                            MPI_Win win)
{
  BEGIN_CALL();
  const OperationArgs args = {.kind = RMA_GET_ACCUMULATE,
                              .origin = {origin_addr, origin_count, origin_datatype},
                              .result = {result_addr, result_count, result_datatype},
                              .op = op,
                              .target = {target_rank, target_disp, target_count, target_datatype},
                              .notifies = TRUE,
                              .counter = notification_idx};
  return operation_start(call, win, &args);
}
MPIX_ALIAS(Get_accumulate_notify);

int
PMPIX_Rput_notify(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
                  int target_rank, MPI_Aint target_disp, int target_count,
                  MPI_Datatype target_datatype, int notification_idx, MPI_Win win,
                  MPI_Request *request)
{
  BEGIN_CALL();
  const OperationArgs args = {.kind = RMA_PUT,
                              .origin = {origin_addr, origin_count, origin_datatype},
                              .target = {target_rank, target_disp, target_count, target_datatype},
                              .has_request = TRUE,
                              .request = request,
                              .notifies = TRUE,
                              .counter = notification_idx};
  return operation_start(call, win, &args);
}
MPIX_ALIAS(Rput_notify);

int
PMPIX_Rget_notify(void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
                  int target_rank, MPI_Aint target_disp, int target_count,
                  MPI_Datatype target_datatype, int notification_idx, MPI_Win win,
                  MPI_Request *request)
{
  BEGIN_CALL();
  const OperationArgs args = {.kind = RMA_GET,
                              .result = {origin_addr, origin_count, origin_datatype},
                              .target = {target_rank, target_disp, target_count, target_datatype},
                              .has_request = TRUE,
                              .request = request,
                              .notifies = TRUE,
                              .counter = notification_idx};
  return operation_start(call, win, &args);
}
MPIX_ALIAS(Rget_notify);

int
PMPIX_Raccumulate_notify(const void *origin_addr, int origin_count, MPI_Datatype origin_datatype,
                         int target_rank, MPI_Aint target_disp, int target_count,
                         MPI_Datatype target_datatype, MPI_Op op, int notification_idx, MPI_Win win,
                         MPI_Request *request)
{
  BEGIN_CALL();
  const OperationArgs args = {.kind = RMA_ACCUMULATE,
                              .origin = {origin_addr, origin_count, origin_datatype},
                              .op = op,
                              .target = {target_rank, target_disp, target_count, target_datatype},
                              .has_request = TRUE,
                              .request = request,
                              .notifies = TRUE,
                              .counter = notification_idx};
  return operation_start(call, win, &args);
}
MPIX_ALIAS(Raccumulate_notify);

int
PMPIX_Rget_accumulate_notify(const void *origin_addr, int origin_count,
                             MPI_Datatype origin_datatype, void *result_addr, int result_count,
                             MPI_Datatype result_datatype, int target_rank, MPI_Aint target_disp,
                             int target_count, MPI_Datatype target_datatype, MPI_Op op,
                             int notification_idx, MPI_Win win, MPI_Request *request)
{
  BEGIN_CALL();
  const OperationArgs args = {.kind = RMA_GET_ACCUMULATE,
                              .origin = {origin_addr, origin_count, origin_datatype},
                              .result = {result_addr, result_count, result_datatype},
                              .op = op,
                              .target = {target_rank, target_disp, target_count, target_datatype},
                              .has_request = TRUE,
                              .request = request,
                              .notifies = TRUE,
                              .counter = notification_idx};
  return operation_start(call, win, &args);
}
MPIX_ALIAS(Rget_accumulate_notify);
