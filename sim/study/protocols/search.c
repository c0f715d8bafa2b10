#include "sim/study/protocols/search.h"

typedef struct {
  guint64 words[SEARCH_MAX_STEPS / 64];
} StepSet;

/* A point of the current execution. */
typedef struct {
  WorldStep step; /* that it takes there */
  StepSet before; /* the steps that happen before that one, in every order of its class */
  GArray *asleep; /* of WorldStep: those that would only lead to a class that is covered */
  GArray *to_try; /* of guint: items */
} Node;

struct Search {
  Node nodes[SEARCH_MAX_STEPS];
  int depth;    /* steps taken */
  int replayed; /* nodes whose item is given */
  int length;   /* nodes that count: past them, the execution repeats a class */
};

static gboolean
has(const StepSet *set, int step)
{
  return (set->words[step / 64] >> step % 64 & 1) != 0;
}

static void
add(StepSet *set, int step)
{
  set->words[step / 64] |= (guint64) 1 << step % 64;
}

static void
add_with_past(Search *search, StepSet *set, int step)
{
  for (int i = 0; i <= step / 64; i++)
    set->words[i] |= search->nodes[step].before.words[i];
  add(set, step);
}

static gboolean
conflict(const WorldStep *a, const WorldStep *b)
{
  return (a->writes & (b->reads | b->writes)) != 0 || (a->reads & b->writes) != 0;
}

static gboolean
is_asleep(const Node *node, guint item)
{
  for (guint i = 0; i < node->asleep->len; i++)
    if (g_array_index(node->asleep, WorldStep, i).item == item)
      return TRUE;
  return FALSE;
}

static void
open_node(Search *search)
{
  Node *node = &search->nodes[search->depth];

  if (node->asleep == NULL) {
    node->asleep = g_array_new(FALSE, FALSE, sizeof(WorldStep));
    node->to_try = g_array_new(FALSE, FALSE, sizeof(guint));
  }
  g_array_set_size(node->asleep, 0);
  g_array_set_size(node->to_try, 0);
  for (guint i = 0; search->depth > 0 && i < node[-1].asleep->len; i++)
    if (!conflict(&g_array_index(node[-1].asleep, WorldStep, i), &node[-1].step))
      g_array_append_val(node->asleep, g_array_index(node[-1].asleep, WorldStep, i));
}

gboolean
search_pick(Search *search, const GArray *enabled, guint *item)
{
  const Node *node = &search->nodes[search->depth];

  if (search->depth < search->replayed) {
    *item = node->step.item;
    return items_include(enabled, *item);
  }
  if (search->depth == search->length) {
    open_node(search);
    for (guint i = 0; i < enabled->len; i++) {
      *item = g_array_index(enabled, guint, i);
      if (!is_asleep(node, *item)) {
        search->length++;
        return TRUE;
      }
    }
  }
  /* The ranks must get to their ends all the same. */
  *item = g_array_index(enabled, guint, 0);
  return TRUE;
}

/* Sees to it that some execution has the later step before the earlier one. It must begin, in the
 * earlier one's place, with a step that nothing between the two has to precede. */
static void
reverse_race(Search *search, int earlier, int later)
{
  Node *node = &search->nodes[earlier];
  StepSet between = {{0}};
  const guint *candidate = NULL;

  for (int step = earlier + 1; step <= later; step++) {
    const Node *other = &search->nodes[step];
    guint64 preceded = 0;
    if (step < later && has(&other->before, earlier))
      continue;
    for (int i = earlier / 64; i <= step / 64; i++)
      preceded |= other->before.words[i] & between.words[i];
    add(&between, step);
    if (preceded != 0)
      continue;
    if (items_include(node->to_try, other->step.item) || is_asleep(node, other->step.item))
      return;
    candidate = &other->step.item;
  }
  g_array_append_vals(node->to_try, candidate, 1);
}

void
search_note(Search *search, const WorldStep *step)
{
  const int later = search->depth++;
  Node *node = &search->nodes[later];
  StepSet races = {{0}};

  if (later < search->replayed - 1 || later >= search->length)
    return;
  node->step = *step;
  node->before = (StepSet){{0}};
  for (int i = 0; i < STEP_CAUSES; i++)
    if (step->causes[i] >= 0)
      add_with_past(search, &node->before, step->causes[i]);
  for (int earlier = later - 1; earlier >= 0; earlier--) {
    const WorldStep *other = &search->nodes[earlier].step;
    if (has(&node->before, earlier) || !conflict(other, step))
      continue;
    add_with_past(search, &node->before, earlier);
    if (!other->is_retry && !step->is_retry)
      add(&races, earlier);
  }
  for (int earlier = 0; earlier < later; earlier++)
    if (has(&races, earlier))
      reverse_race(search, earlier, later);
}

gboolean
search_next(Search *search)
{
  for (; search->length > 0; search->length--) {
    Node *node = &search->nodes[search->length - 1];
    g_array_append_val(node->asleep, node->step);
    for (guint i = 0; i < node->to_try->len; i++) {
      node->step.item = g_array_index(node->to_try, guint, i);
      if (!is_asleep(node, node->step.item)) {
        search->replayed = search->length;
        search->depth = 0;
        return TRUE;
      }
    }
  }
  return FALSE;
}

Search *
search_new(void)
{
  return g_new0(Search, 1);
}

void
search_free(Search *search)
{
  for (Node *node = search->nodes; node < search->nodes + SEARCH_MAX_STEPS && node->asleep != NULL;
       node++) {
    g_array_unref(node->asleep);
    g_array_unref(node->to_try);
  }
  g_free(search);
}
