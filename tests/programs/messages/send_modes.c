/* Sends in every mode, with derived datatypes, probes and truncation. On 2 ranks. */
#include "expect.h"

#include <unistd.h>

enum {
  LONG = 20000
}; /* ints: beyond any default eager limit */

static int outgoing[LONG], incoming[LONG];

static void
fill(int seed)
{
  for (int i = 0; i < LONG; i++) {
    outgoing[i] = seed + i;
    incoming[i] = -1;
  }
}

static void
each_mode_delivers_short_and_long_messages(void)
{
  int (*const sends[])(const void *, int, MPI_Datatype, int, int,
                       MPI_Comm) = {MPI_Send, MPI_Ssend, MPI_Bsend, MPI_Rsend};
  static char space[sizeof outgoing + MPI_BSEND_OVERHEAD];
  void *detached;
  int detached_size;

  for (int round = 0; round < 8; round++) {
    const int count = round < 4 ? 3 : LONG;
    MPI_Request request;
    MPI_Status status;

    fill(round);
    MPI_Buffer_attach(space, sizeof space);
    if (rank == 1)
      MPI_Irecv(incoming, LONG, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &request);
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0) {
      sends[round % 4](outgoing, count, MPI_INT, 1, round, MPI_COMM_WORLD);
      fill(-5);
    } else {
      MPI_Wait(&request, &status);
      EXPECT(status.MPI_SOURCE == 0 && status.MPI_TAG == round);
      EXPECT(count_of(&status, MPI_INT) == count && incoming[count - 1] == round + count - 1);
    }
    MPI_Buffer_detach(&detached, &detached_size);
    EXPECT(detached == space && detached_size == sizeof space);
  }
}

static void
a_synchronous_send_waits_for_its_receive(void)
{
  const double start = MPI_Wtime();

  if (rank == 0) {
    MPI_Ssend(NULL, 0, MPI_INT, 1, 0, MPI_COMM_WORLD);
    EXPECT(MPI_Wtime() - start > 0.01);
  } else {
    usleep(50000);
    MPI_Recv(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
}

static void
a_short_message_fills_part_of_a_freed_type(void)
{
  MPI_Datatype every_other, same;
  MPI_Request request;
  MPI_Status status;
  int elements;

  fill(100);
  MPI_Type_vector(4, 1, 2, MPI_INT, &every_other);
  MPI_Type_commit(&every_other);
  MPI_Type_dup(every_other, &same);
  MPI_Irecv(incoming, 1, every_other, 1 - rank, 0, MPI_COMM_WORLD, &request);
  MPI_Type_free(&every_other);
  MPI_Send(outgoing, 3, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD);
  MPI_Wait(&request, &status);

  MPI_Get_elements(&status, same, &elements);
  EXPECT(elements == 3 && count_of(&status, same) == MPI_UNDEFINED);
  EXPECT(incoming[0] == 100 && incoming[1] == -1 && incoming[4] == 102 && incoming[6] == -1);
  MPI_Type_free(&same);
}

static void
replacing_swaps_long_strided_buffers(void)
{
  MPI_Datatype every_other;

  fill(rank * LONG);
  MPI_Type_vector(LONG / 2, 1, 2, MPI_INT, &every_other);
  MPI_Type_commit(&every_other);
  MPI_Sendrecv_replace(outgoing, 1, every_other, 1 - rank, 0, 1 - rank, 0, MPI_COMM_WORLD,
                       MPI_STATUS_IGNORE);
  for (int i = 0; i < LONG; i++)
    EXPECT(outgoing[i] == (i % 2 == 0 ? 1 - rank : rank) * LONG + i);
  MPI_Type_free(&every_other);
}

static void
nobody_sends_and_receives_nothing(void)
{
  MPI_Status status;
  MPI_Message message;

  MPI_Sendrecv(outgoing, 1, MPI_INT, MPI_PROC_NULL, 0, incoming, 1, MPI_INT, MPI_PROC_NULL, 0,
               MPI_COMM_WORLD, &status);
  EXPECT(status.MPI_SOURCE == MPI_PROC_NULL && status.MPI_TAG == MPI_ANY_TAG);
  EXPECT(count_of(&status, MPI_INT) == 0);
  MPI_Recv(NULL, 0, MPI_DATATYPE_NULL, MPI_PROC_NULL, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Mprobe(MPI_PROC_NULL, 0, MPI_COMM_WORLD, &message, MPI_STATUS_IGNORE);
  EXPECT(message == MPI_MESSAGE_NO_PROC);
  MPI_Mrecv(incoming, 1, MPI_INT, &message, &status);
  EXPECT(message == MPI_MESSAGE_NULL && status.MPI_SOURCE == MPI_PROC_NULL);
}

static void
a_matched_probe_hides_its_message(void)
{
  MPI_Request requests[2];
  MPI_Message message;
  MPI_Status status;

  fill(7);
  if (rank == 0) {
    MPI_Isend(outgoing, LONG, MPI_INT, 1, 1, MPI_COMM_WORLD, &requests[0]);
    MPI_Isend(outgoing, 2, MPI_INT, 1, 2, MPI_COMM_WORLD, &requests[1]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    return;
  }
  MPI_Mprobe(0, MPI_ANY_TAG, MPI_COMM_WORLD, &message, &status);
  EXPECT(status.MPI_TAG == 1 && count_of(&status, MPI_INT) == LONG);
  for (int found = 0; !found;)
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, &status);
  EXPECT(status.MPI_TAG == 2);
  MPI_Recv(incoming, 2, MPI_INT, 0, MPI_ANY_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Imrecv(incoming, LONG, MPI_INT, &message, &requests[0]);
  MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
  EXPECT(incoming[LONG - 1] == 7 + LONG - 1);
}

static void
truncation_is_an_error_of_the_receive_alone(void)
{
  MPI_Comm comm;

  MPI_Comm_dup(MPI_COMM_WORLD, &comm);
  MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
  for (int count = 4; count <= LONG; count += LONG - 4) {
    fill(0);
    if (rank == 0)
      EXPECT(MPI_Send(outgoing, count, MPI_INT, 1, 0, comm) == MPI_SUCCESS);
    else
      EXPECT_ERROR(MPI_Recv(incoming, 2, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE), MPI_ERR_TRUNCATE);
    EXPECT(incoming[2] == -1);
  }
  MPI_Comm_free(&comm);
}

static void
a_buffer_that_suffices_under_mpich_holds_all(void)
{
  enum {
    MESSAGES = 10,
    MPICH_OVERHEAD = 96
  };
  static double space[MESSAGES * (sizeof(double) + MPICH_OVERHEAD) / sizeof(double)];
  void *detached;
  int detached_size;

  MPI_Buffer_attach(space, sizeof space);
  for (int i = 0; i < MESSAGES; i++)
    MPI_Bsend(&i, 1, MPI_INT, 0, 0, MPI_COMM_SELF);
  for (int i = 0; i < MESSAGES; i++) {
    MPI_Recv(incoming, 1, MPI_INT, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE);
    EXPECT(incoming[0] == i);
  }
  MPI_Buffer_detach(&detached, &detached_size);
}

static void
finalizing_delivers_a_buffered_send(void)
{
  static char space[sizeof outgoing + MPI_BSEND_OVERHEAD];

  fill(3);
  if (rank == 0) {
    MPI_Buffer_attach(space, sizeof space);
    MPI_Bsend(outgoing, LONG, MPI_INT, 1, 0, MPI_COMM_WORLD);
  } else {
    usleep(10000);
    MPI_Recv(incoming, LONG, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    EXPECT(incoming[LONG - 1] == 3 + LONG - 1);
  }
}

PARTS(each_mode_delivers_short_and_long_messages, a_synchronous_send_waits_for_its_receive,
      a_short_message_fills_part_of_a_freed_type, replacing_swaps_long_strided_buffers,
      nobody_sends_and_receives_nothing, a_matched_probe_hides_its_message,
      truncation_is_an_error_of_the_receive_alone, a_buffer_that_suffices_under_mpich_holds_all,
      finalizing_delivers_a_buffered_send)
