#include "sim/check/rma/notifications.h"

#include "sim/check/calls/operations.h"

typedef struct {
  Moment issued;
  Access *access;
  gint64 value; /* to which it raised its counter */
} Notice;

typedef struct {
  IdMap under_way; /* Notices by OpId */
  IdMap unseen;    /* by counter, a GQueue of Notices */
} Notices;

/* A request of MPIX_Win_notify_threshold. */
typedef struct {
  Operation operation;
  NotifyEvent given;
} Threshold;

static void
notice_free(gpointer data)
{
  Notice *notice = data;
  moment_clear(&notice->issued);
  g_clear_pointer(&notice->access, access_unref);
  g_free(notice);
}

static void
queue_free(gpointer queue)
{
  g_queue_free_full(queue, notice_free);
}

static void
notices_free(gpointer data)
{
  Notices *notices = data;
  id_map_clear(&notices->under_way, notice_free);
  id_map_clear(&notices->unseen, queue_free);
  g_free(notices);
}

static Notices *
notices_of(Part *part)
{
  if (part->notices == NULL) {
    part->notices = g_new0(Notices, 1);
    part->notices_free = notices_free;
  }
  return part->notices;
}

static GQueue *
unseen_at(Part *part, int counter)
{
  IdMap *unseen = &notices_of(part)->unseen;
  if (id_map_find(unseen, counter) == NULL)
    id_map_set(unseen, counter, g_queue_new());
  return id_map_find(unseen, counter);
}

void
notifications_on_issue(Checker *checker, const Event *event, Access *access)
{
  if (!event->rma->notifies)
    return;
  Part *target = windows_find_part(checker, event->rma->window, event->rma->target);
  Notice *notice = g_new(Notice, 1);

  *notice = (Notice){.issued = moment_release(&checker->ranks[event->rank].present),
                     .access = access != NULL ? access_ref(access) : NULL};
  id_map_set(&notices_of(target)->under_way, (gint64) event->op, notice);
}

static void
note_raised(Part *part, const Event *event)
{
  Notice *notice = id_map_take(&notices_of(part)->under_way, (gint64) event->op);
  GQueue *unseen = unseen_at(part, event->notify.counter);

  /* MPIX_Win_set_num_notify has begun the count anew. */
  if (event->notify.value == 1)
    g_queue_clear_full(unseen, notice_free);
  notice->value = event->notify.value;
  g_queue_push_tail(unseen, notice);
}

static void
see(Checker *checker, int rank, NotifyEvent given)
{
  Part *part = windows_find_part(checker, given.window, rank);
  Moment *present = &checker->ranks[rank].present;
  GQueue *unseen = part != NULL ? unseen_at(part, given.counter) : NULL;
  Notice *notice;

  while (unseen != NULL && (notice = g_queue_peek_head(unseen)) != NULL &&
         notice->value <= given.value) {
    clock_learn(&present->clock, &notice->issued);
    if (notice->access != NULL) {
      access_teach(notice->access, &present->clock);
      notice->access->done[1] = moment_advance(present);
    }
    notice_free(g_queue_pop_head(unseen));
  }
}

static void
on_threshold_complete(Checker *checker, Operation *operation)
{
  see(checker, operation->rank, ((Threshold *) operation)->given);
}

static Awaited
threshold_awaits(Operation *operation)
{
  const NotifyEvent *given = &((Threshold *) operation)->given;
  return (Awaited){-1, g_strdup_printf("to raise its notification counter %d to %" G_GINT64_FORMAT,
                                       given->counter, given->value)};
}

void
notifications_on_counter(Checker *checker, const Event *event)
{
  static const OperationClass threshold_class = {
      .size = sizeof(Threshold), .complete = on_threshold_complete, .awaits = threshold_awaits};

  if (event->notify.change == NOTIFY_RAISED)
    note_raised(windows_find_part(checker, event->notify.window, event->rank), event);
  else if (event->notify.change == NOTIFY_AWAITED)
    ((Threshold *) operation_track(checker, &threshold_class, event, TRUE))->given = event->notify;
  else
    see(checker, event->rank, event->notify);
}
