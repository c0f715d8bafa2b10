#include "sim/nbc_schedules/patterns/swing.h"

#include "sim/nbc_schedules/patterns/butterfly.h"

/* (1 - (-2)^(step + 1)) / 3 */
static gint64
distance(int step)
{
  const gint64 power = (gint64) 2 << step;
  return (1 + (step % 2 == 0 ? power : -power)) / 3;
}

static int
log2_of(int power)
{
  return g_bit_nth_lsf((gulong) power, -1);
}

int
swing_peer(int index, int step, int size)
{
  return sched_wrap(index % 2 == 0 ? index + distance(step) : index - distance(step), size);
}

/* ---- One dimension ---- */

/* Which bit of a rank's key says what half it keeps in that step. */
static int
bit_of_step(int step, int size)
{
  return (step + 1) % log2_of(size);
}

/* Peers of a step differ in its bit of their keys, and agree in those of the steps before. */
static int
key_of(int index, int size)
{
  return index % 2 == 0 ? index : swing_peer(index, log2_of(size) - 1, size) + 1;
}

static int
index_of(int key, int size)
{
  return key % 2 == 0 ? key : swing_peer(key - 1, log2_of(size) - 1, size);
}

int
swing_half(int index, int step, int size)
{
  return key_of(index, size) >> bit_of_step(step, size) & 1;
}

int
swing_first_step(int from, int to, int size)
{
  const int differing = key_of(from, size) ^ key_of(to, size);
  int step = 0;
  while (!(differing >> bit_of_step(step, size) & 1))
    step++;
  return step;
}

/* Between a fold's groups and the indices in the port's direction, either way. */
static int
directed(const Port *port, int index, int size)
{
  return port->backwards ? sched_wrap(-index, size) : index;
}

/* ---- A port ---- */

typedef struct {
  int count;
  struct {
    int dimension, step;
  } round[BUTTERFLY_MAX_ROUNDS];
} Rounds;

static Rounds
rounds_of(const Port *port)
{
  Rounds rounds = {0};
  for (int step = 0; port->size >> step > 1; step++)
    for (int turn = 0; turn < port->dimensions; turn++) {
      const int dimension = port_dimension(port, turn);
      if (port->sides[dimension] >> step > 1) {
        rounds.round[rounds.count].dimension = dimension;
        rounds.round[rounds.count++].step = step;
      }
    }
  return rounds;
}

static Butterfly
swing_butterfly(const Port *port)
{
  const Rounds rounds = rounds_of(port);
  Butterfly butterfly = {.width = 2, .size = 1 << rounds.count, .rounds = rounds.count};
  for (int round = 0; round < rounds.count; round++) {
    const Fold fold = fold_new(port_ring(port, rounds.round[round].dimension), 2);
    const int step = rounds.round[round].step, size = fold.groups;
    const int index = directed(port, fold_own_group(&fold), size);
    const int peer = fold_agent(&fold, directed(port, swing_peer(index, step, size), size));
    const int half = key_of(index, size) >> bit_of_step(step, size) & 1;
    butterfly.round[round] = half == 0 ? (ButterflyRound){0, port->rank, peer - port->rank}
                                       : (ButterflyRound){1, peer, port->rank - peer};
  }
  return butterfly;
}

static int
own_place(const Port *port)
{
  const Butterfly butterfly = swing_butterfly(port);
  return butterfly_place(&butterfly);
}

static int
owner(const Port *port, int place)
{
  const Rounds rounds = rounds_of(port);
  int keys[TOPOLOGY_MAX_DIMENSIONS] = {0};
  for (int round = rounds.count - 1; round >= 0; round--, place /= 2) {
    const int dimension = rounds.round[round].dimension;
    keys[dimension] |= place % 2 << bit_of_step(rounds.round[round].step, port->sides[dimension]);
  }
  int position = 0;
  for (int dimension = port->dimensions - 1; dimension >= 0; dimension--) {
    const int side = port->sides[dimension];
    position = position * side + directed(port, index_of(keys[dimension], side), side);
  }
  return port_rank_at(port, position);
}

static StepId
reduce_scatter(Sched *sched, const Port *port, const Parts *input, Buf result, StepId after)
{
  const Butterfly butterfly = swing_butterfly(port);
  return butterfly_reduce_scatter(sched, &butterfly, input, result, after);
}

static StepId
allgather(Sched *sched, const Port *port, const Parts *vector, StepId after)
{
  const Butterfly butterfly = swing_butterfly(port);
  return butterfly_allgather(sched, &butterfly, vector, after);
}

const PortScheme swing_scheme = {own_place, owner, reduce_scatter, allgather};

/* ---- Allreduce ---- */

static StepId
whole_vector_allreduce(Sched *sched, const CollArgs *args, PortUse use, Buf input, StepId after)
{
  const int ports = port_count(args, use);
  const StepId mark = sched_mark(sched);
  for (int index = 0; index < ports; index++) {
    const Port port = port_new(args, index);
    const Butterfly butterfly = swing_butterfly(&port);
    butterfly_allreduce(sched, &butterfly, sched_part(args, input, index, ports),
                        sched_part(args, sched_output(args), index, ports), after);
  }
  return sched_end_round(sched, mark, after);
}

void
swing_allreduce(Sched *sched, const CollArgs *args, SwingForm form, PortUse use)
{
  const Port port = port_new(args, 0);
  const Buf output = sched_output(args);
  Buf vector = sched_input(args);
  Fold folds[TOPOLOGY_MAX_DIMENSIONS];
  StepId done = STEP_NONE;
  gboolean sits_out = FALSE;
  int folded = 0, places = 1;

  for (; folded < port.dimensions && !sits_out; folded++) {
    folds[folded] = fold_new(port_ring(&port, folded), 2);
    done = fold_reduce(sched, &folds[folded], &vector, output, done);
    sits_out = fold_sits_out(&folds[folded]);
    places *= folds[folded].groups;
  }
  if (!sits_out)
    done = form == SWING_HALVING
               ? ports_allreduce(sched, args, &swing_scheme, use, places, vector, done)
               : whole_vector_allreduce(sched, args, use, vector, done);
  while (folded-- > 0)
    done = fold_bcast(sched, &folds[folded], output, done);
}
