/* Part of mpi.h, included twice: with FENCEPOST_COUNT as int, and as MPI_Count for the calls whose
 * names end in _c. MPI_Aint and MPI_Count are the same type here. */
#include "collectives.h"
#include "datatypes.h"
#include "io.h"
#include "one_sided.h"
#include "point_to_point.h"

#undef FENCEPOST_COUNT
#undef FENCEPOST_COUNTED
