/* Part of mpi.h: process topologies. */
