#include "sim/check/calls/handles.h"

#include "sim/check/memory/heap_blocks.h"

typedef struct {
  GList link; /* among all, in the order in which they were made */
  int rank;
  CallEvent call;
  gboolean is_memory;
} Unfreed;

void
handles_on_change(Checker *checker, const Event *event)
{
  const HandleEvent *given = event->handle;
  CheckedRank *rank = &checker->ranks[event->rank];

  if (rank->process == NULL)
    return;
  g_autofree Unfreed *old = id_map_take(&rank->handles, (gintptr) given->handle);
  if (old != NULL)
    g_queue_unlink(&checker->unfreed, &old->link);
  if (old != NULL && old->is_memory)
    heap_blocks_remove(given->handle);
  if (given->call == NULL)
    return;

  const CallEvent call = {given->call, checker_trace(checker, event->rank, given->site),
                          event->time};
  Unfreed *made = g_new(Unfreed, 1);
  *made = (Unfreed){{.data = made}, event->rank, call, given->size > 0};
  id_map_set(&rank->handles, (gintptr) given->handle, made);
  g_queue_push_tail_link(&checker->unfreed, &made->link);
  if (made->is_memory)
    heap_blocks_add((void *) given->handle, given->size);
}

void
handles_warn_of_leaks(Checker *checker)
{
  for (const GList *link = checker->unfreed.head; link != NULL; link = link->next) {
    const Unfreed *left = link->data;
    WARN(checker, WARNING_LEAK, NULL,
         party_new(left->rank, left->call, "rank %d never frees the %s of this %s", left->rank,
                   left->is_memory ? "memory" : "new handle", left->call.name));
  }
}

void
handles_clear(Checker *checker)
{
  for (int rank = 0; rank < checker->rank_count; rank++)
    id_map_clear(&checker->ranks[rank].handles, g_free);
}
