/* Making and freeing windows, and their memory. */
#include "sim/mpi/one_sided/windows.h"

#include "sim/mpi/communicators.h"
#include "sim/rma_protocols/epoch.h"

int
arg_window(Call *call, MPI_Win handle, Window **window)
{
  *window = handle_find(call->process, HANDLE_WINDOW, handle);
  if (*window == NULL)
    return arg_bad_handle(call, MPI_ERR_WIN, "window",
                          handle == MPI_WIN_NULL ? "MPI_WIN_NULL" : NULL);
  call_report_to(call, (*window)->errhandler, handle);
  return MPI_SUCCESS;
}

static int
arg_dynamic_window(Call *call, MPI_Win handle, Window **window)
{
  PROPAGATE(arg_window(call, handle, window));
  return REQUIRE((*window)->flavor == MPI_WIN_FLAVOR_DYNAMIC, MPI_ERR_RMA_FLAVOR,
                 "the window was not made by MPI_Win_create_dynamic");
}

static int
arg_size(Call *call, MPI_Aint size)
{
  return REQUIRE(size >= 0, MPI_ERR_SIZE, "the size is %" G_GINT64_FORMAT, (gint64) size);
}

static int
arg_memory(Call *call, const void *base, MPI_Aint size)
{
  PROPAGATE(arg_size(call, size));
  return REQUIRE(base != NULL || size == 0 || call->process->no_data, MPI_ERR_BASE,
                 "the base is NULL, but the size is %" G_GINT64_FORMAT, (gint64) size);
}

int
window_create_handle(Call *call, WindowSpec spec, MPI_Info info, MPI_Comm comm, void *base,
                     MPI_Win *handle)
{
  const gboolean allocates =
      spec.flavor == MPI_WIN_FLAVOR_ALLOCATE || spec.flavor == MPI_WIN_FLAVOR_SHARED;
  Comm *parent;
  PROPAGATE(arg_intracomm(call, comm, &parent));
  PROPAGATE(arg_info(call, info, &spec.info));
  PROPAGATE(arg_pointer(call, handle, "win"));
  PROPAGATE(allocates ? arg_size(call, spec.size) : arg_memory(call, spec.base, spec.size));
  PROPAGATE(allocates ? arg_pointer(call, base, "baseptr") : MPI_SUCCESS);
  PROPAGATE(REQUIRE(spec.unit > 0 && spec.unit <= G_MAXINT, MPI_ERR_DISP,
                    "the displacement unit is %" G_GINT64_FORMAT ", and must be from 1 to %d",
                    (gint64) spec.unit, G_MAXINT));

  Window *window;
  *handle = MPI_WIN_NULL;
  PROPAGATE(window_create(parent, &spec, &window));
  *handle = handle_new(call->process, HANDLE_WINDOW, window, NULL);
  if (allocates)
    *(void **) base = window->base;
  return MPI_SUCCESS;
}

int
PMPI_Win_create_dynamic(MPI_Info info, MPI_Comm comm, MPI_Win *win)
{
  BEGIN_CALL();
  const WindowSpec spec = {.flavor = MPI_WIN_FLAVOR_DYNAMIC, .base = MPI_BOTTOM, .unit = 1};
  return call_result(call, window_create_handle(call, spec, info, comm, NULL, win));
}
MPI_ALIAS(Win_create_dynamic);

int
PMPI_Win_attach(MPI_Win win, void *base, MPI_Aint size)
{
  BEGIN_CALL();
  Window *window;
  TRY(arg_dynamic_window(call, win, &window));
  TRY(arg_memory(call, base, size));
  return call_result(call, window_attach(window, base, size));
}
MPI_ALIAS(Win_attach);

int
PMPI_Win_detach(MPI_Win win, const void *base)
{
  BEGIN_CALL();
  Window *window;
  TRY(arg_dynamic_window(call, win, &window));
  return call_result(call, window_detach(window, base));
}
MPI_ALIAS(Win_detach);

int
PMPI_Win_free(MPI_Win *win)
{
  BEGIN_CALL();
  Window *window;
  TRY(arg_pointer(call, win, "win"));
  TRY(arg_window(call, *win, &window));
  TRY(epoch_admit_free(window));
  TRY(attributes_delete_all(call->process, &window->attributes, *win));
  window_free(window);
  handle_remove(call->process, *win);
  *win = MPI_WIN_NULL;
  return MPI_SUCCESS;
}
MPI_ALIAS(Win_free);
