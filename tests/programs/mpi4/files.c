/* MPI I/O on four ranks. It leaves the file "letters". */
#include "../messages/expect.h"

#include <string.h>

static MPI_File
open_file(const char *name, int amode)
{
  MPI_File file;

  EXPECT(MPI_File_open(MPI_COMM_WORLD, name, amode, MPI_INFO_NULL, &file) == MPI_SUCCESS);
  MPI_File_set_errhandler(file, MPI_ERRORS_ARE_FATAL);
  return file;
}

/* After a header of two bytes, each rank has one column of three rows. */
static void
views_interleave(void)
{
  const char column[] = {(char) ('a' + rank), '-', (char) ('e' + rank), '-', (char) ('i' + rank)};
  MPI_File file = open_file("letters", MPI_MODE_CREATE | MPI_MODE_RDWR);
  MPI_Datatype cell, letters;
  MPI_Offset offset;
  MPI_Status status;
  char read[4];

  MPI_File_set_size(file, 0);
  MPI_File_write_at_all(file, 0, "> ", rank == 0 ? 2 : 0, MPI_CHAR, MPI_STATUS_IGNORE);
  MPI_Type_create_resized(MPI_CHAR, 0, size, &cell);
  MPI_Type_vector(3, 1, 2, MPI_CHAR, &letters);
  MPI_Type_commit(&cell);
  MPI_Type_commit(&letters);
  MPI_File_set_view(file, 2 + rank, MPI_CHAR, cell, "native", MPI_INFO_NULL);
  MPI_Type_free(&cell);
  MPI_File_write_all(file, column, 1, letters, MPI_STATUS_IGNORE);
  MPI_Type_free(&letters);
  MPI_File_sync(file);
  MPI_Barrier(MPI_COMM_WORLD);

  MPI_File_seek(file, -2, MPI_SEEK_END);
  MPI_File_get_position(file, &offset);
  EXPECT(offset == 1);
  MPI_File_get_byte_offset(file, 1, &offset);
  EXPECT(offset == 2 + size + rank);
  MPI_File_read(file, read, 4, MPI_CHAR, &status);
  EXPECT(count_of(&status, MPI_CHAR) == 2 && read[0] == 'e' + rank && read[1] == 'i' + rank);
  MPI_File_close(&file);
}

static void
ordered_writes_append_in_rank_order(void)
{
  MPI_File file = open_file("letters", MPI_MODE_WRONLY | MPI_MODE_APPEND);

  MPI_File_write_ordered(file, &"0123456"[rank], rank, MPI_CHAR, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
}

static void
external32_is_big_endian(void)
{
  MPI_File file = open_file("numbers", MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE);
  const int number = 0x01020300 + rank;
  unsigned char bytes[4];
  MPI_Request request;

  MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "external32", MPI_INFO_NULL);
  MPI_File_iwrite_at_all(file, rank, &number, 1, MPI_INT, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_File_set_view(file, 0, MPI_BYTE, MPI_BYTE, "native", MPI_INFO_NULL);
  MPI_File_read_at_all_begin(file, 4 * rank, bytes, 4, MPI_BYTE);
  MPI_File_read_at_all_end(file, bytes, MPI_STATUS_IGNORE);
  EXPECT(bytes[0] == 1 && bytes[2] == 3 && bytes[3] == rank);
  MPI_File_close(&file);
}

static void
errors_are_returned(void)
{
  const int exclusive = MPI_MODE_CREATE | MPI_MODE_EXCL | MPI_MODE_WRONLY;
  MPI_File file;

  EXPECT_ERROR(MPI_File_open(MPI_COMM_WORLD, "numbers", MPI_MODE_RDONLY, MPI_INFO_NULL, &file),
               MPI_ERR_NO_SUCH_FILE);
  EXPECT_ERROR(MPI_File_open(MPI_COMM_WORLD, "letters", exclusive, MPI_INFO_NULL, &file),
               MPI_ERR_FILE_EXISTS);
  EXPECT_ERROR(MPI_File_open(MPI_COMM_WORLD, "letters", MPI_MODE_CREATE, MPI_INFO_NULL, &file),
               MPI_ERR_AMODE);
  MPI_File_open(MPI_COMM_WORLD, "letters", MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
  EXPECT_ERROR(MPI_File_write(file, "x", 1, MPI_CHAR, MPI_STATUS_IGNORE), MPI_ERR_READ_ONLY);
  EXPECT(MPI_File_seek(file, -1, MPI_SEEK_SET) != MPI_SUCCESS);
  MPI_File_close(&file);
}

PARTS(views_interleave, ordered_writes_append_in_rank_order, external32_is_big_endian,
      errors_are_returned)
