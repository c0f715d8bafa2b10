/* The smaller additions of MPI 4.0 and 4.1, on two hosts of two ranks. */
#include "../messages/expect.h"

#include <string.h>

#define LONG 100000

static void
an_exchange_is_one_request(void)
{
  const int next = (rank + 1) % size, previous = (rank + size - 1) % size;
  int value = rank, done = 0, index;
  MPI_Request request;
  MPI_Status status;

  MPI_Isendrecv_replace(&value, 1, MPI_INT, next, 3, MPI_ANY_SOURCE, 3, MPI_COMM_WORLD, &request);
  while (!done)
    MPI_Request_get_status_any(1, &request, &index, &done, &status);
  EXPECT(value == previous && index == 0 && status.MPI_SOURCE == previous);
  EXPECT(request != MPI_REQUEST_NULL);
  MPI_Wait(&request, &status);
  EXPECT(status.MPI_TAG == 3 && count_of(&status, MPI_INT) == 1);
}

static void
a_flush_waits_only_for_earlier_messages(void)
{
  static char data[LONG];
  MPI_Request flush;
  void *address;
  int done, room;

  MPI_Comm_attach_buffer(MPI_COMM_SELF, MPI_BUFFER_AUTOMATIC, 0);
  MPI_Bsend(data, LONG, MPI_CHAR, 0, 1, MPI_COMM_SELF);
  MPI_Comm_iflush_buffer(MPI_COMM_SELF, &flush);
  MPI_Bsend(data, LONG, MPI_CHAR, 0, 2, MPI_COMM_SELF);
  MPI_Test(&flush, &done, MPI_STATUS_IGNORE);
  EXPECT(!done);
  MPI_Recv(data, LONG, MPI_CHAR, 0, 1, MPI_COMM_SELF, MPI_STATUS_IGNORE);
  MPI_Wait(&flush, MPI_STATUS_IGNORE);
  MPI_Recv(data, LONG, MPI_CHAR, 0, 2, MPI_COMM_SELF, MPI_STATUS_IGNORE);
  MPI_Comm_detach_buffer(MPI_COMM_SELF, &address, &room);
}

static void
hardware_splits_end_at_the_host(void)
{
  MPI_Comm host, less;
  MPI_Info info;
  char value[8];
  int ranks, found, length = sizeof value;

  MPI_Info_create(&info);
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_HW_UNGUIDED, 0, info, &host);
  MPI_Comm_size(host, &ranks);
  MPI_Info_get_string(info, "mpi_hw_resource_type", &length, value, &found);
  EXPECT(ranks == 2 && found && length == sizeof "mpi_shared_memory" &&
         strcmp(value, "mpi_sha") == 0);
  MPI_Comm_split_type(host, MPI_COMM_TYPE_HW_UNGUIDED, 0, info, &less);
  EXPECT(less == MPI_COMM_NULL);
  MPI_Comm_free(&host);
  MPI_Info_free(&info);
}

static void
memory_is_aligned_as_asked(void)
{
  MPI_Info info;
  void *memory;

  MPI_Info_create(&info);
  MPI_Info_set(info, "mpi_minimum_memory_alignment", "4096");
  MPI_Alloc_mem(8, info, &memory);
  EXPECT((uintptr_t) memory % 4096 == 0);
  MPI_Free_mem(memory);
  MPI_Info_free(&info);
}

static void
errors_of_no_object_go_to_self(void)
{
  int class, code;

  MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
  MPI_Add_error_class(&class);
  MPI_Add_error_code(class, &code);
  EXPECT_ERROR(MPI_Remove_error_class(class), MPI_ERR_ARG);
  EXPECT(MPI_Remove_error_code(code) == MPI_SUCCESS &&
         MPI_Remove_error_class(class) == MPI_SUCCESS);
  EXPECT_ERROR(MPI_Error_class(code, &class), MPI_ERR_ARG);
  EXPECT_ERROR(MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRHANDLER_NULL), MPI_ERR_ERRHANDLER);
}

PARTS(an_exchange_is_one_request, a_flush_waits_only_for_earlier_messages,
      hardware_splits_end_at_the_host, memory_is_aligned_as_asked, errors_of_no_object_go_to_self)
