/* A rank's claims of one kind. Most are let go before anything comes near them, so they wait in a
 * list, and are sorted only once a search reaches their bounds. */
#pragma once

#include "sim/check/order/intervals.h"

/* Embedded at the start of its owner. */
typedef struct {
  Interval interval;
  GList link; /* private; it has data while it is unsorted */
} ClaimEntry;

/* Starts zeroed. */
typedef struct {
  IntervalSet sorted;
  GQueue unsorted;
  guintptr start, end; /* no unsorted one lies outside */
} ClaimSet;

void claim_set_add(ClaimSet *set, ClaimEntry *entry);
void claim_set_remove(ClaimSet *set, ClaimEntry *entry);
/* As intervals_visit. */
gboolean claim_set_visit(ClaimSet *set, guintptr start, guintptr end, IntervalVisitor visit,
                         gpointer data);

static inline gboolean
claim_set_is_empty(const ClaimSet *set)
{
  return set->sorted.root == NULL && set->unsorted.head == NULL;
}
