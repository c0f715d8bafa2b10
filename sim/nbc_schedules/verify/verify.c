/* Which calls stand for all. Every combination of root, length, op and MPI_IN_PLACE is tried on the
 * first placement that the algorithm admits, and a few on each of the others. */
#include "sim/nbc_schedules/verify/verify.h"

#include "sim/base/error.h"
#include "sim/nbc_schedules/catalogue.h"
#include "sim/nbc_schedules/sample_call.h"
#include "sim/nbc_schedules/selection/select.h"
#include "sim/nbc_schedules/topology.h"
#include "sim/nbc_schedules/verify/made_up_layout.h"
#include "sim/nbc_schedules/verify/proofs.h"

#define ELEMENT 4
/* Past every threshold of `auto`, and several segments long. */
#define LONG_ELEMENTS (132 * 1024 + 1)
/* More than this many segments prove nothing new. */
#define MOST_SEGMENTS 20

typedef enum {
  OP_ON_FLOATS,
  OP_NOT_COMMUTATIVE,
  OP_ON_INTEGERS,
  OP_USERS_COMMUTATIVE,
} OpKind;

typedef struct {
  const VerifyRequest *request;
  VerifyOutcome *outcome;
  CollArgs shape;
  const char *placement;
  SampleForm form;
  GError **error;
} Trial;

gboolean
verify_call(const CollAlgorithm *algorithm, const CallSource *call, GError **error)
{
  g_autoptr(ScheduleSet) set = schedule_set_new(algorithm, call, error);
  if (set == NULL)
    return FALSE;
  for (int rank = 0; rank < call->size; rank++)
    if (!prove_no_conflicts(set, rank, error))
      return FALSE;
  if (!prove_remote_accesses(set, error))
    return FALSE;
  return call_source_args(call, 0).collective == COLL_BARRIER ? prove_barrier(set, error)
                                                              : prove_outputs(set, error);
}

static const char *const form_remarks[] = {
    [SAMPLE_REGULAR] = "",
    [SAMPLE_LOPSIDED] = ", other counts one way than back",
    [SAMPLE_OPEN_GRID] = ", a grid whose edges have MPI_PROC_NULL for neighbours",
    [SAMPLE_GRAPH] = ", the neighbours of a directed graph",
};

static void
name_the_call(const Trial *trial, const CollArgs *shape, GError *error)
{
  const CollectiveInfo *info = collective_info(shape->collective);
  const Settings *settings = trial->request->settings;
  GString *text = g_string_new(error->message);

  g_string_append_printf(text, " [%d rank%s, %s", shape->size, shape->size == 1 ? "" : "s",
                         trial->placement);
  if (info->output != SIDE_NONE)
    g_string_append_printf(text, ", %zu bytes%s", shape->bytes, info->uneven ? " on average" : "");
  if (shape->element != trial->shape.element)
    g_string_append_printf(text, " in elements of %zu", shape->element);
  g_string_append(text, form_remarks[trial->form]);
  if (info->rooted)
    g_string_append_printf(text, ", root %d", shape->root);
  if (info->reduces && !shape->predefined)
    g_string_append_printf(text, ", a user's op that %s",
                           shape->commutative ? "commutes" : "does not commute");
  if (shape->in_place)
    g_string_append(text, ", in place");
  if (shape->radix != settings->coll_radix || shape->window != settings->coll_window ||
      shape->segment != settings->coll_segment)
    g_string_append_printf(text, ", radix %d, window %d, segment %zu", shape->radix, shape->window,
                           shape->segment);
  if (shape->in_turn != trial->shape.in_turn)
    g_string_append_printf(text, ", fanout %s", shape->in_turn ? "in-turn" : "together");
  g_free(error->message);
  error->message = g_string_free(g_string_append_c(text, ']'), FALSE);
}

static gboolean
ranks_agree_on_restrictions(const CollAlgorithm *algorithm, const CallSource *call,
                            gboolean admitted, GError **error)
{
  for (int rank = 1; algorithm->lacks != NULL && rank < call->size; rank++) {
    const CollArgs args = call_source_args(call, rank);
    if ((algorithm_lacks(algorithm, &args) == NULL) != admitted) {
      g_set_error(error, FENCEPOST_ERROR, ERROR_FAILED,
                  "%s's %s: its .lacks admits the call at rank %d and refuses it at rank %d",
                  collective_info(args.collective)->name, algorithm->name, admitted ? 0 : rank,
                  admitted ? rank : 0);
      return FALSE;
    }
  }
  return TRUE;
}

/* Does nothing once a flaw is found. */
static void
try_one_form(Trial *trial, const CollArgs *shape)
{
  if (*trial->error != NULL)
    return;
  g_autoptr(SampleCall) sample = sample_call_new_as(shape, trial->form);
  const CallSource call = sample_call_source(sample);
  const CollArgs first = call_source_args(&call, 0);
  const CollAlgorithm *algorithm = trial->request->algorithm;
  if (algorithm == NULL)
    algorithm = algorithm_auto(&first, trial->request->settings);

  const char *lacking = algorithm_lacks(algorithm, &first);
  if (!ranks_agree_on_restrictions(algorithm, &call, lacking == NULL, trial->error) ||
      (lacking == NULL && !verify_call(algorithm, &call, trial->error)))
    name_the_call(trial, shape, *trial->error);
  else if (lacking != NULL)
    trial->outcome->lacking = lacking;
  else
    trial->outcome->proved++;
}

/* `auto` chooses otherwise for a blocking call. */
static void
try_call(Trial *trial, const CollArgs *shape)
{
  CollArgs blocking = *shape;
  blocking.blocking = true;
  try_one_form(trial, shape);
  if (trial->request->algorithm == NULL)
    try_one_form(trial, &blocking);
}

static void
set_op(CollArgs *shape, OpKind op)
{
  shape->commutative = op != OP_NOT_COMMUTATIVE;
  shape->predefined = op == OP_ON_FLOATS || op == OP_ON_INTEGERS;
  shape->exact = op == OP_ON_INTEGERS;
}

/* In the first of two kinds of op that the algorithm takes: what is right for floats is for
 * integers. */
static void
try_commutative(Trial *trial, CollArgs shape)
{
  const int proved = trial->outcome->proved;
  set_op(&shape, OP_ON_FLOATS);
  try_call(trial, &shape);
  set_op(&shape, OP_ON_INTEGERS);
  if (trial->outcome->proved == proved)
    try_call(trial, &shape);
}

static void
try_ops(Trial *trial, CollArgs shape)
{
  try_commutative(trial, shape);
  set_op(&shape, OP_NOT_COMMUTATIVE);
  if (collective_info(shape.collective)->reduces)
    try_call(trial, &shape);
}

static void
try_in_place_and_not(Trial *trial, CollArgs shape)
{
  try_ops(trial, shape);
  shape.in_place = true;
  if (collective_info(shape.collective)->has_in_place)
    try_ops(trial, shape);
}

/* Enough for every rank and port to have some, and divisible by little. */
static gsize
uneven_bytes(int ranks)
{
  return (6 * (gsize) ranks + 7) * ELEMENT;
}

static gsize
within_segments(const CollArgs *shape, gsize bytes)
{
  return shape->segment > 0 ? MIN(bytes, MOST_SEGMENTS * shape->segment / ELEMENT * ELEMENT)
                            : bytes;
}

static void
try_roots_and_lengths(Trial *trial)
{
  CollArgs shape = trial->shape;
  const CollectiveInfo *info = collective_info(shape.collective);
  const gsize longest = within_segments(&shape, (gsize) LONG_ELEMENTS * ELEMENT);
  const gsize lengths[] = {uneven_bytes(shape.size), ELEMENT, 0, longest};
  const int roots[] = {0, shape.size / 2, shape.size - 1};

  for (gsize i = 0; i < (info->output != SIDE_NONE ? G_N_ELEMENTS(lengths) : 1); i++)
    for (gsize j = 0; j < (info->rooted ? G_N_ELEMENTS(roots) : 1); j++) {
      shape.bytes = lengths[i];
      shape.root = roots[j];
      if (j == 0 || roots[j] != roots[j - 1])
        try_in_place_and_not(trial, shape);
    }
}

/* With other roots, ops and settings than the full trial's. */
static void
try_a_few(Trial *trial, int variation)
{
  CollArgs shape = trial->shape;
  const CollectiveInfo *info = collective_info(shape.collective);
  shape.bytes = uneven_bytes(shape.size);
  shape.root = info->rooted ? (2 * variation + 1) % shape.size : 0;
  shape.radix = 2 + variation % 4;
  shape.window = 1 + variation;
  shape.segment = shape.bytes / 3;
  shape.in_turn = variation % 2 == 1;
  set_op(&shape, OP_ON_INTEGERS);
  try_call(trial, &shape);

  shape.root = info->rooted ? shape.size - 1 - shape.root : 0;
  shape.in_place = info->has_in_place;
  try_ops(trial, shape);
}

/* One element, and a length between the full trial's: from 1 KiB to 256 KiB, by the variation. */
static void
try_other_lengths(Trial *trial, int variation)
{
  CollArgs shape = trial->shape;
  if (collective_info(shape.collective)->output == SIDE_NONE)
    return;
  shape.bytes = ELEMENT;
  try_commutative(trial, shape);
  shape.bytes = within_segments(&shape, ((gsize) 1024 << 2 * variation) + ELEMENT);
  set_op(&shape, OP_USERS_COMMUTATIVE);
  try_call(trial, &shape);
}

/* An odd number of bytes and, in a reduction, of longer elements. */
static void
try_other_elements(Trial *trial)
{
  CollArgs shape = trial->shape;
  const CollectiveInfo *info = collective_info(shape.collective);
  if (info->output == SIDE_NONE)
    return;
  shape.element = 1;
  shape.bytes = uneven_bytes(shape.size) / ELEMENT;
  try_commutative(trial, shape);
  shape.element = (gsize) 2 * ELEMENT;
  shape.bytes *= shape.element;
  if (info->reduces)
    try_commutative(trial, shape);
}

static void
try_form(Trial *trial, SampleForm form)
{
  CollArgs shape = trial->shape;
  shape.bytes = uneven_bytes(shape.size);
  trial->form = form;
  try_call(trial, &shape);
  trial->form = SAMPLE_REGULAR;
}

static void
try_irregular_calls(Trial *trial)
{
  const CollectiveInfo *info = collective_info(trial->shape.collective);
  if (info->output == SIDE_PER_NEIGHBOR) {
    try_form(trial, SAMPLE_OPEN_GRID);
    try_form(trial, SAMPLE_GRAPH);
  } else if (info->uneven && info->input == info->output) {
    try_form(trial, SAMPLE_LOPSIDED);
  }
}

static void
try_layout(Trial *trial, const Layout *layout, const char *placement, int variation)
{
  trial->placement = placement;
  trial->shape.topology = topology_acquire(layout, trial->shape.size, NULL);
  if (trial->outcome->proved == 0)
    try_roots_and_lengths(trial);
  try_a_few(trial, variation);
  try_other_lengths(trial, variation);
  try_other_elements(trial);
  try_irregular_calls(trial);
  topology_release(trial->shape.topology);
}

gboolean
verify_algorithm(const VerifyRequest *request, VerifyOutcome *outcome, GError **error)
{
  *outcome = (VerifyOutcome){0};
  if (request->ranks > VERIFY_MAX_RANKS)
    return error_input(error, "at most %d ranks can be verified, not %d", VERIFY_MAX_RANKS,
                       request->ranks);

  if (selection_in_force(request->settings, error) == NULL)
    return FALSE;

  GError *flaw = NULL;
  Trial trial = {request, outcome,
                 coll_args_init(request->collective, 0, request->ranks, request->settings),
                 .error = &flaw};
  trial.shape.element = collective_info(request->collective)->reduces ? ELEMENT : 1;

  if (request->layout != NULL)
    try_layout(&trial, request->layout, "on the platform", 1);
  for (MadeUpPlacement placement = 0; request->layout == NULL && placement < MADE_UP_COUNT;
       placement++) {
    g_autoptr(MadeUpLayout) made_up = made_up_layout_new(placement, request->ranks);
    try_layout(&trial, &made_up->layout, made_up->description, (int) placement);
  }

  if (outcome->proved > 0)
    outcome->lacking = NULL;
  if (flaw != NULL)
    g_propagate_error(error, flaw);
  return flaw == NULL;
}
