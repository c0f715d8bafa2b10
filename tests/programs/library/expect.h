#pragma once

#include <mpi.h>
#include <stdio.h>
#include <string.h>

#define EXPECT(condition)                                                                          \
  ((condition) ? 0 : (fprintf(stderr, "not so: %s\n", #condition), MPI_Abort(MPI_COMM_WORLD, 1)))
