#include "sim/nbc_schedules/selection/rules.h"

#include "sim/base/error.h"
#include "sim/nbc_schedules/restrictions.h"

typedef struct {
  TuningRule rule;
  CollAlgorithm algorithm; /* the rule's, with its preset */
} Entry;

struct CollRules {
  GPtrArray *entries[COLL_COUNT][2]; /* nonblocking, then blocking */
  GStringChunk *origins;
  const CollRules *schedule_rules;
};

CollRules *
rules_new(const CollRules *schedule_rules)
{
  CollRules *rules = g_new(CollRules, 1);
  for (Collective collective = 0; collective < COLL_COUNT; collective++)
    for (int blocking = 0; blocking < 2; blocking++)
      rules->entries[collective][blocking] = g_ptr_array_new_with_free_func(g_free);
  rules->origins = g_string_chunk_new(256);
  rules->schedule_rules = schedule_rules != NULL ? schedule_rules : rules;
  return rules;
}

void
rules_free(CollRules *rules)
{
  for (Collective collective = 0; collective < COLL_COUNT; collective++)
    for (int blocking = 0; blocking < 2; blocking++)
      g_ptr_array_unref(rules->entries[collective][blocking]);
  g_string_chunk_free(rules->origins);
  g_free(rules);
}

void
rules_append(CollRules *rules, CollForm call, const TuningRule *rule)
{
  Entry *entry = g_new0(Entry, 1);

  entry->rule = *rule;
  entry->rule.preset.blocking = call.blocking;
  if (rule->origin != NULL)
    entry->rule.origin = g_string_chunk_insert_const(rules->origins, rule->origin);
  if (rule->kind == RULE_RUNS) {
    entry->algorithm = *rule->algorithm;
    entry->algorithm.preset = &entry->rule.preset;
  }
  g_ptr_array_add(rules->entries[call.collective][call.blocking], entry);
}

static const Entry *
first_that_holds(const CollRules *rules, const CollArgs *args, gboolean blocking,
                 Hierarchy hierarchy, gboolean may_refuse)
{
  const GPtrArray *entries = rules->entries[args->collective][blocking];

  for (guint i = 0; i < entries->len; i++) {
    const Entry *entry = entries->pdata[i];
    const TuningRuleKind kind = entry->rule.kind;
    if (!criteria_holds(&entry->rule.when, args, hierarchy))
      continue;
    if (kind == RULE_AS_NONBLOCKING)
      return first_that_holds(rules, args, FALSE, hierarchy, may_refuse);
    if (kind == RULE_RUNS ? algorithm_lacks(&entry->algorithm, args) == NULL : may_refuse)
      return entry;
  }
  g_error("no rule for %s", call_name((CollForm){args->collective, blocking}));
}

static const CollAlgorithm *
refuse(const TuningRule *rule, const CollArgs *args, GError **error)
{
  const char *op = !collective_info(args->collective)->reduces || args->predefined ? ""
                   : args->commutative ? " with an op of the program's"
                                       : " with an op that is not commutative";

  error_input(error,
              "%s: %s cannot serve this %s of %zu bytes%s%s on %d rank%s; the library would abort "
              "or give a wrong result",
              rule->origin, rule->name, call_name((CollForm){args->collective, args->blocking}),
              args->bytes, args->in_place ? " in place" : "", op, args->size,
              args->size == 1 ? "" : "s");
  return NULL;
}

const CollAlgorithm *
rules_choose(const CollRules *rules, const CollArgs *args, GError **error)
{
  const Entry *entry =
      first_that_holds(rules, args, args->blocking, hierarchy_of(args), error != NULL);
  return entry->rule.kind == RULE_RUNS ? &entry->algorithm : refuse(&entry->rule, args, error);
}

const CollAlgorithm *
rules_choose_phase(const CollArgs *args, Hierarchy hierarchy)
{
  /* No tuning file reaches the phases of MPICH's nonblocking schedules. */
  return rules_choose_at(args->blocking ? args->rules : args->rules->schedule_rules, args,
                         hierarchy);
}

const CollAlgorithm *
rules_choose_at(const CollRules *rules, const CollArgs *args, Hierarchy hierarchy)
{
  return &first_that_holds(rules, args, args->blocking, hierarchy, FALSE)->algorithm;
}

const CollAlgorithm *
rules_try(const CollRules *rules, const CollArgs *args, Hierarchy hierarchy)
{
  const Entry *entry = first_that_holds(rules, args, args->blocking, hierarchy, TRUE);
  return entry->rule.kind == RULE_RUNS ? &entry->algorithm : NULL;
}
