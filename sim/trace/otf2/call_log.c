#include "sim/trace/otf2/call_log.h"

#include "sim/runtime/comm.h"
#include "sim/runtime/group.h"
#include "sim/trace/event_bytes.h"

typedef struct {
  guint function; /* of the latest call */
  gboolean in_call;
  gboolean is_scripted; /* its call is a built-in collective scenario's, which has no site */
  GHashTable *accesses; /* by window and target, the OpIds of those that are not complete */
} RankLog;

struct CallLogger {
  CallLog log;
  RankLog *ranks;
  LoggerConfig config;
  GHashTable *numbers;   /* from a Key to its index in one of the log's tables */
  GHashTable *endings;   /* by OpId, the Record that the operation's completion is to write */
  GHashTable *unmatched; /* by OpId, the Record of a send */
  GHashTable
      *partitions; /* by the OpId of a partition's receive, a Record for each message to it */
};

/* ---- The tables ---- */

typedef struct {
  gconstpointer table;
  guint64 parts[3];
} Key;

/* The key's index. If it has none yet, that becomes `next`. */
static guint
number_of(CallLogger *logger, Key key, guint next)
{
  g_autoptr(GBytes) bytes = g_bytes_new(&key, sizeof key);
  gpointer number = NULL;

  if (g_hash_table_lookup_extended(logger->numbers, bytes, NULL, &number))
    return GPOINTER_TO_UINT(number);
  g_hash_table_insert(logger->numbers, g_steal_pointer(&bytes), GUINT_TO_POINTER(next));
  return next;
}

static guint
intern(CallLogger *logger, GArray *table, Key key, gconstpointer entry)
{
  key.table = table;
  const guint number = number_of(logger, key, table->len);
  if (number == table->len)
    g_array_append_vals(table, entry, 1);
  return number;
}

static guint
group_number(CallLogger *logger, Group *group)
{
  GPtrArray *groups = logger->log.groups;
  const guint number = number_of(logger, (Key){groups, {(guintptr) group}}, groups->len);

  if (number == groups->len)
    g_ptr_array_add(groups, group_ref(group));
  return number;
}

static guint
comm_number(CallLogger *logger, guint64 id, Group *local, Group *remote)
{
  const guint own = group_number(logger, local), other = group_number(logger, remote);
  const LoggedComm comm = {MIN(own, other), MAX(own, other)};

  return intern(logger, logger->log.comms, (Key){.parts = {id, comm.group, comm.remote_group}},
                &comm);
}

/* `comm` matters only the first time. */
static guint
window_number(CallLogger *logger, WindowId id, guint comm)
{
  return intern(logger, logger->log.windows, (Key){.parts = {id}}, &comm);
}

/* The rank's place in the communicator, in whichever of its groups has it. */
static int
rank_in(const CallLog *log, guint number, int world_rank)
{
  const LoggedComm *comm = &g_array_index(log->comms, LoggedComm, number);
  const int rank = group_rank_of(log->groups->pdata[comm->group], world_rank);

  return rank != GROUP_ABSENT ? rank
                              : group_rank_of(log->groups->pdata[comm->remote_group], world_rank);
}

static void
add(CallLogger *logger, const Event *event, RecordKind kind, Record record)
{
  GArray *records = logger->log.records[event->rank];

  record.kind = kind;
  record.time = MAX(event->time,
                    records->len > 0 ? g_array_index(records, Record, records->len - 1).time : 0);
  g_array_append_val(records, record);
}

static void
keep(GHashTable *table, RecordKind kind, Record record)
{
  Record *kept = g_memdup2(&record, sizeof record);

  kept->kind = kind;
  g_hash_table_replace(table, &kept->request, kept);
}

/* ---- Calls, messages and collectives ---- */

static void
on_call(CallLogger *logger, const Event *event)
{
  RankLog *rank = &logger->ranks[event->rank];

  rank->in_call = event->kind == EVENT_CALL_BEGIN;
  if (rank->in_call) {
    rank->is_scripted = event->call.site == NULL;
    const LoggedFunction function = {
        event->call.name, source_is_users(event->call.site) ? source_line(event->call.site) : NULL};
    rank->function =
        intern(logger, logger->log.functions,
               (Key){.parts = {(guintptr) function.name, (guintptr) function.line}}, &function);
  }
  add(logger, event, rank->in_call ? RECORD_ENTER : RECORD_LEAVE,
      (Record){.subject = rank->function});
}

static void
on_message(CallLogger *logger, const Event *event)
{
  const MessageEvent *message = event->message;
  const Comm *comm = message->comm;
  Record record = {.subject = comm_number(logger, comm->id, comm->group, comm->peers),
                   .peer = RECORD_NO_PEER,
                   .request = event->op};

  if (event->kind == EVENT_RECEIVE && message->partition) {
    /* It gets any number of the sender's partitions, and a request in OTF2 gets just one. */
    keep(logger->endings, RECORD_RECEIVE, record);
    g_hash_table_insert(logger->partitions, GSIZE_TO_POINTER(event->op),
                        g_array_new(FALSE, FALSE, sizeof(Record)));
  } else if (event->kind == EVENT_RECEIVE) {
    if (!message->blocking)
      add(logger, event, RECORD_IRECV_REQUEST, record);
    keep(logger->endings, message->blocking ? RECORD_RECEIVE : RECORD_IRECV, record);
  } else if (message->peer >= 0) {
    record.peer = message->peer;
    record.detail = message->tag;
    record.sent = typed_buffer_bytes(&message->buffer);
    add(logger, event, message->blocking ? RECORD_SEND : RECORD_ISEND, record);
    keep(logger->unmatched, RECORD_SEND, record);
    if (!message->blocking)
      keep(logger->endings, RECORD_ISEND_COMPLETE, record);
  }
}

static void
on_match(CallLogger *logger, const Event *event)
{
  const Record *send = g_hash_table_lookup(logger->unmatched, &event->match.send_op);
  Record *receive = g_hash_table_lookup(logger->endings, &event->op);
  GArray *messages = g_hash_table_lookup(logger->partitions, GSIZE_TO_POINTER(event->op));

  if (send == NULL || receive == NULL)
    return;
  receive->peer = rank_in(&logger->log, receive->subject, event->match.sender);
  receive->detail = send->detail;
  receive->received = send->sent;
  if (messages != NULL)
    g_array_append_val(messages, *receive);
  g_hash_table_remove(logger->unmatched, &event->match.send_op);
}

static void
begin_collective(CallLogger *logger, const Event *event, gboolean blocking, Record record)
{
  add(logger, event, blocking ? RECORD_COLLECTIVE_BEGIN : RECORD_COLLECTIVE_REQUEST, record);
  keep(logger->endings, blocking ? RECORD_COLLECTIVE_END : RECORD_COLLECTIVE_COMPLETE, record);
}

static void
on_collective(CallLogger *logger, const Event *event)
{
  const CollectiveEvent *call = event->collective;
  const Record record = {
      .subject = comm_number(logger, call->comm->id, call->comm->group, call->comm->peers),
      .peer = call->has_root && call->root >= 0 ? call->root : RECORD_NO_PEER,
      .collective = call->name,
      .sent = collective_side_bytes(&call->send),
      .received = collective_side_bytes(&call->receive),
      .request = event->op};

  begin_collective(logger, event, call->blocking, record);
}

/* Such a scenario starts a schedule directly, with no buffers to speak of. */
static void
on_schedule(CallLogger *logger, const Event *event)
{
  const RankLog *rank = &logger->ranks[event->rank];

  if (!rank->in_call || !rank->is_scripted || g_hash_table_contains(logger->endings, &event->op))
    return;

  const char *name = g_array_index(logger->log.functions, LoggedFunction, rank->function).name;
  g_autoptr(Group) world = group_new_strided(0, 1, logger->log.ranks);
  const Record record = {.subject = comm_number(logger, 0, world, world),
                         .peer = logger->config.root,
                         .collective = name,
                         .request = event->op};
  begin_collective(logger, event, !g_str_has_prefix(name, "MPI_I"), record);
}

static void
on_step(CallLogger *logger, const Event *event)
{
  Record *ending = g_hash_table_lookup(logger->endings, &event->op);

  if (ending != NULL && logger->ranks[event->rank].is_scripted && event->step.peer >= 0)
    *(step_event_sends(&event->step) ? &ending->sent : &ending->received) += event->step.bytes;
}

static void
on_completion(CallLogger *logger, const Event *event)
{
  const Record *ending = g_hash_table_lookup(logger->endings, &event->op);

  if (ending == NULL)
    return;

  const gboolean got_nothing = ending->peer == RECORD_NO_PEER &&
                               (ending->kind == RECORD_RECEIVE || ending->kind == RECORD_IRECV);
  const GArray *messages = g_hash_table_lookup(logger->partitions, GSIZE_TO_POINTER(event->op));
  if (messages != NULL)
    for (guint i = 0; i < messages->len; i++)
      add(logger, event, RECORD_RECEIVE, g_array_index(messages, Record, i));
  else if (!got_nothing || ending->kind == RECORD_IRECV)
    add(logger, event, got_nothing ? RECORD_CANCELLED : ending->kind, *ending);
  g_hash_table_remove(logger->partitions, GSIZE_TO_POINTER(event->op));
  g_hash_table_remove(logger->endings, &event->op);
}

/* In OTF2, a send's request is complete when it is freed. */
static void
on_request_free(CallLogger *logger, const Event *event)
{
  const Record *ending = g_hash_table_lookup(logger->endings, &event->op);

  if (ending != NULL && ending->kind == RECORD_ISEND_COMPLETE)
    on_completion(logger, event);
}

/* ---- One-sided communication ---- */

static Record
window_record(CallLogger *logger, WindowId window, int target)
{
  const guint number = window_number(logger, window, 0);
  const guint comm = g_array_index(logger->log.windows, guint, number);

  return (Record){.subject = number,
                  .peer = target >= 0 ? rank_in(&logger->log, comm, target) : RECORD_NO_PEER};
}

static void
on_window(CallLogger *logger, const Event *event)
{
  const WindowEvent *window = event->window;

  if (window->change == WINDOW_CREATED)
    window_number(logger, window->id,
                  comm_number(logger, ~window->id, window->group, window->group));
  if (window->change == WINDOW_CREATED || window->change == WINDOW_FREED)
    add(logger, event,
        window->change == WINDOW_CREATED ? RECORD_WINDOW_CREATE : RECORD_WINDOW_DESTROY,
        window_record(logger, window->id, RECORD_NO_PEER));
}

static gpointer
access_key(const Record *record)
{
  return GSIZE_TO_POINTER((gsize) record->subject << 32 | (guint32) record->peer);
}

static void
on_rma(CallLogger *logger, const Event *event)
{
  const RmaEvent *rma = event->rma;
  GHashTable *accesses = logger->ranks[event->rank].accesses;
  Record record = window_record(logger, rma->window, rma->target);
  GArray *open = g_hash_table_lookup(accesses, access_key(&record));

  record.detail = rma->kind;
  record.sent = typed_buffer_bytes(&rma->origin);
  record.received = typed_buffer_bytes(&rma->result);
  record.request = event->op;
  add(logger, event, RECORD_RMA, record);
  if (open == NULL)
    g_hash_table_insert(accesses, access_key(&record),
                        open = g_array_new(FALSE, FALSE, sizeof(OpId)));
  g_array_append_val(open, event->op);
}

static void
complete_each(CallLogger *logger, const Event *event, Record record, const GArray *open)
{
  for (guint i = 0; open != NULL && i < open->len; i++) {
    record.request = g_array_index(open, OpId, i);
    add(logger, event, RECORD_RMA_COMPLETE, record);
  }
}

static void
complete_accesses(CallLogger *logger, const Event *event, Record record)
{
  GHashTable *accesses = logger->ranks[event->rank].accesses;
  GHashTableIter iterator;
  gpointer key = NULL, open = NULL;

  if (record.peer != RECORD_NO_PEER) {
    complete_each(logger, event, record, g_hash_table_lookup(accesses, access_key(&record)));
    g_hash_table_remove(accesses, access_key(&record));
    return;
  }
  g_hash_table_iter_init(&iterator, accesses);
  while (g_hash_table_iter_next(&iterator, &key, &open))
    if (GPOINTER_TO_SIZE(key) >> 32 == record.subject) {
      complete_each(logger, event, record, open);
      g_hash_table_iter_remove(&iterator);
    }
}

static void
on_sync(CallLogger *logger, const Event *event)
{
  const SyncEvent *sync = event->sync;
  const gboolean has_target = sync->kind == SYNC_LOCK || sync->kind == SYNC_UNLOCK ||
                              sync->kind == SYNC_FLUSH || sync->kind == SYNC_FLUSH_LOCAL;
  Record record = window_record(logger, sync->window, has_target ? sync->target : RECORD_NO_PEER);

  if (event->kind == EVENT_SYNC_BEGIN) {
    if (sync->kind == SYNC_FENCE)
      add(logger, event, RECORD_FENCE_BEGIN, record);
    return;
  }
  record.detail = sync->group != NULL ? (int) group_number(logger, sync->group) : sync->exclusive;
  if (sync->kind == SYNC_LOCK || sync->kind == SYNC_LOCK_ALL)
    add(logger, event, RECORD_LOCK, record);
  else if (sync->kind != SYNC_POST && sync->kind != SYNC_START && sync->kind != SYNC_WAIT &&
           sync->kind != SYNC_MEMORY)
    complete_accesses(logger, event, record);

  if (sync->kind == SYNC_FENCE)
    add(logger, event, RECORD_FENCE_END, record);
  else if (sync->kind == SYNC_UNLOCK || sync->kind == SYNC_UNLOCK_ALL)
    add(logger, event, RECORD_UNLOCK, record);
  else if (sync->kind == SYNC_MEMORY)
    add(logger, event, RECORD_MEMORY_SYNC, record);
  else if (sync->group != NULL)
    add(logger, event, RECORD_GROUP_SYNC, record);
}

/* ---- From start to end ---- */

static void
on_region(CallLogger *logger, const Event *event)
{
  if (event->region >= REGION_OVERLAP_BEGIN && !logger->config.overlap_run)
    return;
  if (event->region == REGION_PURE_BEGIN || event->region == REGION_OVERLAP_BEGIN) {
    logger->log.origin = event->time;
    logger->log.end = TIME_LIMIT;
  } else {
    logger->log.end = event->time;
  }
}

static void (*const handlers[EVENT_KIND_COUNT])(CallLogger *, const Event *) = {
    [EVENT_CALL_BEGIN] = on_call,
    [EVENT_CALL_END] = on_call,
    [EVENT_SEND] = on_message,
    [EVENT_RECEIVE] = on_message,
    [EVENT_MATCH] = on_match,
    [EVENT_COLLECTIVE] = on_collective,
    [EVENT_COMPLETION] = on_completion,
    [EVENT_REQUEST_FREE] = on_request_free,
    [EVENT_WINDOW] = on_window,
    [EVENT_RMA] = on_rma,
    [EVENT_SYNC_BEGIN] = on_sync,
    [EVENT_SYNC_END] = on_sync,
    [EVENT_REGION] = on_region,
    [EVENT_SCHEDULE] = on_schedule,
    [EVENT_STEP] = on_step,
};

static void
observe(const Event *event, gpointer logger)
{
  if (event->rank < ((CallLogger *) logger)->log.ranks)
    handlers[event->kind](logger, event);
}

CallLogger *
call_logger_new(EventStream *events, const LoggerConfig *config)
{
  const int ranks = config->ranks;
  CallLogger *logger = g_new(CallLogger, 1);
  guint64 kinds = 0;

  *logger = (CallLogger){
      .log = {ranks, g_new(GArray *, ranks), g_array_new(FALSE, FALSE, sizeof(LoggedFunction)),
              g_array_new(FALSE, FALSE, sizeof(LoggedComm)),
              g_ptr_array_new_with_free_func((GDestroyNotify) group_unref),
              g_array_new(FALSE, FALSE, sizeof(guint)), 0, TIME_LIMIT},
      .ranks = g_new0(RankLog, ranks),
      .config = *config,
      .numbers =
          g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL),
      .endings = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free),
      .partitions = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) g_array_unref),
      .unmatched = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free)};
  for (int rank = 0; rank < ranks; rank++) {
    logger->log.records[rank] = g_array_new(FALSE, FALSE, sizeof(Record));
    logger->ranks[rank].accesses =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  }
  for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++)
    kinds |= handlers[kind] != NULL ? EVENT_BIT(kind) : 0;
  events_observe(events, kinds, observe, logger);
  return logger;
}

const CallLog *
call_logger_stop(CallLogger *logger, Time now)
{
  for (int rank = 0; rank < logger->log.ranks; rank++)
    if (logger->ranks[rank].in_call)
      on_call(logger, &(Event){.kind = EVENT_CALL_END, .rank = rank, .time = now});
  return &logger->log;
}

void
call_logger_free(CallLogger *logger)
{
  for (int rank = 0; rank < logger->log.ranks; rank++) {
    g_array_unref(logger->log.records[rank]);
    g_hash_table_unref(logger->ranks[rank].accesses);
  }
  g_free(logger->log.records);
  g_array_unref(logger->log.functions);
  g_array_unref(logger->log.comms);
  g_ptr_array_unref(logger->log.groups);
  g_array_unref(logger->log.windows);
  g_free(logger->ranks);
  g_hash_table_unref(logger->numbers);
  g_hash_table_unref(logger->endings);
  g_hash_table_unref(logger->unmatched);
  g_hash_table_unref(logger->partitions);
  g_free(logger);
}
