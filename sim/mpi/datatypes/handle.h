/* Handles of derived datatypes. */
#pragma once

#include "sim/mpi/arguments.h"
#include "sim/runtime/datatype_build.h"

/* Hands a constructor's result to the program, or records that there was none. */
int datatype_publish(Call *call, Datatype *type, MPI_Datatype *handle);
/* That, and notes for MPI_Type_get_contents whether a large-count call made it. */
int datatype_publish_made(Call *call, gboolean large, Datatype *type, MPI_Datatype *handle);
/* Takes the handle back, without running delete callbacks. */
void datatype_withdraw(Call *call, MPI_Datatype *handle);
