/* The scatter-based broadcasts as the libraries have them. Pieces are rounded up, so the last ones
 * are short or empty, and recursive doubling does not fold. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/parts.h"
#include "sim/nbc_schedules/patterns/relay.h"
#include "sim/nbc_schedules/patterns/ring.h"
#include "sim/nbc_schedules/patterns/tree.h"

/* What a member gets of the scatter. In MPICH's nonblocking one, every rank takes itself to hold
 * all from its own piece to the end, and sends its first child all from that one's piece on. */
static Buf
scattered_to(const CollArgs *args, const Parts *vector, Subtree subtree)
{
  const int member = sched_wrap(subtree.first - args->root, args->size);
  const gboolean is_first_child = member & 2 * (member & -member);
  return parts_range(vector, member,
                     !args->blocking && is_first_child ? args->size - member : subtree.count);
}

static StepId
scatter(Sched *sched, const CollArgs *args, gsize unit, Parts *vector)
{
  g_auto(Tree) tree = tree_new(args, TREE_BINOMIAL, args->root);
  StepId done = STEP_NONE;

  *vector = parts_even(sched_output(args), args->size, unit);
  vector->longest = (args->bytes / unit + args->size - 1) / args->size * unit;
  if (tree.parent == TREE_NO_PARENT)
    vector->discard = sched_scratch(sched, args->size > 1 ? args->bytes : 0);
  else if (scattered_to(args, vector, tree.own).length > 0)
    done = sched_recv(sched, scattered_to(args, vector, tree.own), tree.parent, done);

  for (int index = 0; index < tree_child_count(&tree); index++) {
    const Subtree child = tree_child(&tree, index);
    if (scattered_to(args, vector, child).length > 0)
      done = sched_send(sched, scattered_to(args, vector, child), child.rank, done);
  }
  return done;
}

static void
scatter_and_double(Sched *sched, const CollArgs *args, gsize unit)
{
  const Line line = line_from(args, args->root);
  Parts vector;
  StepId done = scatter(sched, args, unit, &vector);

  for (int run = 1; run < line.size; run *= 2) {
    const int own = line.own & -run, other = own ^ run, count = run_length(&line, other, run);
    if (count == 0)
      continue;
    const Buf landing = parts_landing(&vector, other, count);
    const int peer = line_rank(&line, line.own ^ run);
    if ((line.own ^ run) < line.size)
      done = sched_exchange(sched, parts_range(&vector, own, run_length(&line, own, run)), peer,
                            landing, peer, done);
    done = relay_to_unpaired(sched, &line, run, parts_range(&vector, other, count), landing, done);
  }
}

static void
scatter_and_go_round(Sched *sched, const CollArgs *args, gsize unit)
{
  const Line ring = line_from(args, args->root);
  Parts vector;
  const StepId scattered = scatter(sched, args, unit, &vector);
  ring_allgather(sched, &ring, &vector, scattered);
}

/* MPICH cuts at any byte. */
static void
build_doubling_mpich(Sched *sched, const CollArgs *args)
{
  scatter_and_double(sched, args, 1);
}

static void
build_ring_mpich(Sched *sched, const CollArgs *args)
{
  scatter_and_go_round(sched, args, 1);
}

static void
build_doubling_openmpi(Sched *sched, const CollArgs *args)
{
  scatter_and_double(sched, args, assumed_element(args));
}

static void
build_ring_openmpi(Sched *sched, const CollArgs *args)
{
  scatter_and_go_round(sched, args, assumed_element(args));
}

const CollAlgorithm bcast_scatter_doubling_allgather_mpich = {
    .name = "scatter-doubling-allgather",
    .collectives = "ibcast",
    .build = build_doubling_mpich,
};

const CollAlgorithm bcast_scatter_ring_allgather_mpich = {
    .name = "scatter-ring-allgather",
    .collectives = "ibcast",
    .build = build_ring_mpich,
};

const CollAlgorithm bcast_scatter_doubling_allgather_openmpi = {
    .name = "scatter-doubling-allgather",
    .collectives = "ibcast",
    .build = build_doubling_openmpi,
};

const CollAlgorithm bcast_scatter_ring_allgather_openmpi = {
    .name = "scatter-ring-allgather",
    .collectives = "ibcast",
    .build = build_ring_openmpi,
};
