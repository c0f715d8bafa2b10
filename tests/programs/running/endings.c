/* After 5 us, rank 1 fails in the way that the argument names. The line to be reported is marked
 * with that name. */
#include <assert.h>
#include <err.h>
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LARGE (1 << 20)

static const char *how;
static int *nowhere;
static void (*no_function)(void);
static char room[LARGE];

static int
asked(const char *name)
{
  return strcmp(how, name) == 0;
}

/* clang-format off */
static int recurse(int depth) { return depth < 0 ? 0 : recurse(depth + 1) + 1; } /* recursion */
static int large_frame(void) { char frame[64 * LARGE]; return frame[0] = 1; }    /* frame */
static void loop_forever(void) { for (;;) continue; }                            /* loop */
/* clang-format on */

static void
bad_op(void *in, void *inout, int *count, MPI_Datatype *type)
{
  *nowhere = 1; /* op */
}

static void
fail(void)
{
  MPI_Request request;
  if (asked("null"))
    *nowhere = 1; /* null */
  if (asked("libc"))
    puts((char *) nowhere + 8); /* libc */
  if (asked("call"))
    no_function(); /* call */
  if (asked("recursion"))
    recurse(0);
  if (asked("frame"))
    large_frame();
  assert(!asked("assert")); /* assert */
  if (asked("abort"))
    MPI_Abort(MPI_COMM_WORLD, 7); /* abort */
  if (asked("exit"))
    exit(4); /* exit */
  if (asked("errx"))
    errx(5, "giving up");
  if (asked("pointer"))
    MPI_Comm_size(MPI_COMM_WORLD, nowhere + 2); /* pointer */
  if (asked("buffer"))
    MPI_Isend((char *) nowhere + 8, LARGE, MPI_BYTE, 0, 0, MPI_COMM_WORLD, &request); /* buffer */
  /* As Ctrl-C does, this signals the process group, which the test has made for this run. */
  if (asked("loop") && usleep(100) == 0 && kill(0, SIGINT) == 0)
    loop_forever();
  if (asked("calls") && usleep(100) == 0 && kill(0, SIGINT) == 0)
    for (;;)
      usleep(1);
}

int
main(int argc, char **argv)
{
  int rank, sum;
  MPI_Op op;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  how = argv[1];
  printf("rank %d was here", rank);
  usleep(5);

  if (rank == 1)
    fail();
  if (rank == 0 && asked("buffer"))
    MPI_Recv(room, LARGE, MPI_BYTE, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  if (asked("op")) {
    MPI_Op_create(bad_op, 1, &op);
    MPI_Reduce(&rank, &sum, 1, MPI_INT, op, 1, MPI_COMM_WORLD);
  }
  MPI_Barrier(MPI_COMM_WORLD); /* barrier */
  if (rank != 1 || !asked("unfinalized"))
    MPI_Finalize();
  return 0;
}
