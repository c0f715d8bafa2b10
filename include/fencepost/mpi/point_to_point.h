/* Part of mpi.h: point-to-point communication, requests and statuses. */
