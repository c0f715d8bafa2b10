/* Counting from the root, the odd ranks are one subtree of Open MPI's binary tree and the even ones
 * the other, so each rank has a neighbour with the half that it lacks. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/collective.h"
#include "sim/nbc_schedules/patterns/pipeline.h"

static void
send_halves(Sched *sched, const CollArgs *args, const Line *line, const Tree *tree)
{
  const StepId mark = sched_mark(sched);
  for (int half = 0; half < tree_child_count(tree); half++) {
    const Subtree child = tree_child(tree, half);
    g_auto(Tree) branch = {TREE_NO_PARENT, tree->own, g_array_new(FALSE, FALSE, sizeof child)};
    g_array_append_val(branch.children, child);
    tree_pass_down(sched, args, &branch, sched_part(args, sched_output(args), half, 2));
  }
  if (args->size % 2 == 0)
    sched_send(sched, sched_part(args, sched_output(args), 1, 2), line_rank(line, -1),
               sched_join_since(sched, mark));
}

static void
build(Sched *sched, const CollArgs *args)
{
  /* As Open MPI does, when the halves are shorter than a segment. */
  if (args->segment != SEGMENT_WHOLE && args->segment > args->bytes / 2) {
    tree_bcast(sched, args, TREE_CHAIN);
    return;
  }
  const Line line = line_from(args, args->root);
  g_auto(Tree) tree = tree_new(args, TREE_BINARY_INTERLEAVED, args->root);
  if (line.own == 0) {
    send_halves(sched, args, &line, &tree);
    return;
  }
  const int half = (line.own + 1) % 2, peer = line_rank(&line, line.own + (half == 0 ? 1 : -1));
  const Buf own = sched_part(args, sched_output(args), half, 2);
  const Buf other = sched_part(args, sched_output(args), !half, 2);
  const StepId mark = sched_mark(sched);

  tree_pass_down(sched, args, &tree, own);
  if (peer == args->root)
    sched_recv(sched, other, peer, sched_join_since(sched, mark));
  else
    sched_exchange(sched, own, peer, other, peer, sched_join_since(sched, mark));
}

const CollAlgorithm bcast_split_binary_tree = {
    .name = "split-binary-tree",
    .collectives = "ibcast",
    .summary = "a half down each subtree of a binary tree, then neighbours swap halves",
    .build = build,
};
