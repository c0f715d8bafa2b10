#include "sim/nbc_schedules/users_algorithms.h"

#include "sim/nbc_schedules/catalogue.h"
#include "sim/nbc_schedules/schedule_private.h"

typedef struct {
  const Setting *parameters[COLL_MAX_PARAMETERS];
} Declared;

static Catalogue *everything;
static GHashTable *declared_by_algorithm;

static void
prepare(void)
{
  if (everything != NULL)
    return;
  everything = catalogue_new();
  declared_by_algorithm = g_hash_table_new(NULL, NULL);
}

gboolean
users_algorithms_add(const CollAlgorithm *algorithm, GError **error)
{
  Declared declared = {0};

  prepare();
  if (g_hash_table_contains(declared_by_algorithm, algorithm))
    return TRUE;
  for (int i = 0; i < COLL_MAX_PARAMETERS && algorithm->parameters[i].name != NULL; i++) {
    const CollParameter *given = &algorithm->parameters[i];
    declared.parameters[i] =
        settings_declare(algorithm->name, given->name, given->initial, given->help, error);
    if (declared.parameters[i] == NULL)
      return FALSE;
  }
  g_hash_table_insert(declared_by_algorithm, (gpointer) algorithm,
                      g_memdup2(&declared, sizeof declared));
  /* A name that is taken is for the caller's own catalogue to refuse. */
  catalogue_add(everything, algorithm, NULL);
  return TRUE;
}

const CollAlgorithm *
algorithm_find_anywhere(Collective collective, const char *name, GError **error)
{
  prepare();
  return catalogue_find(everything, collective, name, error);
}

double
sched_parameter(Sched *sched, const char *name)
{
  const Phase *phase = sched->frame->phase;

  prepare();
  const Declared *declared = g_hash_table_lookup(declared_by_algorithm, phase->algorithm);
  for (int i = 0; declared != NULL && i < COLL_MAX_PARAMETERS; i++)
    if (declared->parameters[i] != NULL &&
        g_strcmp0(phase->algorithm->parameters[i].name, name) == 0)
      return setting_get_number(declared->parameters[i], phase->args->settings);
  sched_fail(sched, "follows a request for the parameter '%s', which %s does not declare",
             name != NULL ? name : "", phase->algorithm->name);
  return 1; /* the builder goes on, and may divide by it */
}
