/* Part of mpi.h: starting, ending and asking about MPI. */
