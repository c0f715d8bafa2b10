/* Part of mpi.h: groups and communicators. */
