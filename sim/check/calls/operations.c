#include "sim/check/calls/operations.h"

#include "sim/base/pool.h"
#include "sim/check/memory/buffers.h"

Operation *
operation_track(Checker *checker, const OperationClass *class, const Event *event,
                gboolean must_complete)
{
  CheckedRank *rank = &checker->ranks[event->rank];
  Operation *operation = memset(pool_alloc(class->size), 0, class->size);

  operation->class = class;
  operation->id = event->op;
  operation->rank = event->rank;
  operation->call = rank->call;
  operation->holds = 1;
  if (checker->follows_order)
    operation->start = moment_release(&rank->present);
  if (must_complete) {
    operation->link.data = operation;
    g_queue_push_tail_link(&rank->operations, &operation->link);
  }
  id_map_set(&checker->operations, (gint64) event->op, operation);
  return operation;
}

Operation *
operation_find(Checker *checker, OpId id, const OperationClass *class)
{
  Operation *operation = id_map_find(&checker->operations, (gint64) id);
  return operation != NULL && (class == NULL || operation->class == class) ? operation : NULL;
}

static void
operation_free(Checker *checker, Operation *operation)
{
  buffers_forget(checker, operation);
  if (operation->class->clear != NULL)
    operation->class->clear(operation);
  moment_clear(&operation->start);
  clock_unref(operation->learns);
  moment_clear(&operation->heard);
  pool_free(operation, operation->class->size);
}

void
operation_drop(Checker *checker, Operation *operation)
{
  if (--operation->holds > 0)
    return;
  id_map_take(&checker->operations, (gint64) operation->id);
  operation_free(checker, operation);
}

void
operation_settle(Checker *checker, Operation *operation)
{
  buffers_release(checker, operation);
  clock_join(&checker->ranks[operation->rank].present.clock, operation->learns);
  clock_learn(&checker->ranks[operation->rank].present.clock, &operation->heard);
  g_clear_pointer(&operation->learns, clock_unref);
  moment_clear(&operation->heard);
}

gboolean
operation_is_waited_for(const Checker *checker, const Operation *operation)
{
  const char *call = checker->ranks[operation->rank].call.name;
  return operation->blocking || g_str_equal(call, "MPI_Wait") || g_str_equal(call, "MPI_Waitall");
}

static Operation *
find_uncompleted(Checker *checker, const Event *event)
{
  Operation *operation = operation_find(checker, event->op, NULL);
  return operation != NULL && operation->link.data != NULL ? operation : NULL;
}

static void
take_from_program(Checker *checker, Operation *operation)
{
  g_queue_unlink(&checker->ranks[operation->rank].operations, &operation->link);
  operation->link.data = NULL;
  operation_drop(checker, operation);
}

void
operations_on_await(Checker *checker, const Event *event)
{
  Operation *operation = find_uncompleted(checker, event);

  if (operation != NULL)
    operation->awaited_at = checker->ranks[event->rank].call.site;
}

void
operations_on_completion(Checker *checker, const Event *event)
{
  Operation *operation = find_uncompleted(checker, event);

  if (operation == NULL)
    return;
  checker->ranks[event->rank].news++;
  if (operation->class->complete != NULL)
    operation->class->complete(checker, operation);
  operation_settle(checker, operation);
  take_from_program(checker, operation);
}

/* The program will learn by other means when the buffers are free, and we cannot tell when. They
 * stay pinned, but nothing is compared with them. */
static void
make_orphan(Checker *checker, Operation *operation)
{
  operation->is_orphan = TRUE;
  operation->holds++;
  take_from_program(checker, operation);
}

void
operations_on_request_free(Checker *checker, const Event *event)
{
  Operation *operation = find_uncompleted(checker, event);

  if (operation != NULL)
    make_orphan(checker, operation);
}

void
operations_on_orphan_end(Checker *checker, const Event *event)
{
  Operation *operation = operation_find(checker, event->op, NULL);

  if (operation == NULL || !operation->is_orphan)
    return;
  operation->is_orphan = FALSE;
  buffers_forget(checker, operation);
  operation_drop(checker, operation);
}

void
operations_on_file_access(Checker *checker, const Event *event)
{
  static const OperationClass class = {.size = sizeof(Operation)};
  const FileEvent *given = event->file;
  Operation *operation = operation_track(checker, &class, event, TRUE);

  operation->blocking = given->blocking;
  buffers_pin(checker, operation, given->reads_file ? PIN_OTHER_RESULT : PIN_OTHER_SOURCE,
              given->buffer);
}

void
operations_on_finalize(Checker *checker, const Event *event)
{
  CheckedRank *rank = &checker->ranks[event->rank];

  rank->finalized = TRUE;
  while (rank->operations.head != NULL) {
    Operation *operation = rank->operations.head->data;
    if (!operation->blocking)
      REPORT(checker, RULE_REQUEST_MISUSE,
             "complete every request with MPI_Wait, or with an MPI_Test that returns true, before "
             "MPI_Finalize",
             party_new(event->rank, operation->call,
                       "rank %d never completes the request of this %s", event->rank,
                       operation->call.name),
             party_new(event->rank, rank->call, "rank %d finalizes here", event->rank));
    make_orphan(checker, operation);
  }
}

Awaited
operations_awaited(Checker *checker, int rank)
{
  const Site site = checker->ranks[rank].call.site;
  Awaited vague = {-1, NULL};

  for (GList *link = checker->ranks[rank].operations.head; link != NULL; link = link->next) {
    Operation *operation = link->data;
    if ((!operation->blocking && operation->awaited_at != site) || operation->class->awaits == NULL)
      continue;
    const Awaited awaited = operation->class->awaits(operation);
    if (awaited.rank >= 0 || vague.what == NULL) {
      g_free(vague.what);
      vague = awaited;
    } else {
      g_free(awaited.what);
    }
    if (vague.rank >= 0)
      break;
  }
  return vague;
}

void
operations_clear(Checker *checker)
{
  Operation *left = NULL;

  for (guint i = 0; (left = id_map_next(&checker->operations, &i)) != NULL;)
    operation_free(checker, left);
  id_map_clear(&checker->operations, NULL);
}
