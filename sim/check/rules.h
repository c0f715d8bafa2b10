/* The rules of MPI that a finding can name. */
#pragma once

#include "sim/base/finding.h"

typedef struct {
  const char *name;        /* "rma-race" */
  const char *explanation; /* one sentence on what breaks the rule */
  const char *remedy;      /* one sentence of general advice */
} RuleInfo;

const RuleInfo *rule_info(Rule rule);
