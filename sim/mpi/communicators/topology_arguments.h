/* What the calls on the three kinds of topology share. */
#pragma once

#include "sim/mpi/communicators.h"

/* A communicator that has a topology of that kind. */
int arg_topology(Call *call, MPI_Comm handle, TopologyKind kind, Comm **comm);
/* Gives the program as many of the values as it has room for. */
int ints_out(Call *call, const int *values, int count, int *to, int room, const char *what);
