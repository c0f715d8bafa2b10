#include "sim/check/calls/claim_set.h"

void
claim_set_add(ClaimSet *set, ClaimEntry *entry)
{
  const gboolean is_first = set->unsorted.head == NULL;

  set->start = is_first ? entry->interval.start : MIN(set->start, entry->interval.start);
  set->end = is_first ? entry->interval.end : MAX(set->end, entry->interval.end);
  entry->link = (GList){.data = entry};
  g_queue_push_tail_link(&set->unsorted, &entry->link);
}

void
claim_set_remove(ClaimSet *set, ClaimEntry *entry)
{
  if (entry->link.data != NULL)
    g_queue_unlink(&set->unsorted, &entry->link);
  else
    intervals_remove(&set->sorted, &entry->interval);
}

gboolean
claim_set_visit(ClaimSet *set, guintptr start, guintptr end, IntervalVisitor visit, gpointer data)
{
  while (set->unsorted.head != NULL && start < set->end && set->start < end) {
    ClaimEntry *entry = g_steal_pointer(&g_queue_pop_head_link(&set->unsorted)->data);
    intervals_add(&set->sorted, &entry->interval);
  }
  return set->sorted.root == NULL || intervals_visit(&set->sorted, start, end, visit, data);
}
