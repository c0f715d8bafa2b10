#include "sim/mpi/io/access.h"

#include "sim/mpi/collective_start.h"
#include "sim/mpi/requests/compound.h"
#include "sim/mpi/requests/request_handle.h"
#include "sim/nbc_schedules/library_collectives.h"
#include "sim/runtime/external32.h"

#include <errno.h>

/* An access that has been checked. */
typedef struct {
  const FileAccess *given;
  File *file;
  TypedBuffer buffer;
  gint64 length; /* in bytes */
  gint64 offset; /* in elementary types */
} CheckedAccess;

/* ---- Arguments ---- */

static gboolean
is_external(const View *view)
{
  return g_str_equal(view->datarep, "external32");
}

int
arg_offset(Call *call, const File *file, MPI_Offset offset, gint64 length)
{
  const double end = (double) offset * (double) file->view.etype->size + (double) length;

  return REQUIRE(offset >= 0 && view_reaches(&file->view, end), MPI_ERR_ARG,
                 "the offset is %" G_GINT64_FORMAT, offset);
}

int
arg_representable(Call *call, const View *view, const Datatype *type)
{
  return REQUIRE(!is_external(view) || external32_size(type, 1) == type->size,
                 MPI_ERR_UNSUPPORTED_DATAREP,
                 "%s has another size in external32, which Fencepost's files do not support",
                 datatype_name(type));
}

int
access_type_extent(Call *call, MPI_File handle, MPI_Datatype datatype, MPI_Aint *extent)
{
  File *file;
  Datatype *type;
  PROPAGATE(arg_file(call, handle, &file));
  PROPAGATE(arg_datatype(call, datatype, &type));
  PROPAGATE(arg_pointer(call, extent, "extent"));
  *extent = type->predefined && is_external(&file->view) ? external32_size(type, 1) : type->extent;
  return type->predefined ? MPI_SUCCESS : arg_representable(call, &file->view, type);
}

static int
arg_access(Call *call, const FileAccess *given, CheckedAccess *access)
{
  *access = (CheckedAccess){.given = given};
  PROPAGATE(arg_file(call, given->file, &access->file));
  PROPAGATE(arg_buffer(call, given->address, given->count, given->datatype, &access->buffer));

  const File *file = access->file;
  const View *view = &file->view;
  access->length = view->filetype->size > 0 ? (gint64) typed_size(access->buffer) : 0;
  PROPAGATE(given->reads ? REQUIRE((file->amode & MPI_MODE_WRONLY) == 0, MPI_ERR_ACCESS,
                                   "the file was opened with MPI_MODE_WRONLY")
                         : arg_writable(call, file));
  PROPAGATE(given->positioning != AT_SHARED_POINTER ? arg_random_access(call, file) : MPI_SUCCESS);
  PROPAGATE(REQUIRE(!given->collective || file->split == NULL, MPI_ERR_IO,
                    "a split collective on the file has not ended"));
  PROPAGATE(REQUIRE(access->length % MAX(view->etype->size, 1) == 0, MPI_ERR_TYPE,
                    "the data is not a whole number of the view's elementary type, %s",
                    datatype_name(view->etype)));
  PROPAGATE(arg_representable(call, view, access->buffer.type));
  return arg_offset(call, file, given->positioning == AT_OFFSET ? given->offset : 0,
                    access->length);
}

/* ---- Where ---- */

static gint64
fetch_and_add(gint64 *pointer, gint64 amount)
{
  *pointer += amount;
  return *pointer - amount;
}

static int
advance_at_root(G_GNUC_UNUSED Call *call, File *file, gint64 *amount)
{
  *amount = fetch_and_add(&file->stored->shared_pointer, *amount);
  return 0;
}

static int
take_place_in_order(Call *call, File *file, gint64 amount, gint64 *offset)
{
  g_autofree gint64 *amounts = g_new(gint64, file->comm->size);
  gint64 before = 0;

  collective_announce(file->comm, call->name, TRUE);
  PROPAGATE(request_conclude(library_allgather(file->comm, &amount, amounts, sizeof amount),
                             MPI_STATUS_IGNORE));
  *offset = 0;
  for (int rank = 0; rank < file->comm->size; rank++) {
    before += rank < file->comm->rank ? amounts[rank] : 0;
    *offset += amounts[rank];
  }
  PROPAGATE(file_at_root(call, file, advance_at_root, offset));
  *offset += before;
  return MPI_SUCCESS;
}

/* A pointer moves by what was asked for, also at the end of the file. */
static int
take_place(Call *call, CheckedAccess *access)
{
  File *file = access->file;
  const gint64 amount = access->length / MAX(file->view.etype->size, 1);

  if (access->given->positioning == AT_OFFSET)
    access->offset = access->given->offset;
  else if (access->given->positioning == AT_OWN_POINTER)
    access->offset = fetch_and_add(&file->pointer, amount);
  else if (!access->given->collective)
    access->offset = fetch_and_add(&file->stored->shared_pointer, amount);
  else
    PROPAGATE(take_place_in_order(call, file, amount, &access->offset));
  return arg_offset(call, file, access->offset, access->length);
}

/* ---- Moving the bytes. These return 0 or an errno. ---- */

static int
move_packed(const CheckedAccess *access, void *packed, gint64 *moved)
{
  const File *file = access->file;
  const gint64 start = access->offset * file->view.etype->size;

  for (gint64 asked = 0; *moved == asked && asked < access->length;) {
    const Block piece = view_locate(&file->view, start + asked);
    const gint64 length = MIN(piece.length, access->length - asked);
    const int code = storage_move(file->stored, access->given->reads, piece.offset,
                                  typed_address(packed, asked), length, moved);
    if (code != 0)
      return code;
    asked += length;
  }
  return 0;
}

static int
move(Process *process, const CheckedAccess *access, gint64 *moved)
{
  const gboolean external = is_external(&access->file->view), reads = access->given->reads;
  TypedBuffer buffer = access->buffer;

  if (access->length == 0 || (!external && typed_is_contiguous(buffer)))
    return move_packed(access, typed_start(buffer), moved);

  g_autofree void *packed = g_try_malloc(access->length);
  if (packed == NULL)
    return ENOMEM;
  if (!reads)
    (external ? external32_pack : typed_pack)(buffer, packed);
  const int code = move_packed(access, packed, moved);
  transport_charge(process->endpoint, WORK_COPY, *moved);
  if (reads && external) {
    buffer.count = *moved / buffer.type->size;
    *moved = (gint64) typed_size(buffer);
    external32_unpack(packed, buffer);
  } else if (reads) {
    typed_unpack(packed, *moved, buffer);
  }
  return code;
}

/* ---- The calls ---- */

static int
add_transfer(Call *call, const CheckedAccess *access, gboolean blocking, Compound *whole)
{
  Process *process = call->process;
  StoredFile *stored = access->file->stored;
  const OpId op = endpoint_begin_op(process->endpoint);
  const FileEvent description = {access->buffer, access->given->reads, blocking};
  gint64 moved = 0;

  ENDPOINT_EMIT(process->endpoint, EVENT_FILE_ACCESS, event.file = &description);
  const int code = move(process, access, &moved);
  const Time delay = access->length == 0 ? 0
                                         : storage_book(stored, process->settings,
                                                        transport_now(process->endpoint), moved);
  Request *transfer = file_delay(process, delay);
  transfer->op = op;
  compound_add(whole, transfer);
  whole->request.status.bytes = moved;
  return file_error(call, code, stored->path);
}

static int
start(Call *call, CheckedAccess *access, gboolean blocking, Request **request)
{
  Comm *comm = access->file->comm;
  PROPAGATE(take_place(call, access));

  Compound *whole = compound_new(call->process);
  if (access->given->collective && access->given->positioning != AT_SHARED_POINTER) {
    collective_announce(comm, access->given->reads ? "MPI_File_read_all" : "MPI_File_write_all",
                        blocking);
    compound_add(whole, library_barrier(comm, NULL));
  }
  const int error = add_transfer(call, access, blocking, whole);
  *request = &whole->request;
  compound_drop(whole);
  if (error != MPI_SUCCESS) {
    request_announce(*request, EVENT_COMPLETION);
    g_clear_pointer(request, request_release);
  }
  return error;
}

int
access_now(Call *call, const FileAccess *given, MPI_Status *status)
{
  CheckedAccess access;
  Request *request;
  PROPAGATE(arg_access(call, given, &access));
  PROPAGATE(start(call, &access, TRUE, &request));
  return request_conclude(request, status);
}

int
access_begin(Call *call, const FileAccess *given, MPI_Request *handle)
{
  CheckedAccess access;
  Request *request;
  PROPAGATE(arg_access(call, given, &access));
  PROPAGATE(arg_pointer(call, handle, "request"));
  *handle = MPI_REQUEST_NULL;
  PROPAGATE(start(call, &access, FALSE, &request));
  *handle = request_publish(request, NULL);
  return MPI_SUCCESS;
}

int
access_begin_split(Call *call, const FileAccess *given)
{
  CheckedAccess access;
  PROPAGATE(arg_access(call, given, &access));
  return start(call, &access, FALSE, &access.file->split);
}

int
access_end_split(Call *call, MPI_File handle, MPI_Status *status)
{
  File *file;
  PROPAGATE(arg_file(call, handle, &file));
  PROPAGATE(REQUIRE(file->split != NULL, MPI_ERR_IO, "no split collective has begun on the file"));
  return request_conclude(g_steal_pointer(&file->split), status);
}
