#include "sim/study/exploration/frontier.h"

typedef struct {
  GArray *steps, *reversals;
  guint next;
} Source;

struct Frontier {
  GQueue sources;
  guint length, executions;
  GHashTable *holders; /* by fact, a sorted GArray of the executions that have it */
  GHashTable *classes; /* the sums of the executions' facts */
  GHashTable *tried;   /* those of the guides' */
};

static void
source_free(gpointer data)
{
  Source *source = data;

  g_array_unref(source->steps);
  g_array_unref(source->reversals);
  g_free(source);
}

Frontier *
frontier_new(void)
{
  Frontier *frontier = g_new0(Frontier, 1);

  frontier->holders = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  frontier->classes = g_hash_table_new(NULL, NULL);
  frontier->tried = g_hash_table_new(NULL, NULL);
  return frontier;
}

void
frontier_free(Frontier *frontier)
{
  g_queue_clear_full(&frontier->sources, source_free);
  g_hash_table_unref(frontier->holders);
  g_hash_table_unref(frontier->classes);
  g_hash_table_unref(frontier->tried);
  g_free(frontier);
}

static gpointer
sum_of_facts(const GArray *steps)
{
  guint64 sum = 0;

  for (guint i = 0; i < steps->len; i++)
    sum += step_at(steps, i)->fact;
  return GSIZE_TO_POINTER(sum);
}

gboolean
frontier_add(Frontier *frontier, GArray *steps, GArray *reversals)
{
  if (!g_hash_table_add(frontier->classes, sum_of_facts(steps)))
    return FALSE;
  for (guint i = 0; i < steps->len; i++) {
    gpointer fact = GSIZE_TO_POINTER(step_at(steps, i)->fact);
    GArray *holders = g_hash_table_lookup(frontier->holders, fact);
    if (holders == NULL) {
      holders = g_array_new(FALSE, FALSE, sizeof(guint));
      g_hash_table_insert(frontier->holders, fact, holders);
    }
    g_array_append_val(holders, frontier->executions);
  }
  frontier->executions++;
  frontier->length += reversals->len;
  if (reversals->len > 0) {
    const Source source = {g_array_ref(steps), g_array_ref(reversals), 0};
    g_queue_push_tail(&frontier->sources, g_memdup2(&source, sizeof source));
  }
  return TRUE;
}

static int
compare_numbers(gconstpointer a, gconstpointer b)
{
  const guint first = *(const guint *) a, second = *(const guint *) b;
  return (first > second) - (first < second);
}

static int
compare_lengths(gconstpointer a, gconstpointer b)
{
  return compare_numbers(&(*(GArray *const *) a)->len, &(*(GArray *const *) b)->len);
}

static gboolean
is_covered(const Frontier *frontier, const GArray *guide)
{
  g_autoptr(GPtrArray) lists = g_ptr_array_new();

  for (guint i = 0; i < guide->len; i++) {
    GArray *holders =
        g_hash_table_lookup(frontier->holders, GSIZE_TO_POINTER(step_at(guide, i)->fact));
    if (holders == NULL)
      return FALSE;
    g_ptr_array_add(lists, holders);
  }
  g_ptr_array_sort(lists, compare_lengths);

  const GArray *rarest = lists->pdata[0];
  for (guint i = 0; i < rarest->len; i++) {
    guint agreed = 1;
    while (agreed < lists->len &&
           g_array_binary_search(lists->pdata[agreed], &g_array_index(rarest, guint, i),
                                 compare_numbers, NULL))
      agreed++;
    if (agreed == lists->len)
      return TRUE;
  }
  return FALSE;
}

/* Its steps share their pasts with the source. */
static GArray *
borrow_guide(const Source *source, const Step *reversal)
{
  GArray *guide = g_array_new(FALSE, FALSE, sizeof(Step));

  for (guint i = 0; i < source->steps->len; i++)
    if (!past_has_step(&step_at(source->steps, i)->past, reversal->replaces))
      g_array_append_vals(guide, step_at(source->steps, i), 1);
  return g_array_append_vals(guide, reversal, 1);
}

static GArray *
copy_guide(const GArray *guide)
{
  GArray *copy = g_array_append_vals(steps_new(), guide->data, guide->len);

  for (guint i = 0; i < copy->len; i++)
    step_at(copy, i)->past = past_copy(&step_at(guide, i)->past);
  return copy;
}

GArray *
frontier_take(Frontier *frontier)
{
  for (Source *source; (source = g_queue_peek_head(&frontier->sources)) != NULL;) {
    if (source->next == source->reversals->len) {
      source_free(g_queue_pop_head(&frontier->sources));
      continue;
    }
    g_autoptr(GArray) guide = borrow_guide(source, step_at(source->reversals, source->next++));
    frontier->length--;
    if (g_hash_table_add(frontier->tried, sum_of_facts(guide)) && !is_covered(frontier, guide))
      return copy_guide(guide);
  }
  return NULL;
}

guint
frontier_length(const Frontier *frontier)
{
  return frontier->length;
}
