/* Choosing the orders in which a world's items happen: one from each class of orders that differ
 * only in steps that commute. This is dynamic partial-order reduction with source and sleep sets
 * (Abdulla, Aronis, Jonsson and Sagonas, POPL 2014). Each order is run from the start. */
#pragma once

#include "sim/study/protocols/world.h"

/* No execution of a search may be longer. */
#define SEARCH_MAX_STEPS 1024

typedef struct Search Search;

Search *search_new(void);
void search_free(Search *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Search, search_free)

/* The item to take now. FALSE if an earlier execution had another at this point. */
gboolean search_pick(Search *search, const GArray *enabled, guint *item);
void search_note(Search *search, const WorldStep *step);
/* Ends an execution. FALSE if there is no other to run. */
gboolean search_next(Search *search);
