/* Part of mpi.h: attributes of communicators and datatypes. */
