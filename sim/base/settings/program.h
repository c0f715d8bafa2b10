/* The values of the choices in program.def, in the order in which their rows name them. */
#pragma once

enum {
  COMPUTE_AUTO,
  COMPUTE_DECLARED,
  COMPUTE_COUNTED,
  COMPUTE_MEASURED
};
