/* Many collectives are pending at once on communicators that overlap. The ranks start them in
 * different orders, free the communicators, and wait for the last first. */
#include "frame.h"

enum {
  COMMS = 3,
  EACH = 100
};

/* Communicator c leaves out the ranks that are c modulo COMMS. */
static int
sum_of_members(int comm, int size)
{
  int sum = 0;

  for (int rank = 0; rank < size; rank++)
    sum += rank % COMMS != comm ? rank + 1 : 0;
  return sum;
}

static void
run(int rank, int size)
{
  MPI_Comm comms[COMMS];
  MPI_Request requests[COMMS][EACH];
  int sums[COMMS][EACH];

  for (int c = 0; c < COMMS; c++)
    MPI_Comm_split(MPI_COMM_WORLD, rank % COMMS != c ? 0 : MPI_UNDEFINED, -rank, &comms[c]);
  for (int turn = 1; turn < COMMS; turn++) {
    const int c = (rank + turn) % COMMS;
    for (int i = 0; i < EACH; i++) {
      sums[c][i] = (rank + 1) * i;
      MPI_Iallreduce(MPI_IN_PLACE, &sums[c][i], 1, MPI_INT, MPI_SUM, comms[c], &requests[c][i]);
    }
    MPI_Comm_free(&comms[c]);
  }
  for (int i = EACH - 1; i >= 0; i--) {
    for (int turn = 1; turn < COMMS; turn++) {
      const int c = (rank + turn) % COMMS;
      MPI_Wait(&requests[c][i], MPI_STATUS_IGNORE);
      CHECK(sums[c][i] == sum_of_members(c, size) * i);
    }
  }
}
