/* Two ranks, with messages and file accesses of known sizes. The argument says which. */
#include <mpi.h>
#include <string.h>

#define MEGABYTE 1000000

static char data[MEGABYTE];
static int rank;

static void
backlog(void)
{
  if (rank == 0)
    MPIX_Compute(1);
  for (int i = 0; i < 10000; i++)
    if (rank == 0)
      MPI_Recv(data, 4, MPI_CHAR, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    else
      MPI_Send(data, 4, MPI_CHAR, 0, 0, MPI_COMM_WORLD);
}

static void
write_file(void)
{
  MPI_File file;
  MPI_Request request;

  MPI_File_open(MPI_COMM_WORLD, "traffic.dat",
                MPI_MODE_CREATE | MPI_MODE_WRONLY | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, &file);
  if (rank == 0) {
    MPI_File_iwrite_at(file, 0, data, MEGABYTE, MPI_CHAR, &request);
    MPIX_Compute(0.55e-3);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }
  MPI_File_write_at_all(file, rank, data, 1, MPI_CHAR, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
}

static void
flush(void)
{
  MPI_Buffer_attach(MPI_BUFFER_AUTOMATIC, 0);
  if (rank == 0) {
    MPI_Bsend(data, MEGABYTE / 4, MPI_CHAR, 1, 0, MPI_COMM_WORLD);
    MPI_Buffer_flush();
  } else {
    MPIX_Compute(1e-3);
    MPI_Recv(data, MEGABYTE / 4, MPI_CHAR, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
}

/* Rank 0 cuts 32 bytes into 8 partitions, and rank 1 into 2. */
static void
exchange_partitions(void)
{
  const int partitions = rank == 0 ? 8 : 2;
  MPI_Request requests[2];

  MPI_Psend_init(data, partitions, 32 / partitions, MPI_CHAR, 1 - rank, 0, MPI_COMM_WORLD,
                 MPI_INFO_NULL, &requests[0]);
  MPI_Precv_init(data + 32, partitions, 32 / partitions, MPI_CHAR, 1 - rank, 0, MPI_COMM_WORLD,
                 MPI_INFO_NULL, &requests[1]);
  MPI_Startall(2, requests);
  MPI_Pready_range(0, partitions - 1, requests[0]);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  MPI_Request_free(&requests[0]);
  MPI_Request_free(&requests[1]);
}

int
main(int argc, char **argv)
{
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (strcmp(argv[1], "backlog") == 0)
    backlog();
  else if (strcmp(argv[1], "file") == 0)
    write_file();
  else if (strcmp(argv[1], "flush") == 0)
    flush();
  else
    exchange_partitions();
  MPI_Finalize();
  return 0;
}
