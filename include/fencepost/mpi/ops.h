/* Part of mpi.h: reduction operations. */
