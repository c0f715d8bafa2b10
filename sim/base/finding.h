/* A broken rule of MPI, or a warning, as any layer reports it. */
#pragma once

#include "sim/base/units.h"

typedef enum {
  RULE_RMA_SYNC,
  RULE_RMA_ASSERT,
  RULE_RMA_RANGE,
  RULE_RMA_RACE,
  RULE_ACCUMULATE_OPS,
  RULE_BUFFER_IN_USE,
  RULE_COLLECTIVE_MISMATCH,
  RULE_REQUEST_MISUSE,
  RULE_DEADLOCK,
  RULE_ARGUMENT,
  RULE_TYPE_MISMATCH,
  RULE_BUFFER_SIZE,
  RULE_COUNT,
} Rule;

/* A return address in the user's code, or NULL. It becomes file:line only when it is shown. */
typedef const void *Site;

#define NO_RANK (-1)

typedef struct {
  int rank; /* NO_RANK in a warning about the whole run */
  Site site;
  Time time;        /* when it was there, which may be long before the finding */
  const char *text; /* what this rank did there, in the user's terms */
} Party;

/* The parties whose lines tell one finding from another. */
#define IDENTIFYING_PARTIES 2

typedef struct {
  Rule rule;
  const Party *parties; /* the first is the error, the others are its notes */
  int party_count;
  const char *remedy;      /* one sentence on how to mend it; NULL for the rule's general advice */
  const char *suppression; /* the line of a --suppress file that would leave it out, or NULL */
} Finding;

typedef struct {
  const char *kind; /* static: "unsafe" */
  const Party *parties;
  int party_count;
  const char *remedy; /* or NULL, like the next */
  const char *suppression;
} Warning;
