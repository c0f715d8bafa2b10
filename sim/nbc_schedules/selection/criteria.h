/* What a tuning rule may ask of a call. The answers are the same at every rank. */
#pragma once

#include "sim/nbc_schedules/collective.h"

/* MPICH's kinds of communicator. */
typedef enum {
  HIERARCHY_FLAT,
  HIERARCHY_PARENT, /* some host has several of its ranks */
  HIERARCHY_NODE_ROOTS,
  HIERARCHY_NODE,
} Hierarchy;

/* Flat or parent. */
Hierarchy hierarchy_of(const CollArgs *args);

/* Each is a number, and 1 or 0 for yes or no. */
typedef enum {
  FACT_RANKS,
  FACT_HIERARCHY,
  FACT_POWER_OF_TWO,
  FACT_ONE_HOST,
  FACT_RANKS_PER_HOST, /* on average, rounded up */
  FACT_CONSECUTIVE,
  FACT_INTER,
  FACT_THREADED,
  FACT_COMMUTATIVE,
  FACT_PREDEFINED,
  FACT_IN_PLACE,
  FACT_BYTES,       /* of the vector, or of an average block */
  FACT_TOTAL_BYTES, /* that times the ranks */
  FACT_TOTAL_ELEMENTS,
  FACT_ELEMENT_PER_RANK,         /* the vector has as many elements as there are ranks */
  FACT_ELEMENT_PER_HALVING_RANK, /* ...or as the largest power of two up to that */
  FACT_ELEMENTS,
  FACT_ELEMENT_TIMES_RANKS, /* in bytes */
  FACT_EQUAL_BLOCKS,
  FACT_COUNT,
  FACT_NONE = FACT_COUNT,
} Fact;

guint64 fact_of(Fact fact, const CollArgs *args, Hierarchy hierarchy);

typedef struct {
  Fact fact;
  guint64 least, most;
} Criterion;

/* Reads a test as MPICH's files have them, "comm_size<=8", or one of a few more. FALSE if it is
 * none.
 */
gboolean criterion_parse(const char *text, Criterion *test);

/* Holds if all its tests do, and so always when it is zeroed. */
typedef struct {
  guint32 tested; /* a bit for each fact */
  guint64 least[FACT_COUNT], most[FACT_COUNT];
} Criteria;

void criteria_add(Criteria *criteria, Criterion test);
/* Adds the tests of one of our own tables, which have spaces between them. */
void criteria_add_text(Criteria *criteria, const char *tests);
gboolean criteria_holds(const Criteria *criteria, const CollArgs *args, Hierarchy hierarchy);
