/* Part of mpi.h: error handlers, classes and codes. */
