/* Simulated time, as a program reads and spends it. */
#include "sim/mpi/call.h"
#include "sim/runtime/op.h"

/* Not a timed call: as in real libraries, reading the clock makes no progress and takes no lock. */
double
PMPI_Wtime(void)
{
  BEGIN_ANYTIME_CALL();
  Endpoint *endpoint = call->process->endpoint;
  /* A reduction op may be running in a packet handler, which cannot block. */
  if (op_datatype_in_use(call->process) == NULL)
    transport_poll(endpoint, POLL_CLOCK);
  return time_to_seconds(transport_now(endpoint));
}
MPI_ALIAS(Wtime);

double
PMPI_Wtick(void)
{
  return time_to_seconds(1);
}
MPI_ALIAS(Wtick);

int
PMPIX_Compute(double seconds)
{
  BEGIN_ANYTIME_CALL();
  TRY(REQUIRE(seconds >= 0 && seconds < time_to_seconds(TIME_LIMIT), MPI_ERR_ARG,
              "the duration is %g s, and must be from 0 to under %.0f s", seconds,
              time_to_seconds(TIME_LIMIT)));
  call_spend(call, time_from_seconds(seconds));
  return MPI_SUCCESS;
}
extern __typeof__(PMPIX_Compute) MPIX_Compute __attribute__((weak, alias("PMPIX_Compute")));
