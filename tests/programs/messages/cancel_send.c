/* A send of any mode and size is either withdrawn or received, never both. On 2 ranks. */
#include "expect.h"

#include <string.h>

#define LONG 100000

typedef int Start(const void *, int, MPI_Datatype, int, int, MPI_Comm, MPI_Request *);

static Start *const modes[] = {MPI_Isend, MPI_Issend, MPI_Ibsend};
static char data[LONG], attached[LONG + MPI_BSEND_OVERHEAD];

static int
cancels(MPI_Request *request)
{
  MPI_Status status;
  int cancelled;

  MPI_Cancel(request);
  MPI_Cancel(request);
  MPI_Wait(request, &status);
  MPI_Test_cancelled(&status, &cancelled);
  return cancelled;
}

static void
expect_no_message(void)
{
  int found;

  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Iprobe(0, 0, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
  EXPECT(!found);
  MPI_Barrier(MPI_COMM_WORLD);
}

/* The attached buffer holds one long message, so cancelling must give its room back. */
static void
an_unmatched_message_is_gone(void)
{
  MPI_Request request;

  MPI_Buffer_attach(attached, sizeof attached);
  for (int i = 0; i < 12; i++) {
    if (rank == 0) {
      modes[i % 3](data, i % 2 ? LONG : 1, MPI_CHAR, 1, 0, MPI_COMM_WORLD, &request);
      MPIX_Compute(i < 6 ? 0 : 1e-3);
      EXPECT(cancels(&request));
    }
    expect_no_message();
  }
}

static void
a_matched_message_arrives(void)
{
  MPI_Request request;

  for (int i = 0; i < 6; i++) {
    const int count = i % 2 ? LONG : 1;
    memset(data, rank == 0 ? i + 1 : 0, sizeof data);
    if (rank == 1)
      MPI_Irecv(data, count, MPI_CHAR, 0, 0, MPI_COMM_WORLD, &request);
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0) {
      modes[i % 3](data, count, MPI_CHAR, 1, 0, MPI_COMM_WORLD, &request);
      EXPECT(!cancels(&request));
      memset(data, 0, sizeof data);
    } else {
      MPI_Wait(&request, MPI_STATUS_IGNORE);
      EXPECT(data[count - 1] == i + 1);
    }
    expect_no_message();
  }
}

static void
only_the_named_message_is_withdrawn(void)
{
  MPI_Request first, second;
  int values[] = {1, 2}, got;

  if (rank == 0) {
    MPI_Isend(&values[0], 1, MPI_INT, 1, 0, MPI_COMM_WORLD, &first);
    MPI_Send_init(&values[1], 1, MPI_INT, 1, 0, MPI_COMM_WORLD, &second);
    MPI_Start(&second);
    EXPECT(cancels(&second));
    values[1] = 3;
    MPI_Start(&second);
  }
  MPI_Barrier(MPI_COMM_WORLD);
  if (rank == 0) {
    MPI_Wait(&first, MPI_STATUS_IGNORE);
    MPI_Wait(&second, MPI_STATUS_IGNORE);
    MPI_Request_free(&second);
  }
  for (int expected = 1; rank == 1 && expected <= 3; expected += 2) {
    MPI_Recv(&got, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    EXPECT(got == expected);
  }
}

static void
a_send_to_nobody_is_not_cancelled(void)
{
  MPI_Request request;

  MPI_Isend(data, 1, MPI_CHAR, MPI_PROC_NULL, 0, MPI_COMM_WORLD, &request);
  EXPECT(!cancels(&request));
}

/* MPI 3.1, section 8.7: the cancellation must succeed, though the target may have finalized. */
static void
the_target_need_not_stay(void)
{
  MPI_Request request;

  if (rank != 0)
    return;
  MPI_Isend(data, 1, MPI_CHAR, 1, 0, MPI_COMM_WORLD, &request);
  MPIX_Compute(1);
  EXPECT(cancels(&request));
}

PARTS(an_unmatched_message_is_gone, a_matched_message_arrives, only_the_named_message_is_withdrawn,
      a_send_to_nobody_is_not_cancelled, the_target_need_not_stay)
