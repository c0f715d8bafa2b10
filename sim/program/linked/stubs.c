/* The library that programs are linked against, so that the linker knows which MPI functions exist.
 * Inside the simulator the real ones come first, so these run only in a program started directly.
 */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((used)) static void
explain_how_to_run(void)
{
  fprintf(stderr,
          "%s was built by simulate-cc, so it runs inside the simulator:\n"
          "  simulate --platform star:4 --scenario %s -n 4 [-- its arguments]\n",
          program_invocation_short_name, program_invocation_name);
  exit(2);
}

#define STUB(name) void name(void) __attribute__((alias("explain_how_to_run")));
#include "mpi_functions.def"
