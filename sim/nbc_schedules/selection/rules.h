/* The rules behind `auto`: for each call a list, of which the first that holds decides. A library's
 * defaults and a user's file both become this. */
#pragma once

#include "sim/nbc_schedules/selection/criteria.h"

typedef enum {
  RULE_RUNS,           /* its algorithm, if that can serve the call; else the rule does not hold */
  RULE_AS_NONBLOCKING, /* the blocking call takes the rules of its nonblocking twin */
  RULE_REFUSES,        /* a file has chosen an algorithm that cannot serve the call */
} TuningRuleKind;

typedef struct {
  Criteria when;
  TuningRuleKind kind;
  const CollAlgorithm *algorithm;
  CollPreset preset;
  const char *name;   /* static: the library's name for the algorithm */
  const char *origin; /* copied: "FILE:LINE", for a refusal */
} TuningRule;

/* `schedule_rules`, which must outlast these, choose the phases of nonblocking calls. With NULL,
 * these do. */
CollRules *rules_new(const CollRules *schedule_rules);
void rules_free(CollRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CollRules, rules_free)

void rules_append(CollRules *rules, CollForm call, const TuningRule *rule);

/* The rules must have an answer for every call. A refusal is an ERROR_INPUT; without an `error`, it
 * is passed over. The result has the rule's preset, and lasts as long as the rules. */
const CollAlgorithm *rules_choose(const CollRules *rules, const CollArgs *args, GError **error);
/* For a collective within a composite algorithm, by `args->rules`. */
const CollAlgorithm *rules_choose_phase(const CollArgs *args, Hierarchy hierarchy);
/* Each as if the communicator were of that kind. The first passes over a refusal, and the second
 * gives NULL for one. */
const CollAlgorithm *rules_choose_at(const CollRules *rules, const CollArgs *args,
                                     Hierarchy hierarchy);
const CollAlgorithm *rules_try(const CollRules *rules, const CollArgs *args, Hierarchy hierarchy);
