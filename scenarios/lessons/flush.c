/* Lesson 6: flush against flush_local.
 *
 * Rank 0 puts two blocks from one buffer. MPI_Win_flush_local is enough to fill the buffer again;
 * only after MPI_Win_flush may rank 1 be told to read.
 *
 *   simulate --platform star:2 --scenario flush.c --set compute=declared --timeline flush.png
 */
#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define BLOCK 8192

static void
write_blocks(MPI_Win win)
{
  static char buffer[BLOCK];

  memset(buffer, 'a', BLOCK);
  double start = MPI_Wtime();
  MPI_Put(buffer, BLOCK, MPI_CHAR, 1, 0, BLOCK, MPI_CHAR, win);
  MPI_Win_flush_local(1, win); /* the buffer is ours again */
  printf("first block: %.1f us\n", (MPI_Wtime() - start) * 1e6);

  usleep(2); /* stands for computation */
  memset(buffer, 'b', BLOCK);
  start = MPI_Wtime();
  MPI_Put(buffer, BLOCK, MPI_CHAR, 1, BLOCK, BLOCK, MPI_CHAR, win);
  MPI_Win_flush(1, win); /* both blocks are in rank 1's window */
  printf("second block: %.1f us\n", (MPI_Wtime() - start) * 1e6);
}

int
main(int argc, char **argv)
{
  static char blocks[2][BLOCK];
  int rank;
  MPI_Win win;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  memset(blocks, '-', sizeof blocks);
  MPI_Win_create(blocks, sizeof blocks, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &win);

  MPI_Win_lock_all(MPI_MODE_NOCHECK, win); /* nobody takes an exclusive lock, so none is sent */
  if (rank == 0) {
    write_blocks(win);
    MPI_Send(NULL, 0, MPI_CHAR, 1, 0, MPI_COMM_WORLD);
  } else if (rank == 1) {
    MPI_Recv(NULL, 0, MPI_CHAR, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Win_sync(win);
    printf("rank 1 reads %c and %c\n", blocks[0][BLOCK - 1], blocks[1][BLOCK - 1]);
  }
  usleep(1);
  MPI_Win_unlock_all(win);

  MPI_Win_free(&win);
  MPI_Finalize();
  return 0;
}
