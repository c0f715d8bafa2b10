/* Part of mpi.h: datatypes and packing. */
