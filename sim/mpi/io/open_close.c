/* Opening, closing and deleting files. Rank 0 asks the file system, and tells the others. */
#include "sim/comm_setup/comm_setup.h"
#include "sim/mpi/collective_start.h"
#include "sim/mpi/io/file.h"
#include "sim/mpi/requests.h"
#include "sim/nbc_schedules/library_collectives.h"

#define ACCESS_MODES (MPI_MODE_RDONLY | MPI_MODE_RDWR | MPI_MODE_WRONLY)
#define ALL_MODES                                                                                  \
  (ACCESS_MODES | MPI_MODE_APPEND | MPI_MODE_CREATE | MPI_MODE_DELETE_ON_CLOSE | MPI_MODE_EXCL |   \
   MPI_MODE_SEQUENTIAL | MPI_MODE_UNIQUE_OPEN)

static int
arg_name(Call *call, const char *filename, MPI_Info info)
{
  const Info *hints;

  call_report_to(call, mpi_state(call->process)->file_errhandler, MPI_FILE_NULL);
  PROPAGATE(REQUIRE(filename != NULL, MPI_ERR_BAD_FILE, "the file name is NULL"));
  return arg_info(call, info, &hints);
}

static int
arg_amode(Call *call, int amode)
{
  PROPAGATE(REQUIRE((amode & ~ALL_MODES) == 0, MPI_ERR_AMODE, "the access mode is %d", amode));
  PROPAGATE(
      REQUIRE(__builtin_popcount(amode & ACCESS_MODES) == 1, MPI_ERR_AMODE,
              "the access mode needs one of MPI_MODE_RDONLY, MPI_MODE_RDWR and MPI_MODE_WRONLY"));
  PROPAGATE(
      REQUIRE((amode & MPI_MODE_RDONLY) == 0 || (amode & (MPI_MODE_CREATE | MPI_MODE_EXCL)) == 0,
              MPI_ERR_AMODE, "MPI_MODE_RDONLY excludes MPI_MODE_CREATE and MPI_MODE_EXCL"));
  return REQUIRE((amode & MPI_MODE_RDWR) == 0 || (amode & MPI_MODE_SEQUENTIAL) == 0, MPI_ERR_AMODE,
                 "MPI_MODE_RDWR excludes MPI_MODE_SEQUENTIAL");
}

/* Fills in the stored file and the pointer. Rank 0 holds the file until the barrier of its closing,
 * so the others find it. */
static int
open_together(Call *call, File *file, const char *name)
{
  const OpId op = call->process->endpoint->op;
  gint64 reply[2] = {0, 0};

  if (file->comm->rank == 0) {
    reply[0] = storage_open(file->comm->id, name, file->amode, &file->stored);
    if (reply[0] == 0 && (file->amode & MPI_MODE_APPEND) != 0 &&
        storage_size(file->stored, &reply[1]) == 0)
      file->stored->shared_pointer = reply[1];
    file_round_trip(call);
  }
  call->process->endpoint->op = op;
  request_conclude(library_bcast(file->comm, reply, sizeof reply, 0), MPI_STATUS_IGNORE);
  PROPAGATE(file_error(call, (int) reply[0], name));
  file->pointer = reply[1];
  if (file->comm->rank == 0)
    return MPI_SUCCESS;

  file->stored = storage_join(file->comm->id);
  if (file->stored->amode == file->amode && storage_is_named(file->stored, name))
    return MPI_SUCCESS;
  g_clear_pointer(&file->stored, storage_leave);
  return call_misuse(call, MPI_ERR_NOT_SAME,
                     "rank 0 of the communicator gives another file or access mode");
}

int
PMPI_File_open(MPI_Comm comm, const char *filename, int amode, MPI_Info info, MPI_File *fh)
{
  BEGIN_CALL();
  Comm *parent;
  TRY(arg_intracomm(call, comm, &parent));
  TRY(arg_name(call, filename, info));
  TRY(arg_pointer(call, fh, "fh"));
  *fh = MPI_FILE_NULL;
  TRY(arg_amode(call, amode));

  g_autoptr(Comm) own = NULL;
  collective_announce(parent, call->name, TRUE);
  Request *setup = comm_setup_dup(parent, &own);
  request_wait(setup);
  call->process->endpoint->op = setup->op;
  request_release(setup);
  File file = {.comm = own, .amode = amode};
  TRY(open_together(call, &file, filename));

  comm_ref(own)->name = g_strdup_printf("the file %s", filename);
  file.view = view_new(0, datatype_predefined(MPI_BYTE), datatype_predefined(MPI_BYTE), "native");
  file.errhandler = errhandler_ref(mpi_state(call->process)->file_errhandler);
  *fh = handle_new(call->process, HANDLE_FILE, g_memdup2(&file, sizeof file), file_free);
  return MPI_SUCCESS;
}
MPI_ALIAS(File_open);

static int
close_at_root(Call *call, File *file, G_GNUC_UNUSED gint64 *value)
{
  file_round_trip(call);
  return (file->amode & MPI_MODE_DELETE_ON_CLOSE) != 0 ? storage_delete(file->stored->path) : 0;
}

int
PMPI_File_close(MPI_File *fh)
{
  BEGIN_CALL();
  File *file;
  TRY(arg_file(call, fh != NULL ? *fh : MPI_FILE_NULL, &file));
  TRY(REQUIRE(file->split == NULL, MPI_ERR_IO, "a split collective on the file has not ended"));

  const int result = call_result(call, file_at_root(call, file, close_at_root, &(gint64){0}));
  handle_remove(call->process, *fh);
  file_free(file);
  *fh = MPI_FILE_NULL;
  return result;
}
MPI_ALIAS(File_close);

int
PMPI_File_delete(const char *filename, MPI_Info info)
{
  BEGIN_CALL();
  TRY(arg_name(call, filename, info));
  const int code = storage_delete(filename);
  endpoint_begin_op(call->process->endpoint);
  file_round_trip(call);
  return call_result(call, file_error(call, code, filename));
}
MPI_ALIAS(File_delete);
