#include "sim/study/tuning/contenders.h"

#include "sim/nbc_schedules/selection/mpich.h"

#define MOST_SEGMENTS 64

static const int radices[] = {2, 4, 8};
static const gsize segments[] = {0, 4 << 10, 16 << 10, 64 << 10, 256 << 10, 1 << 20};

static CollRules *
rules_of(CollForm call, const Pick *pick)
{
  CollRules *rules = rules_new(NULL);
  rules_append_pick(rules, call, &(Criteria){0}, pick, "a contender");
  return rules;
}

gboolean
breaks_rank_order(const Tuning *tuning, CollForm call, const LibraryAlgorithm *algorithm)
{
  if (tuning_is_for_mpich(tuning) || !collective_info(call.collective)->reduces)
    return FALSE;
  g_autoptr(CollRules) rules = rules_of(call, &(Pick){algorithm, .radix = 2});
  const CollArgs ordered = {call.collective, .size = 4, .blocking = call.blocking, .bytes = 1024,
                            .element = 1};
  return rules_try(rules, &ordered, HIERARCHY_FLAT) == NULL;
}

gboolean
algorithm_is_called(const LibraryAlgorithm *algorithm, const char *name)
{
  g_autofree char *own = g_strdelimit(g_strdup(algorithm->name), "-", '_');
  g_autofree char *typed = g_strdelimit(g_strdup(name), "-", '_');
  return g_ascii_strcasecmp(own, typed) == 0;
}

static gboolean
is_wanted(const LibraryAlgorithm *algorithm, char *const *names)
{
  for (char *const *name = names; name != NULL && *name != NULL; name++)
    if (algorithm_is_called(algorithm, *name))
      return TRUE;
  return names == NULL;
}

static void
add_variants(GArray *contenders, RaceKey key, const LibraryAlgorithm *algorithm)
{
  const gsize trees = algorithm->takes & TAKES_TREE ? MPICH_TREE_COUNT : 1;
  const gsize widths = algorithm->takes & TAKES_RADIX ? G_N_ELEMENTS(radices) : 1;
  const gsize cuts = algorithm->takes & TAKES_SEGMENT ? G_N_ELEMENTS(segments) : 1;

  for (gsize i = 0; i < trees * widths * cuts; i++) {
    Contender contender = {.pick = {algorithm, widths > 1 ? radices[i / trees % widths] : 0,
                                    (int) (i % trees), segments[i / trees / widths]}};
    /* A pipeline needs few children to a rank, and k-nomial roots have many. */
    if (contender.pick.segment > 0 && contender.pick.tree != MPICH_TREE_KARY)
      continue;
    if (key.ranks > 0 && contender.pick.radix > key.ranks)
      continue;
    contender.rules = algorithm->runs != NULL ? rules_of(key.call, &contender.pick) : NULL;
    g_array_append_val(contenders, contender);
  }
}

static void
contender_clear(gpointer contender)
{
  g_clear_pointer(&((Contender *) contender)->rules, rules_free);
}

GArray *
contenders_new(const Tuning *tuning, RaceKey key, char *const *names)
{
  GArray *contenders = g_array_new(FALSE, FALSE, sizeof(Contender));

  g_array_set_clear_func(contenders, contender_clear);
  for (const LibraryAlgorithm *each = NULL; (each = library_next(tuning->library, key.call, each));)
    if (each->offer == OFFER_RACED && is_wanted(each, names) &&
        (each->runs != NULL || key.hierarchy != HIERARCHY_NODE_ROOTS) &&
        (tuning->commutative || !breaks_rank_order(tuning, key.call, each)))
      add_variants(contenders, key, each);
  return contenders;
}

gboolean
contender_suits(const Contender *contender, guint64 bytes)
{
  const gsize segment = contender->pick.segment;
  const gboolean is_longest = segment == segments[G_N_ELEMENTS(segments) - 1];
  return segment == 0 || (segment < bytes && (bytes / segment <= MOST_SEGMENTS || is_longest));
}
