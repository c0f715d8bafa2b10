/* MPI 4.1 on a simulated cluster. A function that Fencepost lacks is not declared.
 *
 * These headers are C89 and C++98, so that any program can include them. */
#ifndef FENCEPOST_MPI_H
#define FENCEPOST_MPI_H

/* For a program that guards its use of MPIX_Compute. */
#define FENCEPOST 1

#define MPI_VERSION 4
#define MPI_SUBVERSION 1

/* Declares a function under both its names, as the profiling interface requires. */
#define FENCEPOST_MPI(result, name, parameters)                                                    \
  result MPI_##name parameters;                                                                    \
  result PMPI_##name parameters

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "fencepost/mpi/constants.h"
#include "fencepost/mpi/handles.h"

#include "fencepost/mpi/attributes.h"
#include "fencepost/mpi/collectives.h"
#include "fencepost/mpi/communicators.h"
#include "fencepost/mpi/datatypes.h"
#include "fencepost/mpi/environment.h"
#include "fencepost/mpi/errors.h"
#include "fencepost/mpi/info.h"
#include "fencepost/mpi/io.h"
#include "fencepost/mpi/one_sided.h"
#include "fencepost/mpi/ops.h"
#include "fencepost/mpi/point_to_point.h"
#include "fencepost/mpi/removed.h"
#include "fencepost/mpi/sessions.h"
#include "fencepost/mpi/tools.h"
#include "fencepost/mpi/topologies.h"

#define FENCEPOST_COUNT int
#define FENCEPOST_COUNTED(name, parameters)                                                        \
  int MPI_##name parameters;                                                                       \
  int PMPI_##name parameters
#include "fencepost/mpi/counted/all.h"

#define FENCEPOST_COUNT MPI_Count
#define FENCEPOST_COUNTED(name, parameters)                                                        \
  int MPI_##name##_c parameters;                                                                   \
  int PMPI_##name##_c parameters
#include "fencepost/mpi/counted/all.h"

#ifdef __cplusplus
}
#endif

#endif
