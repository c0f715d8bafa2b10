/* What a window carries: its group, info, name, attributes and error handler. */
#include "sim/mpi/caching.h"
#include "sim/mpi/communicators.h"
#include "sim/mpi/one_sided/windows.h"
#include "sim/rma_protocols/counters.h"

int
PMPI_Win_get_group(MPI_Win win, MPI_Group *group)
{
  BEGIN_LOCAL_CALL();
  Window *window;
  TRY(arg_window(call, win, &window));
  TRY(arg_pointer(call, group, "group"));
  *group = group_handle_new(call, group_ref(window->comm->group));
  return MPI_SUCCESS;
}
MPI_ALIAS(Win_get_group);

int
PMPI_Win_set_info(MPI_Win win, MPI_Info info)
{
  BEGIN_CALL();
  Window *window;
  const Info *hints;
  TRY(arg_window(call, win, &window));
  TRY(arg_info(call, info, &hints));
  window_set_info(window, hints);
  return MPI_SUCCESS;
}
MPI_ALIAS(Win_set_info);

int
PMPI_Win_get_info(MPI_Win win, MPI_Info *info_used)
{
  BEGIN_LOCAL_CALL();
  Window *window;
  TRY(arg_window(call, win, &window));
  TRY(arg_pointer(call, info_used, "info_used"));
  *info_used = info_handle_new(call, window_get_info(window));
  return MPI_SUCCESS;
}
MPI_ALIAS(Win_get_info);

int
PMPI_Win_set_name(MPI_Win win, const char *win_name)
{
  BEGIN_LOCAL_CALL();
  Window *window;
  TRY(arg_window(call, win, &window));
  TRY(arg_pointer(call, win_name, "win_name"));
  window_set_name(window, object_name_new(win_name));
  return MPI_SUCCESS;
}
MPI_ALIAS(Win_set_name);

int
PMPI_Win_get_name(MPI_Win win, char *win_name, int *resultlen)
{
  BEGIN_LOCAL_CALL();
  Window *window = NULL;
  TRY(win == MPI_WIN_NULL ? MPI_SUCCESS : arg_window(call, win, &window));
  TRY(arg_pointer(call, win_name, "win_name"));
  TRY(arg_pointer(call, resultlen, "resultlen"));
  const char *name = window != NULL ? window->name : "MPI_WIN_NULL";
  *resultlen = string_out(win_name, MPI_MAX_OBJECT_NAME, name != NULL ? name : "");
  return MPI_SUCCESS;
}
MPI_ALIAS(Win_get_name);

/* ---- Attributes ---- */

static AttributeOwner
owner_of(Window *window, MPI_Win handle)
{
  return (AttributeOwner){OBJECT_WINDOW, handle, &window->attributes};
}

static gboolean
get_predefined(Window *window, int keyval, void **value)
{
  static const int most_counters = COUNTERS_LIMIT;
  static const MPI_Count highest_value = G_MAXINT64;

  switch (keyval) {
  case MPIX_WIN_NOTIFICATION_NUM_SB:
  case MPIX_WIN_NOTIFICATION_NUM_UB:
    *value = (void *) &most_counters;
    return TRUE;
  case MPIX_WIN_NOTIFICATION_VALUE_UB:
    *value = (void *) &highest_value;
    return TRUE;
  case MPI_WIN_BASE:
    *value = window->base;
    return TRUE;
  case MPI_WIN_SIZE:
    *value = &window->size;
    return TRUE;
  case MPI_WIN_DISP_UNIT:
    *value = &window->unit;
    return TRUE;
  case MPI_WIN_CREATE_FLAVOR:
    *value = &window->flavor;
    return TRUE;
  case MPI_WIN_MODEL:
    *value = &window->model;
    return TRUE;
  default:
    return FALSE;
  }
}

int
PMPI_Win_create_keyval(MPI_Win_copy_attr_function *win_copy_attr_fn,
                       MPI_Win_delete_attr_function *win_delete_attr_fn, int *win_keyval,
                       void *extra_state)
{
  BEGIN_LOCAL_CALL();
  return call_result(
      call, caching_create_keyval(call, OBJECT_WINDOW, ANY_FUNCTION(win_copy_attr_fn),
                                  ANY_FUNCTION(win_delete_attr_fn), win_keyval, extra_state));
}
MPI_ALIAS(Win_create_keyval);

int
PMPI_Win_free_keyval(int *win_keyval)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, caching_free_keyval(call, OBJECT_WINDOW, win_keyval));
}
MPI_ALIAS(Win_free_keyval);

int
PMPI_Win_set_attr(MPI_Win win, int win_keyval, void *attribute_val)
{
  BEGIN_LOCAL_CALL();
  Window *window;
  TRY(arg_window(call, win, &window));
  return call_result(call, caching_set(call, owner_of(window, win), win_keyval, attribute_val));
}
MPI_ALIAS(Win_set_attr);

int
PMPI_Win_get_attr(MPI_Win win, int win_keyval, void *attribute_val, int *flag)
{
  BEGIN_LOCAL_CALL();
  Window *window;
  TRY(arg_window(call, win, &window));
  TRY(arg_pointer(call, attribute_val, "attribute_val"));
  TRY(arg_pointer(call, flag, "flag"));
  *flag = get_predefined(window, win_keyval, attribute_val);
  if (!*flag)
    TRY(caching_get(call, owner_of(window, win), win_keyval, attribute_val, flag));
  return MPI_SUCCESS;
}
MPI_ALIAS(Win_get_attr);

int
PMPI_Win_delete_attr(MPI_Win win, int win_keyval)
{
  BEGIN_LOCAL_CALL();
  Window *window;
  TRY(arg_window(call, win, &window));
  return call_result(call, caching_delete(call, owner_of(window, win), win_keyval));
}
MPI_ALIAS(Win_delete_attr);

/* ---- Error handlers ---- */

int
PMPI_Win_create_errhandler(MPI_Win_errhandler_function *win_errhandler_fn,
                           MPI_Errhandler *errhandler)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, errors_create_handler(call, OBJECT_WINDOW,
                                                 ANY_FUNCTION(win_errhandler_fn), errhandler));
}
MPI_ALIAS(Win_create_errhandler);

int
PMPI_Win_set_errhandler(MPI_Win win, MPI_Errhandler errhandler)
{
  BEGIN_LOCAL_CALL();
  Window *window;
  TRY(arg_window(call, win, &window));
  return call_result(call,
                     errors_set_handler(call, OBJECT_WINDOW, &window->errhandler, errhandler));
}
MPI_ALIAS(Win_set_errhandler);

int
PMPI_Win_get_errhandler(MPI_Win win, MPI_Errhandler *errhandler)
{
  BEGIN_LOCAL_CALL();
  Window *window;
  TRY(arg_window(call, win, &window));
  return call_result(call, errors_get_handler(call, window->errhandler, errhandler));
}
MPI_ALIAS(Win_get_errhandler);

int
PMPI_Win_call_errhandler(MPI_Win win, int errorcode)
{
  BEGIN_LOCAL_CALL();
  Window *window;
  TRY(arg_window(call, win, &window));
  return errors_call_handler(call, errorcode);
}
MPI_ALIAS(Win_call_errhandler);
