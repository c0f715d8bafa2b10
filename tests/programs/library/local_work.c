/* Computes for 1 ms, also inside an op, and packs and reduces 4,000 bytes. */
#include "expect.h"

static void
slow_first(void *in, void *inout, int *count, MPI_Datatype *datatype)
{
  int size;
  MPI_Type_size(*datatype, &size);
  memcpy(inout, in, (size_t) size * *count);
  MPIX_Compute(1e-3);
}

int
main(int argc, char **argv)
{
  static int in[1000] = {7}, out[1000];
  int position = 0;
  MPI_Op op;
  MPI_Init(&argc, &argv);
  MPI_Op_create(slow_first, 0, &op);
  MPIX_Compute(1e-3);
  MPI_Reduce_local(in, out, 1000, MPI_INT, op);
  EXPECT(out[0] == 7);
  MPI_Pack(in, 1000, MPI_INT, out, sizeof out, &position, MPI_COMM_WORLD);
  printf("%.1f us\n", MPI_Wtime() * 1e6);
  return MPI_Finalize();
}
