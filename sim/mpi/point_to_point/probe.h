/* Receiving the message of a matched probe. */
#pragma once

#include "sim/mpi/point_to_point/p2p_call.h"

/* A receive of a claimed message, or of MPI_MESSAGE_NO_PROC. */
int arg_matched(Call *call, void *address, gint64 count, MPI_Datatype datatype,
                const MPI_Message *message, P2pCall *p2p);
/* Uses up the message, and with it perhaps the last reference to its communicator. */
int receive_matched(Call *call, const P2pCall *p2p, MPI_Message *message, Request **request);
