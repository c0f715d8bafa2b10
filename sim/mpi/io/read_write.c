/* The entry points that read and write: by how they find their place, whether they are collective,
 * and how they end. */
#include "sim/mpi/counted.h"
#include "sim/mpi/io/access.h"

#define LIST(...) __VA_ARGS__

/* `place` is the parameters before the buffer, and `last` is those after the datatype. */
#define ENTRY_POINT(name, Address, place, last, action, ...)                                       \
  int COUNTED(File_##name)(LIST place, Address buf, Count count, LIST last)                        \
  {                                                                                                \
    BEGIN_CALL();                                                                                  \
    const FileAccess access = {                                                                    \
        .file = fh, .address = buf, .count = count, .datatype = datatype, __VA_ARGS__};            \
    return call_result(call, action);                                                              \
  }                                                                                                \
  COUNTED_ALIAS(File_##name)

#define READ_AND_WRITE(i, form, place, last, action, ...)                                          \
  ENTRY_POINT(i##read##form, void *, place, last, action, .reads = TRUE, __VA_ARGS__);             \
  ENTRY_POINT(i##write##form, const void *, place, last, action, __VA_ARGS__)

#define BLOCKING(form, place, ...)                                                                 \
  READ_AND_WRITE(, form, place, (MPI_Datatype datatype, MPI_Status * status),                      \
                 access_now(call, &access, status), __VA_ARGS__)
#define NONBLOCKING(form, place, ...)                                                              \
  READ_AND_WRITE(i, form, place, (MPI_Datatype datatype, MPI_Request * request),                   \
                 access_begin(call, &access, request), __VA_ARGS__)
#define SPLIT(form, place, ...)                                                                    \
  READ_AND_WRITE(, form##_begin, place, (MPI_Datatype datatype),                                   \
                 access_begin_split(call, &access), __VA_ARGS__)

#define EXPLICIT (MPI_File fh, MPI_Offset offset), .positioning = AT_OFFSET, .offset = offset
#define INDIVIDUAL (MPI_File fh), .positioning = AT_OWN_POINTER
#define SHARED (MPI_File fh), .positioning = AT_SHARED_POINTER

#define INDEPENDENT(form, ...)                                                                     \
  BLOCKING(form, __VA_ARGS__);                                                                     \
  NONBLOCKING(form, __VA_ARGS__)
#define COLLECTIVE(form, ...)                                                                      \
  BLOCKING(form, __VA_ARGS__, .collective = TRUE);                                                 \
  SPLIT(form, __VA_ARGS__, .collective = TRUE)
#define NONBLOCKING_COLLECTIVE(form, ...) NONBLOCKING(form, __VA_ARGS__, .collective = TRUE)

INDEPENDENT(_at, EXPLICIT);
INDEPENDENT(, INDIVIDUAL);
INDEPENDENT(_shared, SHARED);
COLLECTIVE(_at_all, EXPLICIT);
COLLECTIVE(_all, INDIVIDUAL);
COLLECTIVE(_ordered, SHARED);
NONBLOCKING_COLLECTIVE(_at_all, EXPLICIT);
NONBLOCKING_COLLECTIVE(_all, INDIVIDUAL);

int
COUNTED(File_get_type_extent)(MPI_File fh, MPI_Datatype datatype, MPI_Aint *extent)
{
  BEGIN_LOCAL_CALL();
  return call_result(call, access_type_extent(call, fh, datatype, extent));
}
COUNTED_ALIAS(File_get_type_extent);

#if !LARGE_COUNTS
#define SPLIT_END(name, Address)                                                                   \
  int PMPI_File_##name##_end(MPI_File fh, G_GNUC_UNUSED Address buf, MPI_Status *status)           \
  {                                                                                                \
    BEGIN_CALL();                                                                                  \
    return call_result(call, access_end_split(call, fh, status));                                  \
  }                                                                                                \
  MPI_ALIAS(File_##name##_end)

SPLIT_END(read_at_all, void *);
SPLIT_END(write_at_all, const void *);
SPLIT_END(read_all, void *);
SPLIT_END(write_all, const void *);
SPLIT_END(read_ordered, void *);
SPLIT_END(write_ordered, const void *);
#endif
