/* A file's size, mode, hints, consistency and error handler. */
#include "sim/mpi/caching.h"
#include "sim/mpi/collective_start.h"
#include "sim/mpi/environment.h"
#include "sim/mpi/io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static int
truncate_at_root(Call *call, File *file, gint64 *size)
{
  file_round_trip(call);
  return ftruncate(file->stored->descriptor, *size) == 0 ? 0 : errno;
}

static int
allocate_at_root(Call *call, File *file, gint64 *size)
{
  file_round_trip(call);
  return *size > 0 ? posix_fallocate(file->stored->descriptor, 0, *size) : 0;
}

static int
resize(Call *call, MPI_File fh, MPI_Offset size, RootAction action)
{
  File *file;
  gint64 agreed = size;
  PROPAGATE(arg_file(call, fh, &file));
  PROPAGATE(REQUIRE(size >= 0, MPI_ERR_ARG, "the size is %" G_GINT64_FORMAT, size));
  PROPAGATE(arg_writable(call, file));
  PROPAGATE(arg_random_access(call, file));
  PROPAGATE(file_at_root(call, file, action, &agreed));
  return REQUIRE(agreed == size, MPI_ERR_NOT_SAME, "rank 0 of the file gives another size");
}

int
PMPI_File_set_size(MPI_File fh, MPI_Offset size)
{
  BEGIN_CALL();
  return call_result(call, resize(call, fh, size, truncate_at_root));
}
MPI_ALIAS(File_set_size);

int
PMPI_File_preallocate(MPI_File fh, MPI_Offset size)
{
  BEGIN_CALL();
  return call_result(call, resize(call, fh, size, allocate_at_root));
}
MPI_ALIAS(File_preallocate);

int
PMPI_File_get_size(MPI_File fh, MPI_Offset *size)
{
  BEGIN_CALL();
  File *file;
  TRY(arg_file(call, fh, &file));
  TRY(arg_pointer(call, size, "size"));
  TRY(file_error(call, storage_size(file->stored, size), file->stored->path));
  endpoint_begin_op(call->process->endpoint);
  file_round_trip(call);
  return MPI_SUCCESS;
}
MPI_ALIAS(File_get_size);

/* EINVAL is a file that has nothing to flush, such as /dev/null. */
static int
sync_at_root(Call *call, File *file, G_GNUC_UNUSED gint64 *value)
{
  file_round_trip(call);
  return fdatasync(file->stored->descriptor) == 0 || errno == EINVAL ? 0 : errno;
}

int
PMPI_File_sync(MPI_File fh)
{
  BEGIN_CALL();
  File *file;
  TRY(arg_file(call, fh, &file));
  return call_result(call, file_at_root(call, file, sync_at_root, &(gint64){0}));
}
MPI_ALIAS(File_sync);

/* Every access is atomic anyway. */
int
PMPI_File_set_atomicity(MPI_File fh, int flag)
{
  BEGIN_LOCAL_CALL();
  File *file;
  TRY(arg_file(call, fh, &file));
  collective_announce_silent(file->comm, call->name);
  file->atomic = flag != 0;
  return MPI_SUCCESS;
}
MPI_ALIAS(File_set_atomicity);

int
PMPI_File_get_atomicity(MPI_File fh, int *flag)
{
  BEGIN_LOCAL_CALL();
  File *file;
  TRY(arg_file(call, fh, &file));
  TRY(arg_pointer(call, flag, "flag"));
  *flag = file->atomic;
  return MPI_SUCCESS;
}
MPI_ALIAS(File_get_atomicity);

int
PMPI_File_get_amode(MPI_File fh, int *amode)
{
  BEGIN_LOCAL_CALL();
  File *file;
  TRY(arg_file(call, fh, &file));
  TRY(arg_pointer(call, amode, "amode"));
  *amode = file->amode;
  return MPI_SUCCESS;
}
MPI_ALIAS(File_get_amode);

int
PMPI_File_get_group(MPI_File fh, MPI_Group *group)
{
  BEGIN_LOCAL_CALL();
  File *file;
  TRY(arg_file(call, fh, &file));
  TRY(arg_pointer(call, group, "group"));
  *group = group_handle_new(call, group_ref(file->comm->group));
  return MPI_SUCCESS;
}
MPI_ALIAS(File_get_group);

/* No hint has an effect, so none is kept. */
int
PMPI_File_set_info(MPI_File fh, MPI_Info info)
{
  BEGIN_LOCAL_CALL();
  File *file;
  TRY(arg_file(call, fh, &file));
  const Info *hints;
  TRY(arg_info(call, info, &hints));
  collective_announce_silent(file->comm, call->name);
  return MPI_SUCCESS;
}
MPI_ALIAS(File_set_info);

int
PMPI_File_get_info(MPI_File fh, MPI_Info *info_used)
{
  BEGIN_LOCAL_CALL();
  File *file;
  TRY(arg_file(call, fh, &file));
  TRY(arg_pointer(call, info_used, "info_used"));

  Info *info = info_new();
  info_set(info, "mpi_memory_alloc_kinds", MEMORY_ALLOC_KINDS);
  *info_used = info_handle_new(call, info);
  return MPI_SUCCESS;
}
MPI_ALIAS(File_get_info);

/* ---- Error handlers ---- */

/* That of MPI_FILE_NULL is the default for files. */
static int
arg_handler_slot(Call *call, MPI_File fh, Errhandler ***slot)
{
  File *file;

  if (fh == MPI_FILE_NULL) {
    *slot = &mpi_state(call->process)->file_errhandler;
    call_report_to(call, **slot, fh);
    return MPI_SUCCESS;
  }
  PROPAGATE(arg_file(call, fh, &file));
  *slot = &file->errhandler;
  return MPI_SUCCESS;
}

int
PMPI_File_create_errhandler(MPI_File_errhandler_function *function, MPI_Errhandler *errhandler)
{
  BEGIN_LOCAL_CALL();
  return call_result(call,
                     errors_create_handler(call, OBJECT_FILE, ANY_FUNCTION(function), errhandler));
}
MPI_ALIAS(File_create_errhandler);

int
PMPI_File_set_errhandler(MPI_File fh, MPI_Errhandler errhandler)
{
  BEGIN_LOCAL_CALL();
  Errhandler **slot;
  TRY(arg_handler_slot(call, fh, &slot));
  return call_result(call, errors_set_handler(call, OBJECT_FILE, slot, errhandler));
}
MPI_ALIAS(File_set_errhandler);

int
PMPI_File_get_errhandler(MPI_File fh, MPI_Errhandler *errhandler)
{
  BEGIN_LOCAL_CALL();
  Errhandler **slot;
  TRY(arg_handler_slot(call, fh, &slot));
  return call_result(call, errors_get_handler(call, *slot, errhandler));
}
MPI_ALIAS(File_get_errhandler);

int
PMPI_File_call_errhandler(MPI_File fh, int code)
{
  BEGIN_LOCAL_CALL();
  Errhandler **slot;
  TRY(arg_handler_slot(call, fh, &slot));
  return errors_call_handler(call, code);
}
MPI_ALIAS(File_call_errhandler);
