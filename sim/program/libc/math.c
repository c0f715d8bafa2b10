/* The library's arithmetic is not instrumented, so each call counts as a typical one. */
#include "sim/program/compute.h"
#include "sim/program/libc/replacements.h"

#include <math.h>

#define SQRT_TIME (3 * TIME_NS)
#define EXP_TIME (5 * TIME_NS)
#define SINE_TIME (10 * TIME_NS)
#define POWER_TIME (13 * TIME_NS)

#define FUNCTIONS(ONE, TWO)                                                                        \
  ONE(sqrt, SQRT_TIME)                                                                             \
  ONE(cbrt, POWER_TIME)                                                                            \
  TWO(hypot, EXP_TIME)                                                                             \
  TWO(pow, POWER_TIME)                                                                             \
  ONE(exp, EXP_TIME)                                                                               \
  ONE(exp2, EXP_TIME)                                                                              \
  ONE(expm1, SINE_TIME)                                                                            \
  ONE(log, EXP_TIME)                                                                               \
  ONE(log2, EXP_TIME)                                                                              \
  ONE(log10, SINE_TIME)                                                                            \
  ONE(log1p, SINE_TIME)                                                                            \
  ONE(sin, SINE_TIME)                                                                              \
  ONE(cos, SINE_TIME)                                                                              \
  ONE(tan, SINE_TIME)                                                                              \
  ONE(asin, SINE_TIME)                                                                             \
  ONE(acos, SINE_TIME)                                                                             \
  ONE(atan, SINE_TIME)                                                                             \
  TWO(atan2, POWER_TIME)                                                                           \
  ONE(sinh, POWER_TIME)                                                                            \
  ONE(cosh, SINE_TIME)                                                                             \
  ONE(tanh, POWER_TIME)                                                                            \
  ONE(erf, SINE_TIME)                                                                              \
  ONE(erfc, POWER_TIME)                                                                            \
  TWO(fmod, SINE_TIME)

#define COUNTED(type, name, duration, parameters, arguments)                                       \
  static type counted_##name parameters                                                            \
  {                                                                                                \
    compute_count(duration);                                                                       \
    return name arguments;                                                                         \
  }
#define OF_ONE(name, duration)                                                                     \
  COUNTED(double, name, duration, (double x), (x))                                                 \
  COUNTED(float, name##f, (duration) / 2, (float x), (x))
#define OF_TWO(name, duration)                                                                     \
  COUNTED(double, name, duration, (double x, double y), (x, y))                                    \
  COUNTED(float, name##f, (duration) / 2, (float x, float y), (x, y))

FUNCTIONS(OF_ONE, OF_TWO)

/* Compilers make this of a sine and a cosine of one angle. */
static void
counted_sincos(double angle, double *sine, double *cosine)
{
  compute_count(POWER_TIME);
  sincos(angle, sine, cosine);
}

#define ROWS(name, duration) REPLACE(#name, counted_##name), REPLACE(#name "f", counted_##name##f),

const Replacement math_replacements[] = {REPLACE("sincos", counted_sincos),
                                         FUNCTIONS(ROWS, ROWS){0}};
