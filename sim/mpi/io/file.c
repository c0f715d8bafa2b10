#include "sim/mpi/io/file.h"

#include "sim/mpi/collective_start.h"
#include "sim/mpi/requests.h"
#include "sim/mpi/requests/compound.h"
#include "sim/nbc_schedules/library_collectives.h"

void
file_free(gpointer data)
{
  File *file = data;

  g_clear_pointer(&file->split, request_release);
  errhandler_unref(file->errhandler);
  view_clear(&file->view);
  storage_leave(file->stored);
  comm_unref(file->comm);
  g_free(file);
}

int
arg_file(Call *call, MPI_File handle, File **file)
{
  *file = handle_find(call->process, HANDLE_FILE, handle);
  if (*file != NULL) {
    call_report_to(call, (*file)->errhandler, handle);
    return MPI_SUCCESS;
  }
  call_report_to(call, mpi_state(call->process)->file_errhandler, MPI_FILE_NULL);
  return arg_bad_handle(call, MPI_ERR_FILE, "file",
                        handle == MPI_FILE_NULL ? "MPI_FILE_NULL" : NULL);
}

int
arg_random_access(Call *call, const File *file)
{
  return REQUIRE((file->amode & MPI_MODE_SEQUENTIAL) == 0, MPI_ERR_UNSUPPORTED_OPERATION,
                 "the file was opened with MPI_MODE_SEQUENTIAL");
}

int
arg_writable(Call *call, const File *file)
{
  return REQUIRE((file->amode & MPI_MODE_RDONLY) == 0, MPI_ERR_READ_ONLY,
                 "the file was opened with MPI_MODE_RDONLY");
}

int
file_error(Call *call, int code, const char *name)
{
  if (code == 0)
    return MPI_SUCCESS;
  return call_misuse(call, storage_error_class(code), "%s: %s", name, g_strerror(code));
}

Request *
file_delay(Process *process, Time delay)
{
  Compound *wait = compound_new(process);

  transport_timer(process->endpoint, delay, (Callback){compound_drop, wait});
  return &wait->request;
}

void
file_round_trip(Call *call)
{
  Request *wait = file_delay(call->process, call->process->settings->io_latency);

  request_wait(wait);
  request_release(wait);
}

int
file_at_root(Call *call, File *file, RootAction action, gint64 *value)
{
  gint64 reply[2] = {0, *value};

  collective_announce(file->comm, call->name, TRUE);
  Request *barrier = library_barrier(file->comm, NULL);
  const OpId op = barrier->op;
  request_wait(barrier);
  request_release(barrier);
  if (file->comm->rank == 0)
    reply[0] = action(call, file, &reply[1]);
  call->process->endpoint->op = op;
  PROPAGATE(request_conclude(library_bcast(file->comm, reply, sizeof reply, 0), MPI_STATUS_IGNORE));
  *value = reply[1];
  return file_error(call, (int) reply[0], file->stored->path);
}
