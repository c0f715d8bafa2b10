/* The calls that give or tell a displacement unit. */
#include "sim/mpi/communicators.h"
#include "sim/mpi/counted.h"
#include "sim/mpi/one_sided/windows.h"

int
COUNTED(Win_create)(void *base, MPI_Aint size, Count disp_unit, MPI_Info info, MPI_Comm comm,
                    MPI_Win *win)
{
  BEGIN_CALL();
  const WindowSpec spec = {
      .flavor = MPI_WIN_FLAVOR_CREATE, .base = base, .size = size, .unit = disp_unit};
  return call_result(call, window_create_handle(call, spec, info, comm, NULL, win));
}
COUNTED_ALIAS(Win_create);

int
COUNTED(Win_allocate)(MPI_Aint size, Count disp_unit, MPI_Info info, MPI_Comm comm, void *baseptr,
                      MPI_Win *win)
{
  BEGIN_CALL();
  const WindowSpec spec = {.flavor = MPI_WIN_FLAVOR_ALLOCATE, .size = size, .unit = disp_unit};
  return call_result(call, window_create_handle(call, spec, info, comm, baseptr, win));
}
COUNTED_ALIAS(Win_allocate);

int
COUNTED(Win_allocate_shared)(MPI_Aint size, Count disp_unit, MPI_Info info, MPI_Comm comm,
                             void *baseptr, MPI_Win *win)
{
  BEGIN_CALL();
  const WindowSpec spec = {.flavor = MPI_WIN_FLAVOR_SHARED, .size = size, .unit = disp_unit};
  return call_result(call, window_create_handle(call, spec, info, comm, baseptr, win));
}
COUNTED_ALIAS(Win_allocate_shared);

int
COUNTED(Win_shared_query)(MPI_Win win, int rank, MPI_Aint *size, Count *disp_unit, void *baseptr)
{
  BEGIN_LOCAL_CALL();
  Window *window;
  TRY(arg_window(call, win, &window));
  /* MPI 4.1 opened this call to the other flavours, and programs have come to rely on that. */
  TRY(REQUIRE(window->flavor != MPI_WIN_FLAVOR_DYNAMIC, MPI_ERR_RMA_FLAVOR,
              "the window is a dynamic one"));
  TRY(rank == MPI_PROC_NULL ? MPI_SUCCESS : arg_rank(call, rank, window->comm->size, "rank"));
  TRY(arg_pointer(call, size, "size"));
  TRY(arg_pointer(call, disp_unit, "disp_unit"));
  TRY(arg_pointer(call, baseptr, "baseptr"));
  const WindowPart part = window_shared_part(window, rank);
  *size = part.size;
  *disp_unit = part.unit;
  *(void **) baseptr = part.base;
  return MPI_SUCCESS;
}
COUNTED_ALIAS(Win_shared_query);
