/* Part of mpi.h: the tool information interface. */
