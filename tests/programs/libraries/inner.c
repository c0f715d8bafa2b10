/* A library that another needs. It has a name in common with the simulator. */
#include <stdlib.h>

int inner_seed;
static _Thread_local int calls;

__attribute__((constructor)) static void
begin(void)
{
  inner_seed = 100;
}

int
process_new(void)
{
  return inner_seed + ++calls;
}

int
inner_draw(void)
{
  return (int) lrand48();
}
