/* Part of mpi.h: collective communication. */
