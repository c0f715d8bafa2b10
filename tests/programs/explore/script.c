/* Does what its arguments say, one for each rank, and adds a line to the file "outcomes" with all
 * that the ranks saw. Each action is a letter and a rank, or * for any:
 *
 *   s send   r receive   i start a receive   w wait for any of those   p probe once
 *   x swap a cell atomically   l swap a cell under an exclusive lock */
#include <mpi.h>
#include <stdio.h>

#define MOST 8

static int rank, started, values[MOST];
static MPI_Request requests[MOST];
static MPI_Win atomic, locked;

static int
act(char action, int peer)
{
  int seen = 0, mine = rank + 1, flag;
  MPI_Status status;

  if (action == 's') {
    MPI_Send(&mine, 1, MPI_INT, peer, 0, MPI_COMM_WORLD);
  } else if (action == 'r') {
    MPI_Recv(&seen, 1, MPI_INT, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  } else if (action == 'i') {
    MPI_Irecv(&values[started], 1, MPI_INT, peer, 0, MPI_COMM_WORLD, &requests[started]);
    started++;
  } else if (action == 'w') {
    MPI_Waitany(started, requests, &flag, MPI_STATUS_IGNORE);
    seen = 4 * flag + values[flag];
  } else if (action == 'p') {
    MPI_Iprobe(peer, 0, MPI_COMM_WORLD, &flag, &status);
    seen = flag ? status.MPI_SOURCE + 1 : 0;
  } else if (action == 'x') {
    MPI_Fetch_and_op(&mine, &seen, MPI_INT, peer, 0, MPI_REPLACE, atomic);
    MPI_Win_flush(peer, atomic);
  } else {
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, peer, 0, locked);
    MPI_Get(&seen, 1, MPI_INT, peer, 0, 1, MPI_INT, locked);
    MPI_Win_flush(peer, locked);
    MPI_Put(&mine, 1, MPI_INT, peer, 0, 1, MPI_INT, locked);
    MPI_Win_unlock(peer, locked);
  }
  return seen;
}

int
main(int argc, char **argv)
{
  static int cells[2];
  unsigned seen = 0, all[3];

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Win_create(&cells[0], sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &atomic);
  MPI_Win_create(&cells[1], sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &locked);
  MPI_Win_lock_all(0, atomic);
  for (const char *at = argv[rank + 1]; *at != '\0'; at += 2)
    seen = seen * 17 + (unsigned) act(at[0], at[1] == '*' ? MPI_ANY_SOURCE : at[1] - '0');
  MPI_Win_unlock_all(atomic);
  MPI_Allgather(&seen, 1, MPI_UNSIGNED, all, 1, MPI_UNSIGNED, MPI_COMM_WORLD);
  FILE *file = rank == 0 ? fopen("outcomes", "a") : NULL;
  if (file != NULL) {
    fprintf(file, "%u %u %u\n", all[0], all[1], all[2]);
    fclose(file);
  }
  MPI_Win_free(&atomic);
  MPI_Win_free(&locked);
  MPI_Finalize();
  return 0;
}
