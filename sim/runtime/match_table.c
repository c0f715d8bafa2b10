#include "sim/runtime/match_table.h"

#include "sim/base/hash.h"

/* So many queues share one chain, with no hashing. */
#define FEW_QUEUES 4

static guint
bucket_of(const MatchTable *table, const Envelope *envelope)
{
  guint64 hash = (envelope->context * HASH_MULTIPLIER + (guint64) envelope->tag) * HASH_MULTIPLIER;
  hash = (hash ^ (hash >> 32)) * HASH_MULTIPLIER;
  /* The source is added unmixed: ranks then fill neighbouring buckets, which the cache likes. */
  return ((guint) (hash >> 32) + (guint) envelope->source + ((guint) envelope->source >> 5) * 7) &
         (table->bucket_count - 1);
}

/* Where the head of the envelope's queue is, or would be, linked. */
static inline MatchLink **
head_slot(MatchTable *table, const Envelope *envelope)
{
  MatchLink **slot =
      table->bucket_count == 0 ? &table->few : &table->buckets[bucket_of(table, envelope)];

  for (; *slot != NULL; slot = &(*slot)->next_queue) {
    const Envelope *other = &(*slot)->envelope;
    if (other->source == envelope->source && other->tag == envelope->tag &&
        other->context == envelope->context)
      break;
  }
  return slot;
}

G_GNUC_NO_INLINE static void
grow(MatchTable *table)
{
  MatchTable before = *table;
  MatchLink **old = before.bucket_count == 0 ? &before.few : before.buckets;
  const guint old_count = MAX(before.bucket_count, 1);

  table->bucket_count = 4 * MAX(FEW_QUEUES, old_count);
  table->buckets = g_new0(MatchLink *, table->bucket_count);
  for (guint i = 0; i < old_count; i++)
    while (old[i] != NULL) {
      MatchLink *head = old[i];
      MatchLink **bucket = &table->buckets[bucket_of(table, &head->envelope)];
      old[i] = head->next_queue;
      head->next_queue = *bucket;
      *bucket = head;
    }
  match_table_clear(&before);
}

void
match_table_append(MatchTable *table, MatchLink *link)
{
  if (table->queue_count >= MAX(table->bucket_count, FEW_QUEUES))
    grow(table);

  MatchLink **slot = head_slot(table, &link->envelope);
  MatchLink *head = *slot;
  link->next_queue = NULL;
  if (head == NULL) {
    link->next = link->previous = *slot = link;
    table->queue_count++;
    return;
  }
  link->next = head;
  link->previous = head->previous;
  head->previous->next = link;
  head->previous = link;
}

MatchLink *
match_table_first(MatchTable *table, const Envelope *envelope)
{
  return table->queue_count == 0 ? NULL : *head_slot(table, envelope);
}

static inline void
unlink_from(MatchTable *table, MatchLink **slot, MatchLink *link)
{
  if (link->next == link) {
    *slot = link->next_queue;
    table->queue_count--;
  } else if (*slot == link) {
    link->next->next_queue = link->next_queue;
    *slot = link->next;
  }
  link->previous->next = link->next;
  link->next->previous = link->previous;
  link->next = NULL;
}

MatchLink *
match_table_take(MatchTable *table, const Envelope *envelope)
{
  MatchLink **slot = head_slot(table, envelope), *first = *slot;

  if (first != NULL)
    unlink_from(table, slot, first);
  return first;
}

void
match_table_remove(MatchTable *table, MatchLink *link)
{
  unlink_from(table, head_slot(table, &link->envelope), link);
}

void
match_table_clear(MatchTable *table)
{
  if (table->bucket_count > 0)
    g_free(table->buckets);
  *table = (MatchTable){0};
}
