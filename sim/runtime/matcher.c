#include "sim/runtime/matcher.h"

static int
pattern_of(const Envelope *envelope)
{
  return (envelope->source == P2P_ANY ? WILD_SOURCE : 0) |
         (envelope->tag == P2P_ANY ? WILD_TAG : 0);
}

static Envelope
with_wildcards(Envelope envelope, int pattern)
{
  if (pattern & WILD_SOURCE)
    envelope.source = P2P_ANY;
  if (pattern & WILD_TAG)
    envelope.tag = P2P_ANY;
  return envelope;
}

void
matcher_clear(Matcher *matcher)
{
  while (matcher->arrivals.head != NULL) {
    Arrival *arrival = matcher->arrivals.head->data;
    matcher_remove(matcher, arrival);
    g_free(arrival);
  }
  match_table_clear(&matcher->posted);
  match_table_clear(&matcher->unexpected);
}

void
matcher_post(Matcher *matcher, Receive *receive)
{
  receive->order = ++matcher->last_order;
  matcher->wild_receives += pattern_of(&receive->link.envelope) != 0;
  match_table_append(&matcher->posted, &receive->link);
}

gboolean
matcher_withdraw(Matcher *matcher, Receive *receive)
{
  if (!match_link_is_queued(&receive->link))
    return FALSE;
  matcher->wild_receives -= pattern_of(&receive->link.envelope) != 0;
  match_table_remove(&matcher->posted, &receive->link);
  return TRUE;
}

Receive *
matcher_take_receive(Matcher *matcher, const Envelope *envelope)
{
  if (G_LIKELY(matcher->wild_receives == 0))
    return (Receive *) match_table_take(&matcher->posted, envelope);
  Receive *oldest = (Receive *) match_table_first(&matcher->posted, envelope);

  for (int pattern = 1; pattern < PATTERN_COUNT; pattern++) {
    const Envelope wild = with_wildcards(*envelope, pattern);
    Receive *receive = (Receive *) match_table_first(&matcher->posted, &wild);
    if (receive != NULL && (oldest == NULL || receive->order < oldest->order))
      oldest = receive;
  }
  if (oldest != NULL)
    matcher_withdraw(matcher, oldest);
  return oldest;
}

struct WildLink {
  MatchLink link;
  Arrival *arrival;
};

static void
index_wildcards(Matcher *matcher, Arrival *arrival)
{
  arrival->wild_links = g_new(struct WildLink, PATTERN_COUNT - 1);
  for (int pattern = 1; pattern < PATTERN_COUNT; pattern++) {
    struct WildLink *wild = &arrival->wild_links[pattern - 1];
    wild->link.envelope = with_wildcards(arrival->offered.info.envelope, pattern);
    wild->arrival = arrival;
    match_table_append(&matcher->unexpected, &wild->link);
  }
}

void
matcher_keep(Matcher *matcher, Arrival *arrival)
{
  arrival->link.envelope = arrival->offered.info.envelope;
  match_table_append(&matcher->unexpected, &arrival->link);
  arrival->by_age = (GList){.data = arrival};
  g_queue_push_tail_link(&matcher->arrivals, &arrival->by_age);
  arrival->wild_links = NULL;
  if (matcher->indexes_wildcards)
    index_wildcards(matcher, arrival);
}

Arrival *
matcher_find(Matcher *matcher, const Envelope *pattern)
{
  if (pattern_of(pattern) == 0)
    return (Arrival *) match_table_first(&matcher->unexpected, pattern);

  if (!matcher->indexes_wildcards) {
    matcher->indexes_wildcards = TRUE;
    for (GList *item = matcher->arrivals.head; item != NULL; item = item->next)
      index_wildcards(matcher, item->data);
  }
  struct WildLink *wild = (struct WildLink *) match_table_first(&matcher->unexpected, pattern);
  return wild == NULL ? NULL : wild->arrival;
}

Arrival *
matcher_find_send(Matcher *matcher, const Envelope *envelope, OpId send_op)
{
  MatchLink *first = match_table_first(&matcher->unexpected, envelope);

  for (MatchLink *link = first; link != NULL; link = link->next == first ? NULL : link->next)
    if (((Arrival *) link)->offered.info.send_op == send_op)
      return (Arrival *) link;
  return NULL;
}

void
matcher_remove(Matcher *matcher, Arrival *arrival)
{
  match_table_remove(&matcher->unexpected, &arrival->link);
  g_queue_unlink(&matcher->arrivals, &arrival->by_age);
  for (int i = 0; arrival->wild_links != NULL && i < PATTERN_COUNT - 1; i++)
    match_table_remove(&matcher->unexpected, &arrival->wild_links[i].link);
  g_clear_pointer(&arrival->wild_links, g_free);
}
