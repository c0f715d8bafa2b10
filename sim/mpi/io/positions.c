/* Views and file pointers. */
#include "sim/mpi/datatypes/handle.h"
#include "sim/mpi/io/access.h"

static int
arg_datarep(Call *call, const char *name, const char **datarep)
{
  static const char *const known[] = {"native", "internal", "external32"};

  PROPAGATE(arg_pointer(call, name, "datarep"));
  for (gsize i = 0; i < G_N_ELEMENTS(known); i++) {
    *datarep = known[i];
    if (g_ascii_strcasecmp(name, known[i]) == 0)
      return MPI_SUCCESS;
  }
  return call_misuse(call, MPI_ERR_UNSUPPORTED_DATAREP,
                     "the data representation is '%s', not 'native', 'internal' or 'external32'",
                     name);
}

static int
arg_displacement(Call *call, const File *file, MPI_Offset disp)
{
  if ((file->amode & MPI_MODE_SEQUENTIAL) != 0)
    return REQUIRE(disp == MPI_DISPLACEMENT_CURRENT, MPI_ERR_ARG,
                   "with MPI_MODE_SEQUENTIAL the displacement must be MPI_DISPLACEMENT_CURRENT");
  return REQUIRE(disp >= 0, MPI_ERR_ARG, "the displacement is %" G_GINT64_FORMAT, disp);
}

static int
check_view(Call *call, const View *view, gboolean read_only)
{
  PROPAGATE(REQUIRE(view->etype->size > 0 ? view->filetype->size % view->etype->size == 0
                                          : view->filetype->size == 0,
                    MPI_ERR_TYPE, "the file type is not made of whole elementary types"));
  PROPAGATE(REQUIRE(view_is_ascending(view, read_only), MPI_ERR_IO,
                    "the file type's displacements are negative%s",
                    read_only ? " or decrease" : ", decrease or overlap"));
  return arg_representable(call, view, view->filetype);
}

/* Gives the offset at which the shared pointer stood. */
static int
rewind_at_root(G_GNUC_UNUSED Call *call, File *file, gint64 *offset)
{
  *offset = view_locate(&file->view, file->stored->shared_pointer * file->view.etype->size).offset;
  file->stored->shared_pointer = 0;
  return 0;
}

int
PMPI_File_set_view(MPI_File fh, MPI_Offset disp, MPI_Datatype etype, MPI_Datatype filetype,
                   const char *datarep, MPI_Info info)
{
  BEGIN_CALL();
  File *file;
  TRY(arg_file(call, fh, &file));
  Datatype *element, *pattern;
  const char *representation;
  const Info *hints;
  TRY(arg_displacement(call, file, disp));
  TRY(arg_committed_datatype(call, etype, &element));
  TRY(arg_committed_datatype(call, filetype, &pattern));
  TRY(arg_datarep(call, datarep, &representation));
  TRY(arg_info(call, info, &hints));

  View view = view_new(disp, element, pattern, representation);
  gint64 current = 0;
  int error = check_view(call, &view, (file->amode & MPI_MODE_RDONLY) != 0);
  if (error == MPI_SUCCESS)
    error = file_at_root(call, file, rewind_at_root, &current);
  view_clear(error == MPI_SUCCESS ? &file->view : &view);
  TRY(error);
  if (disp == MPI_DISPLACEMENT_CURRENT)
    view.displacement = current;
  file->view = view;
  file->pointer = 0;
  return MPI_SUCCESS;
}
MPI_ALIAS(File_set_view);

static int
give_type(Call *call, const Datatype *type, MPI_Datatype *handle)
{
  if (!type->predefined)
    return datatype_publish(call, datatype_clone(type), handle);
  *handle = type->handle;
  return MPI_SUCCESS;
}

int
PMPI_File_get_view(MPI_File fh, MPI_Offset *disp, MPI_Datatype *etype, MPI_Datatype *filetype,
                   char *datarep)
{
  BEGIN_LOCAL_CALL();
  File *file;
  TRY(arg_file(call, fh, &file));
  TRY(arg_pointer(call, disp, "disp"));
  TRY(arg_pointer(call, etype, "etype"));
  TRY(arg_pointer(call, filetype, "filetype"));
  TRY(arg_pointer(call, datarep, "datarep"));
  *disp = file->view.displacement;
  string_out(datarep, MPI_MAX_DATAREP_STRING, file->view.datarep);
  TRY(give_type(call, file->view.etype, etype));
  return call_result(call, give_type(call, file->view.filetype, filetype));
}
MPI_ALIAS(File_get_view);

int
PMPI_File_get_byte_offset(MPI_File fh, MPI_Offset offset, MPI_Offset *disp)
{
  BEGIN_LOCAL_CALL();
  File *file;
  TRY(arg_file(call, fh, &file));
  TRY(arg_offset(call, file, offset, 0));
  TRY(arg_pointer(call, disp, "disp"));
  *disp = view_locate(&file->view, offset * file->view.etype->size).offset;
  return MPI_SUCCESS;
}
MPI_ALIAS(File_get_byte_offset);

/* ---- Pointers ---- */

static int
arg_seek(Call *call, MPI_File fh, int whence, File **file)
{
  PROPAGATE(arg_file(call, fh, file));
  PROPAGATE(arg_random_access(call, *file));
  return REQUIRE(whence == MPI_SEEK_SET || whence == MPI_SEEK_CUR || whence == MPI_SEEK_END,
                 MPI_ERR_ARG, "whence is not MPI_SEEK_SET, MPI_SEEK_CUR or MPI_SEEK_END");
}

static int
find_end(G_GNUC_UNUSED Call *call, File *file, gint64 *end)
{
  const gint64 unit = MAX(file->view.etype->size, 1);
  gint64 size = 0;
  const int code = storage_size(file->stored, &size);

  *end = (view_end(&file->view, size) + unit - 1) / unit;
  return code;
}

static int
find_shared(G_GNUC_UNUSED Call *call, File *file, gint64 *pointer)
{
  *pointer = file->stored->shared_pointer;
  return 0;
}

static int
move_shared(G_GNUC_UNUSED Call *call, File *file, gint64 *pointer)
{
  file->stored->shared_pointer = *pointer;
  return 0;
}

static int
advance(Call *call, const File *file, gint64 *pointer, MPI_Offset offset)
{
  PROPAGATE(REQUIRE(!__builtin_add_overflow(*pointer, offset, pointer), MPI_ERR_ARG,
                    "the offset overflows"));
  return arg_offset(call, file, *pointer, 0);
}

int
PMPI_File_seek(MPI_File fh, MPI_Offset offset, int whence)
{
  BEGIN_LOCAL_CALL();
  File *file;
  TRY(arg_seek(call, fh, whence, &file));

  gint64 pointer = whence == MPI_SEEK_CUR ? file->pointer : 0;
  if (whence == MPI_SEEK_END)
    TRY(file_error(call, find_end(call, file, &pointer), file->stored->path));
  TRY(advance(call, file, &pointer, offset));
  file->pointer = pointer;
  return MPI_SUCCESS;
}
MPI_ALIAS(File_seek);

int
PMPI_File_seek_shared(MPI_File fh, MPI_Offset offset, int whence)
{
  BEGIN_CALL();
  File *file;
  TRY(arg_seek(call, fh, whence, &file));

  gint64 pointer = 0;
  if (whence != MPI_SEEK_SET)
    TRY(file_at_root(call, file, whence == MPI_SEEK_END ? find_end : find_shared, &pointer));
  TRY(advance(call, file, &pointer, offset));
  return call_result(call, file_at_root(call, file, move_shared, &pointer));
}
MPI_ALIAS(File_seek_shared);

int
PMPI_File_get_position(MPI_File fh, MPI_Offset *offset)
{
  BEGIN_LOCAL_CALL();
  File *file;
  TRY(arg_file(call, fh, &file));
  TRY(arg_random_access(call, file));
  TRY(arg_pointer(call, offset, "offset"));
  *offset = file->pointer;
  return MPI_SUCCESS;
}
MPI_ALIAS(File_get_position);

int
PMPI_File_get_position_shared(MPI_File fh, MPI_Offset *offset)
{
  BEGIN_LOCAL_CALL();
  File *file;
  TRY(arg_file(call, fh, &file));
  TRY(arg_pointer(call, offset, "offset"));
  *offset = file->stored->shared_pointer;
  return MPI_SUCCESS;
}
MPI_ALIAS(File_get_position_shared);
