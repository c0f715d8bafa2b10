/* Part of mpi.h: info objects. */
