#include "sim/nbc_schedules/catalogue.h"

#include "sim/base/error.h"
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/selection/mpich.h"
#include "sim/nbc_schedules/selection/select.h"

#include <string.h>

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_"

struct Catalogue {
  GPtrArray *algorithms[COLL_COUNT];
};

typedef guint32 CollectiveSet;
#define COLLECTIVE_BIT(collective) ((CollectiveSet) 1 << (collective))

static const CollAlgorithm *const shipped[] = {
#define ALGORITHM(row) &(row),
#include "sim/nbc_schedules/algorithms/algorithms.def"
};

Catalogue *
catalogue_new(void)
{
  Catalogue *catalogue = g_new(Catalogue, 1);
  for (Collective collective = 0; collective < COLL_COUNT; collective++)
    catalogue->algorithms[collective] = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS(shipped); i++) {
    g_autoptr(GError) error = NULL;
    if (!catalogue_add(catalogue, shipped[i], &error))
      g_error("%s", error->message);
  }
  return catalogue;
}

gboolean
algorithm_is_shipped(const CollAlgorithm *algorithm)
{
  for (gsize i = 0; i < G_N_ELEMENTS(shipped); i++)
    if (shipped[i] == algorithm)
      return TRUE;
  return algorithm->preset != NULL;
}

void
catalogue_free(Catalogue *catalogue)
{
  if (catalogue == NULL)
    return;
  for (Collective collective = 0; collective < COLL_COUNT; collective++)
    g_ptr_array_unref(catalogue->algorithms[collective]);
  g_free(catalogue);
}

const CollAlgorithm *const *
catalogue_list(const Catalogue *catalogue, Collective collective)
{
  return (const CollAlgorithm *const *) catalogue->algorithms[collective]->pdata;
}

static const CollAlgorithm *
lookup(const Catalogue *catalogue, Collective collective, const char *name)
{
  for (const CollAlgorithm *const *each = catalogue_list(catalogue, collective); *each; each++)
    if (g_ascii_strcasecmp((*each)->name, name) == 0)
      return *each;
  return NULL;
}

/* Fails, with the nearest name that one of those collectives has. */
static gboolean
fail_unknown(const Catalogue *catalogue, CollectiveSet collectives, const char *what,
             const char *name, GError **error)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  for (Collective collective = 0; collective < COLL_COUNT; collective++) {
    if (!(collectives & COLLECTIVE_BIT(collective)))
      continue;
    for (const CollAlgorithm *const *each = catalogue_list(catalogue, collective); *each; each++)
      if (!g_ptr_array_find_with_equal_func(names, (*each)->name, g_str_equal, NULL))
        g_ptr_array_add(names, (gpointer) (*each)->name);
  }
  g_ptr_array_add(names, "auto");
  return error_unknown_name(error, what, name, (const char *const *) names->pdata);
}

const CollAlgorithm *
catalogue_find(const Catalogue *catalogue, Collective collective, const char *name, GError **error)
{
  const CollAlgorithm *algorithm = lookup(catalogue, collective, name);
  if (algorithm == NULL) {
    g_autofree char *what = g_strconcat(collective_info(collective)->name, " algorithm", NULL);
    fail_unknown(catalogue, COLLECTIVE_BIT(collective), what, name, error);
  }
  return algorithm;
}

/* ---- Adding ---- */

static gboolean
parse_collectives(const CollAlgorithm *algorithm, CollectiveSet *served, GError **error)
{
  g_auto(GStrv) names =
      g_strsplit_set(algorithm->collectives ? algorithm->collectives : "", ", ", 0);
  *served = 0;
  for (char **name = names; *name != NULL; name++) {
    Collective collective;
    if (**name == '\0')
      continue;
    if (!collective_find(*name, &collective, error))
      return FALSE;
    *served |= COLLECTIVE_BIT(collective);
  }
  return *served != 0 ||
         error_input(error, "algorithm '%s' names no .collectives", algorithm->name);
}

gboolean
algorithm_serves(const CollAlgorithm *algorithm, Collective collective)
{
  CollectiveSet served;
  return parse_collectives(algorithm, &served, NULL) && (served & COLLECTIVE_BIT(collective));
}

static gboolean
check_row(const CollAlgorithm *algorithm, GError **error)
{
  const char *name = algorithm->name;
  if (!g_ascii_isalnum(*name) || name[strspn(name, NAME_CHARACTERS)] != '\0')
    return error_input(error, "an algorithm's name is letters, digits, '-' and '_', unlike '%s'",
                       name);
  if (g_ascii_strcasecmp(name, "all") == 0 || g_ascii_strcasecmp(name, "auto") == 0)
    return error_input(error, "an algorithm cannot be named '%s'", name);
  return algorithm->build != NULL || error_input(error, "algorithm '%s' has no .build", name);
}

gboolean
catalogue_add(Catalogue *catalogue, const CollAlgorithm *algorithm, GError **error)
{
  CollectiveSet served;
  if (!check_row(algorithm, error) || !parse_collectives(algorithm, &served, error))
    return FALSE;

  for (Collective collective = 0; collective < COLL_COUNT; collective++) {
    if (!(served & COLLECTIVE_BIT(collective)))
      continue;
    const CollAlgorithm *namesake = lookup(catalogue, collective, algorithm->name);
    if (namesake == NULL)
      g_ptr_array_add(catalogue->algorithms[collective], (gpointer) algorithm);
    else if (namesake != algorithm)
      return error_input(error, "%s already has an algorithm named '%s'",
                         collective_info(collective)->name, algorithm->name);
  }
  return TRUE;
}

/* ---- Choosing ---- */

static gboolean
choose_everywhere(AlgorithmChoice *choice, const Catalogue *catalogue, const char *name,
                  GError **error)
{
  gboolean found = FALSE;
  for (Collective collective = 0; collective < COLL_COUNT; collective++) {
    const CollAlgorithm *algorithm = lookup(catalogue, collective, name);
    if (algorithm != NULL) {
      choice->named[collective] = algorithm;
      found = TRUE;
    }
  }
  return found || fail_unknown(catalogue, G_MAXUINT32, "algorithm", name, error);
}

gboolean
algorithm_choice_parse(AlgorithmChoice *choice, const Catalogue *catalogue, const char *text,
                       GError **error)
{
  g_auto(GStrv) parts = g_strsplit(text, "=", 2);
  if (g_strv_length(parts) < 2)
    return g_ascii_strcasecmp(text, "auto") == 0 ||
           choose_everywhere(choice, catalogue, text, error);

  Collective collective;
  if (!collective_find(g_strstrip(parts[0]), &collective, error))
    return FALSE;
  const char *name = g_strstrip(parts[1]);
  const gboolean automatic = g_ascii_strcasecmp(name, "auto") == 0;
  choice->named[collective] = automatic ? NULL : catalogue_find(catalogue, collective, name, error);
  return automatic || choice->named[collective] != NULL;
}

/* It is algorithm_choose that reports a file that cannot be read. */
static const CollRules *
rules_or_default(const Settings *settings)
{
  const CollRules *rules = selection_in_force(settings, NULL);
  return rules != NULL ? rules : mpich_default_rules();
}

CollArgs
coll_args_init(Collective collective, int rank, int size, const Settings *settings)
{
  return (CollArgs){.collective = collective,
                    .rank = rank,
                    .size = size,
                    .element = 1,
                    .commutative = true,
                    .predefined = true,
                    .exact = true,
                    .radix = (int) settings->coll_radix,
                    .window = (int) settings->coll_window,
                    .segment = settings->coll_segment,
                    .in_turn = settings->coll_fanout == COLL_FANOUT_IN_TURN,
                    .wave = {settings->coll_wave_overhead, settings->coll_wave_host,
                             settings->coll_wave_group, settings->coll_wave_global},
                    .rules = rules_or_default(settings),
                    .settings = settings};
}

const CollAlgorithm *
algorithm_auto(const CollArgs *args, const Settings *settings)
{
  return rules_choose(rules_or_default(settings), args, NULL);
}

const CollAlgorithm *
algorithm_choose(const AlgorithmChoice *choice, const CollArgs *args, const Settings *settings,
                 GError **error)
{
  const CollAlgorithm *named = choice != NULL ? choice->named[args->collective] : NULL;
  const CollRules *rules = selection_in_force(settings, error);

  if (rules == NULL)
    return NULL;
  if (named == NULL)
    return rules_choose(rules, args, error);
  return algorithm_admits(named, args, error) ? named : NULL;
}
