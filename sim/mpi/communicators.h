/* Groups and communicators as arguments and results of entry points. */
#pragma once

#include "sim/mpi/arguments.h"
#include "sim/runtime/comm.h"

/* The objects are borrowed. Each arg_*comm also sends the call's errors to that communicator. */
int arg_comm(Call *call, MPI_Comm handle, Comm **comm);
int arg_intracomm(Call *call, MPI_Comm handle, Comm **comm);
int arg_intercomm(Call *call, MPI_Comm handle, Comm **comm);
/* Also accepts one whose MPI_Comm_idup has not finished: for calls that need no id. */
int arg_comm_even_if_pending(Call *call, MPI_Comm handle, Comm **comm);
int arg_group(Call *call, MPI_Group handle, Group **group);
/* This too takes the call's errors. */
int arg_session(Call *call, MPI_Session handle, Session **session);
/* That the rank is between MPI_Init and MPI_Finalize, and not merely in a session. */
int arg_world_model(Call *call);

/* MPI_ERR_RANK unless 0 <= rank < size. `what` is like "destination". */
int arg_rank(Call *call, int rank, int size, const char *what);
int arg_tag(Call *call, int tag);

/* A handle for the program, which takes over the reference. */
MPI_Group group_handle_new(Call *call, Group *group);
