#include "sim/nbc_schedules/restrictions.h"

#include "sim/base/error.h"
#include "sim/nbc_schedules/patterns/line.h"
#include "sim/nbc_schedules/topology.h"

static gboolean
is_commutative(const CollArgs *args)
{
  return !collective_info(args->collective)->reduces || args->commutative;
}

static gboolean
is_exact(const CollArgs *args)
{
  return !collective_info(args->collective)->reduces || args->exact;
}

static gboolean
has_power_of_two(const CollArgs *args)
{
  return is_power_of_two(args->size);
}

static gboolean
has_even_size(const CollArgs *args)
{
  return args->size % 2 == 0 || args->size == 1;
}

static gboolean
fills_torus(const CollArgs *args)
{
  return args->topology == NULL || args->topology->dimensions > 0 || args->size == 1;
}

static gboolean
has_element_per_rank(const CollArgs *args)
{
  /* The ranks of a v form have different lengths, and would not agree. */
  return collective_info(args->collective)->uneven ||
         args->bytes / args->element >= (gsize) args->size;
}

static gboolean
has_switches(const CollArgs *args)
{
  return args->topology == NULL || args->topology->switches_reduce;
}

static gboolean
is_predefined(const CollArgs *args)
{
  return !collective_info(args->collective)->reduces || args->predefined;
}

static const struct {
  Needs need;
  gboolean (*met)(const CollArgs *args);
  const char *text;
} restrictions[] = {
    {NEEDS_COMMUTATIVE, is_commutative, "a commutative op"},
    {NEEDS_EXACT, is_exact, "a predefined op on integers (its ranks would round differently)"},
    {NEEDS_POWER_OF_TWO, has_power_of_two, "a power-of-two number of ranks"},
    {NEEDS_EVEN_SIZE, has_even_size, "an even number of ranks"},
    {NEEDS_TORUS, fills_torus, "ranks that fill a box of a torus, one to a host"},
    {NEEDS_ELEMENT_PER_RANK, has_element_per_rank, "at least as many elements as ranks"},
    {NEEDS_SWITCHES, has_switches,
     "switches that reduce (a star, fat tree or dragonfly, under fifo, with no background job)"},
    {NEEDS_SWITCHES, is_predefined, "a predefined op if it reduces"},
};

char *
algorithm_describe_needs(const CollAlgorithm *algorithm)
{
  GString *text = g_string_new(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(restrictions); i++)
    if (algorithm->needs & restrictions[i].need)
      g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "", restrictions[i].text);
  return g_string_free(text, FALSE);
}

const char *
algorithm_lacks(const CollAlgorithm *algorithm, const CollArgs *args)
{
  for (gsize i = 0; i < G_N_ELEMENTS(restrictions); i++)
    if ((algorithm->needs & restrictions[i].need) && !restrictions[i].met(args))
      return restrictions[i].text;
  if (algorithm->lacks == NULL)
    return NULL;
  if (args->topology != NULL)
    return algorithm->lacks(args);

  /* An algorithm's own test is promised a topology. */
  CollArgs placed = *args;
  placed.topology = topology_acquire(NULL, args->size, NULL);
  const char *lacking = algorithm->lacks(&placed);
  topology_release(placed.topology);
  return lacking;
}

gboolean
algorithm_admits(const CollAlgorithm *algorithm, const CollArgs *args, GError **error)
{
  const char *lacking = algorithm_lacks(algorithm, args);
  return lacking == NULL ||
         error_input(error, "%s's %s cannot serve this call on %d rank%s: it needs %s",
                     collective_info(args->collective)->name, algorithm->name, args->size,
                     args->size == 1 ? "" : "s", lacking);
}
