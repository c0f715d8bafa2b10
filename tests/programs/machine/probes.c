/* probes NAME BYTES: small patterns whose times have closed forms. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define MILLISECOND 1e-3

static int rank, ranks, bytes;
static char *buffer;

static void
to_last_rank(void)
{
  if (rank == 0)
    MPI_Send(buffer, bytes, MPI_BYTE, ranks - 1, 0, WORLD);
  if (rank == ranks - 1)
    MPI_Recv(buffer, bytes, MPI_BYTE, 0, 0, WORLD, MPI_STATUS_IGNORE);
}

static void
across_halves(void)
{
  if (rank < ranks / 2)
    MPI_Send(buffer, bytes, MPI_BYTE, rank + ranks / 2, 0, WORLD);
  else
    MPI_Recv(buffer, bytes, MPI_BYTE, rank - ranks / 2, 0, WORLD, MPI_STATUS_IGNORE);
}

static void
from_rank_0_to_all(void)
{
  for (int peer = 1; rank == 0 && peer < ranks; peer++)
    MPI_Send(buffer, bytes, MPI_BYTE, peer, 0, WORLD);
  if (rank > 0)
    MPI_Recv(buffer, bytes, MPI_BYTE, 0, 0, WORLD, MPI_STATUS_IGNORE);
}

static void
busy_receiver(void)
{
  MPI_Request request;

  if (rank == 0) {
    MPI_Send(buffer, bytes, MPI_BYTE, 1, 0, WORLD);
    return;
  }
  MPI_Irecv(buffer, bytes, MPI_BYTE, 0, 0, WORLD, &request);
  MPIX_Compute(MILLISECOND);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

/* The short message must not pass the long one, nor the last the first. */
static void
long_then_short(void)
{
  const int sizes[] = {bytes, 1, bytes / 2};
  MPI_Status status;

  for (int i = 0; i < 3; i++) {
    if (rank == 0)
      MPI_Send(buffer, sizes[i], MPI_BYTE, 1, i, WORLD);
    else if (MPI_Recv(buffer, bytes, MPI_BYTE, 0, MPI_ANY_TAG, WORLD, &status), status.MPI_TAG != i)
      MPI_Abort(WORLD, 1);
  }
}

static void
compute_only(void)
{
  MPIX_Compute(MILLISECOND);
}

#define PROBE(name)                                                                                \
  {                                                                                                \
#name, name                                                                                    \
  }

static const struct {
  const char *name;
  void (*run)(void);
} probes[] = {PROBE(to_last_rank),  PROBE(across_halves),   PROBE(from_rank_0_to_all),
              PROBE(busy_receiver), PROBE(long_then_short), PROBE(compute_only)};

int
main(int argc, char **argv)
{
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &ranks);
  bytes = atoi(argv[2]);
  buffer = calloc(bytes + 1, 1);
  for (size_t i = 0; i < sizeof probes / sizeof *probes; i++)
    if (strcmp(argv[1], probes[i].name) == 0)
      probes[i].run();
  free(buffer);
  MPI_Finalize();
  return 0;
}
