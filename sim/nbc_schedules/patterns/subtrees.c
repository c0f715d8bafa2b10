#include "sim/nbc_schedules/patterns/subtrees.h"

/* The blocks of a rank's subtree: at the root in rank order, elsewhere from the subtree's first. */
typedef struct {
  const CollArgs *args;
  Buf blocks;
  int first;
} Holding;

/* A subtree's blocks. Only at the root can they wrap round the end of the buffer. */
typedef struct {
  Buf head, tail;
} Run;

static Holding
holding_new(Sched *sched, const CollArgs *args, const Tree *tree, Buf at_root, Buf own_block)
{
  if (tree->parent == TREE_NO_PARENT)
    return (Holding){args, at_root, 0};
  const gsize count = (gsize) tree->own.count;
  return (Holding){args, count > 1 ? sched_scratch(sched, count * args->bytes) : own_block,
                   tree->own.first};
}

static Run
run_of(const Holding *holding, int first, int count)
{
  const gsize block = holding->args->bytes, length = (gsize) count * block;
  const gsize offset = (gsize) sched_wrap(first - holding->first, holding->args->size) * block;
  const gsize head = MIN(length, holding->blocks.length - offset);
  return (Run){sched_slice(holding->blocks, offset, head),
               sched_slice(holding->blocks, 0, length - head)};
}

static void
receive_run(Sched *sched, Run run, int child)
{
  if (run.tail.length == 0) {
    sched_recv(sched, run.head, child, STEP_NONE);
    return;
  }
  const Buf joined = sched_scratch(sched, run.head.length + run.tail.length);
  const StepId received = sched_recv(sched, joined, child, STEP_NONE);
  sched_copy(sched, sched_slice(joined, 0, run.head.length), run.head, received);
  sched_copy(sched, sched_slice(joined, run.head.length, run.tail.length), run.tail, received);
}

static StepId
send_run(Sched *sched, Run run, int child, StepId after)
{
  if (run.tail.length == 0)
    return sched_send(sched, run.head, child, after);
  const Buf joined = sched_scratch(sched, run.head.length + run.tail.length);
  after = sched_copy(sched, run.head, sched_slice(joined, 0, run.head.length), after);
  after = sched_copy(sched, run.tail, sched_slice(joined, run.head.length, run.tail.length), after);
  return sched_send(sched, joined, child, after);
}

void
tree_gather(Sched *sched, const CollArgs *args, TreeShape shape)
{
  g_auto(Tree) tree = tree_new(args, shape, args->root);
  const Holding holding = holding_new(sched, args, &tree, sched_output(args), sched_input(args));
  const StepId mark = sched_mark(sched);

  for (int index = tree_child_count(&tree) - 1; index >= 0; index--) {
    const Subtree child = tree_child(&tree, index);
    receive_run(sched, run_of(&holding, child.first, child.count), child.rank);
  }
  if (holding.blocks.slot != SLOT_SEND)
    sched_copy(sched, sched_input(args), run_of(&holding, args->rank, 1).head, STEP_NONE);
  if (tree.parent != TREE_NO_PARENT)
    sched_send(sched, holding.blocks, tree.parent, sched_join_since(sched, mark));
}

/* Scatters serve one child at a time, so that the largest subtree need not share the link. */
void
tree_scatter(Sched *sched, const CollArgs *args, TreeShape shape)
{
  g_auto(Tree) tree = tree_new(args, shape, args->root);
  const Holding holding = holding_new(sched, args, &tree, sched_input(args), sched_output(args));
  const StepId held = tree.parent != TREE_NO_PARENT
                          ? sched_recv(sched, holding.blocks, tree.parent, STEP_NONE)
                          : STEP_NONE;
  StepId sent = held;
  for (int index = 0; index < tree_child_count(&tree); index++) {
    const Subtree child = tree_child(&tree, index);
    sent = send_run(sched, run_of(&holding, child.first, child.count), child.rank, sent);
  }
  sched_copy(sched, run_of(&holding, args->rank, 1).head, sched_output(args), held);
}

static Buf
parts_below(const CollArgs *args, const Parts *vector, Subtree subtree)
{
  return parts_range(vector, sched_wrap(subtree.first - args->root, args->size), subtree.count);
}

StepId
tree_scatter_vector(Sched *sched, const CollArgs *args, TreeShape shape, Parts *vector)
{
  g_auto(Tree) tree = tree_new(args, shape, args->root);
  StepId done = STEP_NONE;

  *vector = parts_even(sched_output(args), args->size, 1);
  if (tree.parent != TREE_NO_PARENT)
    done = sched_recv(sched, parts_below(args, vector, tree.own), tree.parent, done);
  else if (args->size > 1)
    vector->discard = sched_scratch(sched, args->bytes); /* the root's buffer may be read only */

  for (int index = 0; index < tree_child_count(&tree); index++) {
    const Subtree child = tree_child(&tree, index);
    done = sched_send(sched, parts_below(args, vector, child), child.rank, done);
  }
  return done;
}
