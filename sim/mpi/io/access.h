/* Reading and writing. The bytes move when the call starts, and its request ends when they would
 * have. */
#pragma once

#include "sim/mpi/io/file.h"

typedef enum {
  AT_OFFSET,
  AT_OWN_POINTER,
  AT_SHARED_POINTER, /* in the order of the ranks, if the call is collective */
} Positioning;

/* As the program gave it. */
typedef struct {
  gboolean reads, collective;
  Positioning positioning;
  MPI_File file;
  MPI_Offset offset;
  const void *address;
  gint64 count;
  MPI_Datatype datatype;
} FileAccess;

int access_now(Call *call, const FileAccess *access, MPI_Status *status);
int access_begin(Call *call, const FileAccess *access, MPI_Request *handle);
int access_begin_split(Call *call, const FileAccess *access);
int access_end_split(Call *call, MPI_File handle, MPI_Status *status);

/* That `length` bytes from an offset, in elementary types, lie where a file can be. */
int arg_offset(Call *call, const File *file, MPI_Offset offset, gint64 length);
/* That data of the type has the same size in the file as in memory. */
int arg_representable(Call *call, const View *view, const Datatype *type);
int access_type_extent(Call *call, MPI_File handle, MPI_Datatype datatype, MPI_Aint *extent);
