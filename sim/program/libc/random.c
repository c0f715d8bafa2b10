/* libc's generators, through their reentrant forms, so that each rank draws what a process would.
 */
#include "sim/program/compute.h"
#include "sim/program/libc/replacements.h"
#include "sim/program/loops.h"

#include <stdlib.h>

#define DRAW_TIME (4 * TIME_NS)

typedef struct {
  struct random_data additive;
  char *table; /* the one in use: `own_table`, or the program's */
  gint32 own_table[32];
  struct drand48_data linear;
} Generators;

static Generators *
generators(void)
{
  Generators *state = rank_part(rank_current(), PART_RANDOM, sizeof *state, NULL);
  if (G_UNLIKELY(state->table == NULL)) {
    state->table = (char *) state->own_table;
    initstate_r(1, state->table, sizeof state->own_table, &state->additive);
  }
  compute_count(DRAW_TIME);
  loop_note_effect();
  return state;
}

static long
rank_random(void)
{
  gint32 value;
  random_r(&generators()->additive, &value);
  return value;
}

static int
rank_rand(void)
{
  return (int) rank_random();
}

static void
rank_srandom(unsigned seed)
{
  srandom_r(seed, &generators()->additive);
}

static char *
exchange_table(Generators *state, char *table)
{
  char *previous = state->table;
  state->table = table;
  return previous;
}

static char *
rank_initstate(unsigned seed, char *table, size_t size)
{
  Generators *state = generators();
  return initstate_r(seed, table, size, &state->additive) == 0 ? exchange_table(state, table)
                                                               : NULL;
}

static char *
rank_setstate(char *table)
{
  Generators *state = generators();
  return setstate_r(table, &state->additive) == 0 ? exchange_table(state, table) : NULL;
}

static double
rank_drand48(void)
{
  double value;
  drand48_r(&generators()->linear, &value);
  return value;
}

static long
rank_lrand48(void)
{
  long value;
  lrand48_r(&generators()->linear, &value);
  return value;
}

static long
rank_mrand48(void)
{
  long value;
  mrand48_r(&generators()->linear, &value);
  return value;
}

static void
rank_srand48(long seed)
{
  srand48_r(seed, &generators()->linear);
}

static unsigned short *
rank_seed48(unsigned short seed[3])
{
  struct drand48_data *linear = &generators()->linear;
  seed48_r(seed, linear);
  return linear->__old_x;
}

static void
rank_lcong48(unsigned short parameters[7])
{
  lcong48_r(parameters, &generators()->linear);
}

const Replacement random_replacements[] = {
    REPLACE("rand", rank_rand),
    REPLACE("random", rank_random),
    REPLACE("srand", rank_srandom),
    REPLACE("srandom", rank_srandom),
    REPLACE("initstate", rank_initstate),
    REPLACE("setstate", rank_setstate),
    REPLACE("drand48", rank_drand48),
    REPLACE("lrand48", rank_lrand48),
    REPLACE("mrand48", rank_mrand48),
    REPLACE("srand48", rank_srand48),
    REPLACE("seed48", rank_seed48),
    REPLACE("lcong48", rank_lcong48),
    {0},
};
