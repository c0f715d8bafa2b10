/* Sessions, in a program that never calls MPI_Init. */
#include "../messages/expect.h"

#include <string.h>

static void
halves_meet(MPI_Group world)
{
  int ranges[2][3] = {{0, size - 1, 2}, {1, size - 1, 2}}, others;
  MPI_Group halves[2];
  MPI_Comm inter;

  for (int i = 0; i < 2; i++)
    MPI_Group_range_incl(world, 1, &ranges[i], &halves[i]);
  MPI_Intercomm_create_from_groups(halves[rank % 2], 0, halves[1 - rank % 2], 0, "halves",
                                   MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &inter);
  MPI_Allreduce(&(int){1}, &others, 1, MPI_INT, MPI_SUM, inter);
  EXPECT(others == (size + rank % 2) / 2);
  MPI_Comm_disconnect(&inter);
  for (int i = 0; i < 2; i++)
    MPI_Group_free(&halves[i]);
}

static void
its_buffer_serves_what_derives_from_it(MPI_Session session, MPI_Comm comm)
{
  MPI_Comm copy;
  void *address;
  int got, room;

  MPI_Comm_dup(comm, &copy);
  EXPECT_ERROR(MPI_Bsend(&rank, 1, MPI_INT, rank, 0, copy), MPI_ERR_BUFFER);
  MPI_Session_attach_buffer(session, MPI_BUFFER_AUTOMATIC, 0);
  EXPECT_ERROR(MPI_Bsend(&rank, 1, MPI_INT, rank, 0, copy), MPI_SUCCESS);
  MPI_Recv(&got, 1, MPI_INT, rank, 0, copy, MPI_STATUS_IGNORE);
  MPI_Session_detach_buffer(session, &address, &room);
  EXPECT(got == rank && address == MPI_BUFFER_AUTOMATIC);
  MPI_Comm_free(&copy);
}

int
main(int argc, char **argv)
{
  for (int round = 0; round < 2; round++) {
    MPI_Session session;
    MPI_Group world;
    MPI_Comm comm;
    int initialized;

    MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_RETURN, &session);
    EXPECT_ERROR(MPI_Group_from_session_pset(session, "mpi://NONE", &world), MPI_ERR_ARG);
    MPI_Group_from_session_pset(session, "mpi://WORLD", &world);
    EXPECT_ERROR(MPI_Group_size(world, NULL), MPI_ERR_ARG);
    MPI_Comm_create_from_group(world, "all", MPI_INFO_NULL, MPI_ERRORS_RETURN, &comm);
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    MPI_Initialized(&initialized);
    EXPECT(!initialized);
    if (argc > 1 && strcmp(argv[1], "world") == 0)
      MPI_Barrier(MPI_COMM_WORLD);
    halves_meet(world);
    its_buffer_serves_what_derives_from_it(session, comm);
    MPI_Comm_free(&comm);
    MPI_Group_free(&world);
    MPI_Session_finalize(&session);
  }
  if (rank == 0)
    puts("ok");
  return 0;
}
