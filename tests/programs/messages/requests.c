/* The Wait and Test families, and persistent, cancelled and generalized requests. On 2 ranks. */
#include "expect.h"

static void
null_and_inactive_requests_are_empty(void)
{
  MPI_Request requests[2] = {MPI_REQUEST_NULL};
  MPI_Status status = {.MPI_TAG = 5};
  int index, flag, indices[2];

  MPI_Recv_init(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD, &requests[1]);
  MPI_Waitany(2, requests, &index, &status);
  EXPECT(index == MPI_UNDEFINED && status.MPI_TAG == MPI_ANY_TAG);
  MPI_Testany(2, requests, &index, &flag, &status);
  EXPECT(flag && index == MPI_UNDEFINED);
  MPI_Waitsome(2, requests, &index, indices, MPI_STATUSES_IGNORE);
  EXPECT(index == MPI_UNDEFINED);
  MPI_Wait(&requests[1], &status);
  EXPECT(requests[1] != MPI_REQUEST_NULL && count_of(&status, MPI_INT) == 0);
  MPI_Request_free(&requests[1]);
}

/* Rank 0 sends the message with this tag only when asked. */
static void
ask_for(int tag)
{
  MPI_Send(&tag, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
}

static void
only_what_has_arrived_completes(void)
{
  MPI_Request requests[3];
  MPI_Status statuses[3];
  int tag, index, flag, indices[3];

  for (int i = 0; i < 3 && rank == 0; i++) {
    MPI_Recv(&tag, 1, MPI_INT, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Send(NULL, 0, MPI_INT, 1, tag, MPI_COMM_WORLD);
  }
  if (rank == 0)
    return;
  for (int i = 0; i < 3; i++)
    MPI_Irecv(NULL, 0, MPI_INT, 0, i, MPI_COMM_WORLD, &requests[i]);
  ask_for(2);
  MPI_Waitany(3, requests, &index, &statuses[0]);
  EXPECT(index == 2 && statuses[0].MPI_TAG == 2 && requests[2] == MPI_REQUEST_NULL);
  MPI_Testsome(3, requests, &index, indices, statuses);
  EXPECT(index == 0);

  ask_for(1);
  for (flag = 0; !flag;)
    MPI_Request_get_status(requests[1], &flag, MPI_STATUS_IGNORE);
  MPI_Testall(3, requests, &flag, statuses);
  EXPECT(!flag && requests[1] != MPI_REQUEST_NULL);
  MPI_Waitsome(3, requests, &index, indices, statuses);
  EXPECT(index == 1 && indices[0] == 1 && statuses[0].MPI_TAG == 1);

  ask_for(0);
  for (flag = 0; !flag;)
    MPI_Testall(3, requests, &flag, statuses);
  EXPECT(statuses[0].MPI_TAG == 0 && statuses[1].MPI_TAG == MPI_ANY_TAG);
}

static void
persistent_requests_outlive_their_communicator(void)
{
  MPI_Request requests[2];
  MPI_Comm comm;
  int out, in;

  MPI_Comm_dup(MPI_COMM_WORLD, &comm);
  MPI_Recv_init(&in, 1, MPI_INT, 1 - rank, 0, comm, &requests[0]);
  MPI_Ssend_init(&out, 1, MPI_INT, 1 - rank, 0, comm, &requests[1]);
  MPI_Comm_free(&comm);
  for (int round = 0; round < 3; round++) {
    out = 10 * round + rank;
    MPI_Startall(2, requests);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    EXPECT(in == 10 * round + 1 - rank);
  }
  MPI_Request_free(&requests[0]);
  MPI_Request_free(&requests[1]);
}

static int
cancels(MPI_Request *request)
{
  MPI_Status status;
  int cancelled;

  MPI_Cancel(request);
  MPI_Wait(request, &status);
  MPI_Test_cancelled(&status, &cancelled);
  return cancelled;
}

static void
only_an_unmatched_receive_is_cancelled(void)
{
  MPI_Request request;
  int value = -1;

  MPI_Recv_init(&value, 1, MPI_INT, 0, 0, MPI_COMM_SELF, &request);
  MPI_Start(&request);
  EXPECT(cancels(&request));
  MPI_Start(&request);
  MPI_Ssend(&rank, 1, MPI_INT, 0, 0, MPI_COMM_SELF);
  EXPECT(!cancels(&request) && value == rank);
  MPI_Request_free(&request);
}

static void
an_error_is_in_its_own_status(void)
{
  MPI_Request requests[2];
  MPI_Status statuses[2];
  int pair[2] = {0}, first, second;

  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  MPI_Irecv(&first, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, &requests[0]);
  MPI_Irecv(&second, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, &requests[1]);
  MPI_Send(pair, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD);
  MPI_Send(pair, 2, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD);
  EXPECT_ERROR(MPI_Waitall(2, requests, statuses), MPI_ERR_IN_STATUS);
  EXPECT(statuses[0].MPI_ERROR == MPI_SUCCESS);
  EXPECT_ERROR(statuses[1].MPI_ERROR, MPI_ERR_TRUNCATE);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_ARE_FATAL);
}

typedef struct {
  int cancels, frees;
} Tally;

static int
query_tally(void *tally, MPI_Status *status)
{
  MPI_Status_set_cancelled(status, ((Tally *) tally)->cancels > 0);
  return MPI_Status_set_elements(status, MPI_INT, 6);
}

static int
free_tally(void *tally)
{
  ((Tally *) tally)->frees++;
  return MPI_SUCCESS;
}

static int
cancel_tally(void *tally, int complete)
{
  ((Tally *) tally)->cancels += complete;
  return MPI_SUCCESS;
}

static void
generalized_requests_call_back(void)
{
  Tally tally = {0};
  MPI_Request request;
  MPI_Status status;
  int flag;

  MPI_Grequest_start(query_tally, free_tally, cancel_tally, &tally, &request);
  MPI_Test(&request, &flag, &status);
  EXPECT(!flag);
  MPI_Grequest_complete(request);
  MPI_Request_get_status(request, &flag, &status);
  EXPECT(flag && count_of(&status, MPI_INT) == 6 && tally.frees == 0);
  EXPECT(cancels(&request) && tally.frees == 1);
}

static void
many_requests_complete_in_order(void)
{
  enum {
    MANY = 50000
  };
  MPI_Request *requests = malloc(MANY * sizeof *requests);
  int *values = malloc(MANY * sizeof *values);

  for (int i = 0; i < MANY; i++) {
    values[i] = rank == 0 ? i : -1;
    if (rank == 0)
      MPI_Isend(&values[i], 1, MPI_INT, 1, 0, MPI_COMM_WORLD, &requests[i]);
    else
      MPI_Irecv(&values[i], 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &requests[i]);
  }
  MPI_Waitall(MANY, requests, MPI_STATUSES_IGNORE);
  for (int i = 0; i < MANY; i++)
    EXPECT(values[i] == i && requests[i] == MPI_REQUEST_NULL);
  free(values);
  free(requests);
}

static void
a_freed_send_still_goes(void)
{
  static char message[100000];
  MPI_Request request;

  if (rank == 0) {
    message[sizeof message - 1] = 'z';
    MPI_Isend(message, sizeof message, MPI_CHAR, 1, 0, MPI_COMM_WORLD, &request);
    MPI_Request_free(&request);
  } else {
    MPI_Recv(message, sizeof message, MPI_CHAR, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    EXPECT(message[sizeof message - 1] == 'z');
  }
}

PARTS(null_and_inactive_requests_are_empty, only_what_has_arrived_completes,
      persistent_requests_outlive_their_communicator, only_an_unmatched_receive_is_cancelled,
      an_error_is_in_its_own_status, generalized_requests_call_back,
      many_requests_complete_in_order, a_freed_send_still_goes)
