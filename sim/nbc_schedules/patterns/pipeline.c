#include "sim/nbc_schedules/patterns/pipeline.h"

#define DEFAULT_SEGMENT ((gsize) 32 * 1024)
/* The default segment grows with the vector, so that the schedule does not. */
#define DEFAULT_MOST_SEGMENTS 1024
/* Segments on their way to one peer: the next one's handshake hides behind the one before. */
#define DEPTH 2

typedef struct {
  StepId sent[DEPTH];
} Stream;

typedef struct {
  Sched *sched;
  const Tree *tree;
  Buf input;  /* empty in a bcast */
  Buf output; /* also holds the partial sums on the way up */
  gsize segment;
  gboolean in_turn;           /* a segment goes to one child at a time */
  gboolean first_child_first; /* on the way up */
  gboolean children_precede;  /* their ranks are lower, so their sums are left operands */
  Buf from_children;
  Stream *streams; /* to each child, then to the parent */
} Pipeline;

typedef enum {
  UP = 1 << 0,
  DOWN = 1 << 1,
} Directions;

gsize
segment_length(const CollArgs *args, gsize by_default)
{
  const gsize segment =
      args->segment > 0 ? args->segment : MAX(by_default, args->bytes / DEFAULT_MOST_SEGMENTS);
  return MAX(segment / args->element, 1) * args->element;
}

Buf
segment_at(Buf whole, gsize segment, gsize number)
{
  const gsize offset = number * segment;
  return sched_slice(whole, offset, MIN(segment, whole.length - offset));
}

static StepId
stream_send(Pipeline *pipeline, int stream, gsize number, Buf data, int peer, StepId after)
{
  StepId *slot = &pipeline->streams[stream].sent[number % DEPTH];
  const StepId sent = sched_send(pipeline->sched, data, peer, after);
  if (number >= DEPTH)
    sched_also_after(pipeline->sched, sent, *slot);
  return *slot = sent;
}

/* The last child comes first: it is ready first and, in a tree of consecutive ranks, the nearest,
 * which keeps rank order. In a preorder tree the first is the nearest. */
static StepId
pass_up(Pipeline *pipeline, gsize number)
{
  Sched *sched = pipeline->sched;
  const Tree *tree = pipeline->tree;
  const int children = tree_child_count(tree);
  Buf sum = segment_at(pipeline->input, pipeline->segment, number);
  StepId done = STEP_NONE;

  for (int turn = 0; turn < children; turn++) {
    const int child = pipeline->first_child_first ? turn : children - 1 - turn;
    const gsize length = pipeline->input.length;
    const Buf incoming = segment_at(sched_slice(pipeline->from_children, child * length, length),
                                    pipeline->segment, number);
    const Buf result = segment_at(pipeline->output, pipeline->segment, number);
    const StepId received = sched_recv(sched, incoming, tree_child(tree, child).rank, STEP_NONE);
    const StepId added = pipeline->children_precede
                             ? sched_reduce(sched, incoming, sum, result, received)
                             : sched_reduce(sched, sum, incoming, result, received);
    done = sched_also_after(sched, added, done);
    sum = result;
  }
  if (tree->parent != TREE_NO_PARENT)
    return stream_send(pipeline, children, number, sum, tree->parent, done);
  return children > 0 ? done
                      : sched_copy(sched, sum,
                                   segment_at(pipeline->output, pipeline->segment, number), done);
}

static void
pass_down(Pipeline *pipeline, gsize number, StepId after)
{
  const Tree *tree = pipeline->tree;
  const Buf data = segment_at(pipeline->output, pipeline->segment, number);
  if (tree->parent != TREE_NO_PARENT)
    after = sched_recv(pipeline->sched, data, tree->parent, after);
  for (int child = 0; child < tree_child_count(tree); child++) {
    const StepId sent =
        stream_send(pipeline, child, number, data, tree_child(tree, child).rank, after);
    if (pipeline->in_turn)
      after = sent;
  }
}

/* On the way up only, a rank without an output gets scratch space for its sums. */
static void
run_pipeline(Pipeline *pipeline, Directions directions)
{
  Sched *sched = pipeline->sched;
  const int children = tree_child_count(pipeline->tree);
  const gsize length = MAX(pipeline->input.length, pipeline->output.length);
  if (!sched_has_room(sched, length / pipeline->segment))
    return;
  g_autofree Stream *streams = g_new(Stream, children + 1);
  pipeline->streams = streams;
  pipeline->from_children = sched_scratch(sched, children * pipeline->input.length);
  if (pipeline->output.length < length && children > 0)
    pipeline->output = sched_scratch(sched, length);

  for (gsize number = 0; number == 0 || number * pipeline->segment < length; number++) {
    const StepId reduced = directions & UP ? pass_up(pipeline, number) : STEP_NONE;
    if (directions & DOWN)
      pass_down(pipeline, number, reduced);
  }
}

static void
run_on_shape(Sched *sched, const CollArgs *args, TreeShape shape, int root, Buf output,
             Directions directions)
{
  const gboolean is_chain = shape == TREE_CHAIN || shape == TREE_CHAINS;
  g_auto(Tree) tree = tree_new(args, shape, root);
  Pipeline pipeline = {sched,
                       &tree,
                       sched_input(args),
                       output,
                       .segment = segment_length(args, is_chain ? DEFAULT_SEGMENT : args->bytes),
                       .in_turn = args->in_turn,
                       .first_child_first = shape == TREE_KNOMIAL_PREORDER && !args->commutative,
                       .children_precede = shape == TREE_IN_ORDER};
  run_pipeline(&pipeline, directions);
}

void
tree_bcast(Sched *sched, const CollArgs *args, TreeShape shape)
{
  run_on_shape(sched, args, shape, args->root, sched_output(args), DOWN);
}

void
tree_pass_down(Sched *sched, const CollArgs *args, const Tree *tree, Buf data)
{
  Pipeline pipeline = {sched,
                       tree,
                       BUF_EMPTY,
                       data,
                       .segment = segment_length(args, args->bytes),
                       .in_turn = args->in_turn};
  run_pipeline(&pipeline, DOWN);
}

void
tree_allreduce(Sched *sched, const CollArgs *args, TreeShape shape)
{
  run_on_shape(sched, args, shape, 0, sched_output(args), UP | DOWN);
}

void
tree_reduce(Sched *sched, const CollArgs *args, TreeShape shape)
{
  /* Only a tree from the first or the last rank has the operands in order. */
  const int top = shape == TREE_IN_ORDER ? args->size - 1 : args->commutative ? args->root : 0;
  if (top == args->root) {
    run_on_shape(sched, args, shape, top, sched_output(args), UP);
    return;
  }
  const Buf result = args->rank == top ? sched_scratch(sched, args->bytes) : sched_output(args);
  const StepId mark = sched_mark(sched);
  run_on_shape(sched, args, shape, top, result, UP);
  if (args->rank == top)
    sched_send(sched, result, args->root, sched_join_since(sched, mark));
  else if (args->rank == args->root)
    sched_recv(sched, result, top, sched_join_since(sched, mark));
}

void
twin_trees(Sched *sched, const CollArgs *args)
{
  const gboolean rooted = args->collective != COLL_ALLREDUCE;
  const Directions directions =
      (args->collective != COLL_BCAST ? UP : 0) | (args->collective != COLL_REDUCE ? DOWN : 0);

  for (int which = 0; which < 2; which++) {
    g_auto(Tree) tree = tree_new_twin(args, which, rooted ? args->root : TREE_NO_PARENT);
    Pipeline pipeline = {sched,
                         &tree,
                         sched_part(args, sched_input(args), which, 2),
                         sched_part(args, sched_output(args), which, 2),
                         .segment = segment_length(args, DEFAULT_SEGMENT),
                         .in_turn = args->in_turn};
    run_pipeline(&pipeline, directions);
  }
}
