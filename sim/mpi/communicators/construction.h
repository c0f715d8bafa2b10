/* The frame of the calls that make a communicator: prepare, check the other arguments, announce,
 * start the set-up and conclude. */
#pragma once

#include "sim/comm_setup/comm_setup.h"
#include "sim/mpi/communicators.h"

typedef struct {
  Call *call;
  Comm *parent;
  Comm *made; /* for comm_setup to fill in */
  MPI_Comm *handle;
} Construction;

/* Checks `parent` with `arg_parent`, one of the arg_*comm, and nulls the result. */
int construction_prepare(Call *call, int (*arg_parent)(Call *, MPI_Comm, Comm **), MPI_Comm parent,
                         MPI_Comm *handle, Construction *construction);
/* Begins the operation, as a collective of the parent. */
void construction_announce(const Construction *construction);
/* Waits for the set-up, and gives the program the result. */
int construction_conclude(Construction *construction, Request *setup);
