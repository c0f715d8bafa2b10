/* The rules of MPI that a finding can name. */
#pragma once

#include "sim/base/finding.h"

/* The checker's kinds of warning. Doubtful types get one under the name of their rule. */
#define WARNING_UNSAFE "unsafe"
#define WARNING_LEAK "leak"
#define WARNING_THREADS "threads"

typedef struct {
  const char *name;        /* "rma-race" */
  const char *explanation; /* one sentence on what breaks the rule */
  const char *remedy;      /* one sentence of general advice */
} RuleInfo;

const RuleInfo *rule_info(Rule rule);
