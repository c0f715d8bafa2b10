/* A first-in, first-out queue per envelope, so that matching never searches a list.
 *
 * The links live inside the receives and messages, and an idle table holds no memory: a run may
 * have a million ranks, or a million pending receives. */
#pragma once

#include "sim/runtime/matcher_state.h"
#include "sim/runtime/message.h"

/* Appends the link to the queue of its envelope. */
void match_table_append(MatchTable *table, MatchLink *link);
MatchLink *match_table_first(MatchTable *table, const Envelope *envelope);
/* Removes and returns that link. */
MatchLink *match_table_take(MatchTable *table, const Envelope *envelope);
void match_table_remove(MatchTable *table, MatchLink *link);
/* Forgets the links, which stay their owners'. */
void match_table_clear(MatchTable *table);

/* A link that was removed, or zeroed and never added, is in no table. */
static inline gboolean
match_link_is_queued(const MatchLink *link)
{
  return link->next != NULL;
}
