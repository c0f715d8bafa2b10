/* The arguments of put, get and the accumulates, in all their forms. */
#pragma once

#include "sim/mpi/arguments.h"

typedef struct {
  const void *address;
  MPI_Count count;
  MPI_Datatype type;
} BufferArgs;

/* The arguments of any of these calls. A get's origin buffer is its `result`. */
typedef struct {
  RmaKind kind;
  BufferArgs origin, result;
  const void *compare;
  MPI_Op op;
  struct {
    int rank;
    MPI_Aint displacement;
    MPI_Count count;
    MPI_Datatype type;
  } target;
  gboolean is_single; /* one element of a predefined type */
  gboolean has_request;
  MPI_Request *request;
  gboolean notifies;
  int counter;
} OperationArgs;

/* Checks them, and starts the operation. Returns what the entry point does. */
int operation_start(Call *call, MPI_Win handle, const OperationArgs *args);
