/* Part of mpi.h, included twice: with FENCEPOST_COUNT as int, and as MPI_Count for the calls whose
 * names end in _c. MPI_Aint and MPI_Count are the same type here. */
#include "fencepost/mpi/counted/collectives.h"
#include "fencepost/mpi/counted/datatypes.h"
#include "fencepost/mpi/counted/point_to_point.h"

#undef FENCEPOST_COUNT
#undef FENCEPOST_COUNTED
