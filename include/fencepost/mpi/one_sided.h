/* Part of mpi.h: one-sided communication. */
