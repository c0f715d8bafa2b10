/* A real MPI library as tables: the algorithms that it has, and the rules by which it chooses. */
#pragma once

#include "sim/nbc_schedules/selection/rules.h"

/* What a file may say of an algorithm. */
typedef enum {
  TAKES_RADIX = 1 << 0,
  TAKES_SEGMENT = 1 << 1,
  TAKES_TREE = 1 << 2,
} Takes;

typedef enum {
  OFFER_RACED,    /* `simulate tune` may choose it */
  OFFER_READ,     /* it may not: this is another's twin, or is unsafe in a file */
  OFFER_INTERNAL, /* no file can name it */
} TuneOffer;

/* One way in which the library runs an algorithm. Rows of one call and name follow each other, and
 * the first that can serve a call does; it has the number, the parameters and the offer. */
typedef struct {
  const char *calls; /* "bcast ibcast" */
  const char *name;
  const CollAlgorithm *runs; /* NULL: whatever the nonblocking call would */
  int number;                /* in Open MPI's files and MCA settings */
  const char *when;          /* tests, or NULL */
  unsigned takes;
  int tree;        /* with TAKES_TREE, the row is only for that tree_type */
  int least_radix; /* the row is only for a radix of at least this */
  CollPreset preset;
  TuneOffer offer;
} LibraryAlgorithm;

/* Under some tests, the algorithm by size: "ring 4K:rabenseifner" changes at 4,096. */
typedef struct {
  const char *calls;
  const char *tests;
  const char *ladder;
} LibraryRule;

typedef struct {
  const char *name;  /* "mpich" */
  const char *title; /* with the version that the tables follow */
  /* Each list ends with a row without calls. */
  const LibraryAlgorithm *algorithms;
  const LibraryRule *above_file; /* what no tuning file overrides */
  const LibraryRule *defaults;
  Fact (*default_size)(CollForm call); /* what the sizes are in those */
  Fact (*file_size)(CollForm call);    /* and in its tuning files */
} Library;

/* An algorithm with the parameters that it takes. Those that it does not take are ignored. */
typedef struct {
  const LibraryAlgorithm *algorithm; /* the first of its rows */
  int radix, tree;
  gsize segment; /* 0 for none */
} Pick;

gboolean calls_include(const char *calls, CollForm call);

/* The first row, or NULL. */
const LibraryAlgorithm *library_find(const Library *library, CollForm call, const char *name);
const LibraryAlgorithm *library_find_number(const Library *library, CollForm call, int number);
/* With NULL, the first algorithm that a file can name for the call; else the next. NULL at the end.
 */
const LibraryAlgorithm *library_next(const Library *library, CollForm call,
                                     const LibraryAlgorithm *previous);

/* Appends the rules by which a file's pick runs. Calls that it cannot serve are refused in the name
 * of `origin` or, if that is NULL, left to later rules. */
void rules_append_pick(CollRules *rules, CollForm call, const Criteria *when, const Pick *pick,
                       const char *origin);
void rules_append_table(CollRules *rules, const Library *library, const LibraryRule *table);

/* One step of a ladder. */
typedef struct {
  guint64 from, to; /* `to` is included */
  char *name;
} LadderStep;

/* Of LadderStep. */
GArray *ladder_parse(const char *ladder);
