#include "sim/check/calls/collectives.h"

#include "sim/base/sorting.h"
#include "sim/check/calls/agreement.h"
#include "sim/check/calls/operations.h"
#include "sim/check/calls/strict_replay.h"
#include "sim/check/memory/buffers.h"
#include "sim/nbc_schedules/execution/side.h"
#include "sim/runtime/comm.h"

/* A communicator on which some members have got further than others. Members are numbered through
 * both groups of an intercommunicator, the low side first. */
typedef struct {
  CommId id;
  Group *groups[2];
  int members;
  guint64 *calls;     /* how many each member has made */
  GHashTable *rounds; /* by number, until all members have joined */
  gboolean broken;    /* after one mismatch, the rest would be its echoes */
} Roll;

/* One collective, as all members make it. Counted by g_rc_box. */
typedef struct {
  Roll *roll; /* until all members have joined */
  guint64 number;
  int joined;
  int first_absent; /* no member before it is */
  int first_rank;
  OpId first_op;
  CallEvent first_call;
  Agreement *agreement;
  Clock *given[2]; /* by all that send, so far; by group, where data only crosses between two */
  Moment *moments; /* by member, where each hears from only some */
  int members;
  Dependency *everyone;
} Round;

typedef struct {
  Operation operation;
  Round *round;
  Clock **hears_all; /* one of the round's, or NULL */
  GArray *hears;     /* of members, where it hears from only some */
  gboolean may_synchronise;
} Participation;

static void
round_clear(gpointer data)
{
  Round *round = data;

  g_clear_pointer(&round->agreement, agreement_free);
  clock_unref(round->given[0]);
  clock_unref(round->given[1]);
  for (int i = 0; round->moments != NULL && i < round->members; i++)
    moment_clear(&round->moments[i]);
  g_free(round->moments);
  dependency_unref(round->everyone);
}

static void
round_close(gpointer data)
{
  Round *round = data;

  round->roll = NULL;
  g_rc_box_release_full(round, round_clear);
}

static void
roll_free(gpointer data)
{
  Roll *roll = data;

  g_hash_table_unref(roll->rounds);
  group_unref(roll->groups[0]);
  group_unref(roll->groups[1]);
  g_free(roll->calls);
  g_free(roll);
}

void
collectives_init(Checker *checker)
{
  checker->comms = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, roll_free);
}

static Roll *
roll_of(Checker *checker, const Comm *comm)
{
  Roll *roll = g_hash_table_lookup(checker->comms, &comm->id);

  if (roll != NULL)
    return roll;
  const gboolean low = !comm_is_inter(comm) || comm_is_low_side(comm);
  const int members = comm->size + (comm_is_inter(comm) ? comm_peer_count(comm) : 0);
  roll = g_new(Roll, 1);
  *roll = (Roll){.id = comm->id,
                 .groups = {group_ref(low ? comm->group : comm->peers),
                            group_ref(low ? comm->peers : comm->group)},
                 .members = members,
                 .calls = g_new0(guint64, members),
                 .rounds = g_hash_table_new_full(NULL, NULL, NULL, round_close)};
  g_hash_table_insert(checker->comms, &roll->id, roll);
  return roll;
}

static int
world_rank_of(const Roll *roll, int member)
{
  const int low = group_size(roll->groups[0]);
  return member < low ? group_world_rank(roll->groups[0], member)
                      : group_world_rank(roll->groups[1], member - low);
}

static int
first_absent(Round *round)
{
  while (round->roll->calls[round->first_absent] > round->number)
    round->first_absent++;
  return world_rank_of(round->roll, round->first_absent);
}

static void
complete(Checker *checker, Operation *operation)
{
  const Participation *own = (Participation *) operation;

  if (!operation_is_waited_for(checker, operation))
    dependency_relax(own->round->everyone);
  if (own->may_synchronise)
    replay_wait(checker, operation->rank, own->round->everyone, WAIT_FOR_MEMBERS);
  if (own->hears_all != NULL)
    clock_join(&operation->learns, *own->hears_all);
  for (guint i = 0; own->hears != NULL && i < own->hears->len; i++)
    clock_learn(&operation->learns, &own->round->moments[g_array_index(own->hears, int, i)]);
}

static Awaited
awaits(Operation *operation)
{
  Round *round = ((Participation *) operation)->round;

  if (round->roll == NULL)
    return (Awaited){-1, NULL};
  return (Awaited){first_absent(round), g_strdup_printf("to call %s", operation->call.name)};
}

static void
clear(Operation *operation)
{
  Participation *own = (Participation *) operation;

  g_rc_box_release_full(own->round, round_clear);
  g_clear_pointer(&own->hears, g_array_unref);
}

static const OperationClass participation_class = {
    .size = sizeof(Participation), .complete = complete, .awaits = awaits, .clear = clear};

static Round *
next_round(Checker *checker, Roll *roll, int member, const Operation *operation)
{
  const guint64 number = roll->calls[member]++;
  Round *round = g_hash_table_lookup(roll->rounds, GSIZE_TO_POINTER(number));

  if (round != NULL)
    return round;
  round = g_rc_box_new(Round);
  *round = (Round){.roll = roll,
                   .number = number,
                   .first_rank = operation->rank,
                   .first_op = operation->id,
                   .first_call = operation->call,
                   .agreement = agreement_new(),
                   .members = roll->members,
                   .everyone = dependency_new(checker, roll->members)};
  g_hash_table_insert(roll->rounds, GSIZE_TO_POINTER(number), round);
  return round;
}

/* The members whose data a scan or a neighbourhood collective brings; NULL for other calls. */
static GArray *
list_sources(const CollectiveEvent *call)
{
  const gboolean scans =
      g_str_equal(call->name, "MPI_Scan") || g_str_equal(call->name, "MPI_Exscan");

  if (!scans && !collective_is_neighbourhood(call))
    return NULL;
  GArray *sources = g_array_new(FALSE, FALSE, sizeof(int));
  for (int i = 0; i < (scans ? call->comm->rank : call->comm->topology->in.count); i++) {
    const int source = scans ? i : call->comm->topology->in.ranks[i];
    if (source != MPI_PROC_NULL)
      g_array_append_val(sources, source);
  }
  return sources;
}

/* A call that has a side but moves nothing on it need not wait for anyone, or be waited for. */
static gboolean
is_idle(const CollectiveSide *side)
{
  for (int i = 0; i < side->count; i++)
    if (typed_size(side->blocks[i]) > 0)
      return FALSE;
  return side->count > 0;
}

/* On an intercommunicator a member may leave before the rest of its own group has come. Making a
 * communicator is the exception. */
static gboolean
only_crosses(const CollectiveEvent *call)
{
  return comm_is_inter(call->comm) && (call->send.count > 0 || call->receive.count > 0 ||
                                       g_str_equal(call->name, "MPI_Barrier"));
}

static gboolean
is_local_in_practice(const CollectiveEvent *call)
{
  return g_str_equal(call->name, "MPI_Comm_free") || g_str_equal(call->name, "MPI_Comm_set_info");
}

/* A collective orders only as its data flows: a broadcast tells its root nothing. */
static void
note_order(Participation *own, int member, const CollectiveEvent *call)
{
  Round *round = own->round;

  own->hears = list_sources(call);
  if (own->hears != NULL) {
    if (round->moments == NULL)
      round->moments = g_new0(Moment, round->members);
    round->moments[member] = moment_copy(&own->operation.start);
    return;
  }
  if (is_local_in_practice(call) || g_str_has_prefix(call->name, "MPI_File_") ||
      g_str_has_suffix(call->name, "_init"))
    return;
  const gboolean crosses = only_crosses(call);
  const int group = crosses && !comm_is_low_side(call->comm);
  if ((!call->has_root || call->receive.count > 0) && !is_idle(&call->receive))
    own->hears_all = &round->given[crosses ? 1 - group : 0];
  if ((!call->has_root || call->send.count > 0) && !is_idle(&call->send))
    clock_learn(&round->given[group], &own->operation.start);
}

static void
pin_buffers(Checker *checker, Operation *operation, const CollectiveEvent *call)
{
  TypedBuffer piece;

  for (int i = 0; side_next_in_use(call, &call->receive, &i, &piece);)
    buffers_pin(checker, operation, PIN_RECEIVE, piece);
  for (int i = 0; side_next_in_use(call, &call->send, &i, &piece);)
    buffers_pin(checker, operation, call->in_place ? PIN_IN_PLACE : PIN_SEND, piece);
  for (int i = 0; i < call->array_count; i++)
    buffers_pin(checker, operation, PIN_ARRAY, call->arrays[i]);
}

void
collectives_on_start(Checker *checker, const Event *event)
{
  const CollectiveEvent *call = event->collective;
  Roll *roll = roll_of(checker, call->comm);
  const int member =
      call->comm->rank + (roll->groups[0] == call->comm->group ? 0 : group_size(roll->groups[0]));
  Participation *own =
      (Participation *) operation_track(checker, &participation_class, event, TRUE);
  Round *round = next_round(checker, roll, member, &own->operation);

  own->round = g_rc_box_acquire(round);
  own->operation.blocking = call->blocking;
  roll->broken = roll->broken || !agreement_join(checker, round->agreement, event->rank, call);
  dependency_add(checker, round->everyone, replay_milestone(checker, event->rank));
  own->may_synchronise = round->everyone != NULL && !roll->broken && !is_local_in_practice(call);
  if (checker->follows_order)
    note_order(own, member, call);
  if (!call->comm->process->no_data)
    pin_buffers(checker, &own->operation, call);

  if (++round->joined < roll->members)
    return;
  g_hash_table_remove(roll->rounds, GSIZE_TO_POINTER(round->number));
  if (g_hash_table_size(roll->rounds) == 0 && !roll->broken)
    g_hash_table_remove(checker->comms, &roll->id);
}

static Round *
oldest_round(const Roll *roll)
{
  guint64 oldest = G_MAXUINT64;

  for (int member = 0; member < roll->members; member++)
    oldest = MIN(oldest, roll->calls[member]);
  return g_hash_table_lookup(roll->rounds, GSIZE_TO_POINTER(oldest));
}

static int
compare_rounds(gconstpointer a, gconstpointer b)
{
  const Round *one = *(Round *const *) a, *other = *(Round *const *) b;
  return COMPARE(one->first_op, other->first_op);
}

void
collectives_report_unjoined(Checker *checker)
{
  g_autoptr(GList) rolls = g_hash_table_get_values(checker->comms);
  g_autoptr(GPtrArray) rounds = g_ptr_array_new();

  for (GList *link = rolls; link != NULL; link = link->next) {
    Round *round = ((Roll *) link->data)->broken ? NULL : oldest_round(link->data);
    /* Nobody is harmed when only some ranks free a communicator before the end. */
    if (round != NULL && checker->ranks[first_absent(round)].finalized &&
        g_strcmp0(round->first_call.name, "MPI_Comm_free") != 0)
      g_ptr_array_add(rounds, round);
  }
  g_ptr_array_sort(rounds, compare_rounds);
  for (guint i = 0; i < rounds->len; i++) {
    Round *round = rounds->pdata[i];
    const int absent = first_absent(round);
    REPORT(checker, RULE_COLLECTIVE_MISMATCH, "have every member of the communicator make the call",
           party_new(round->first_rank, round->first_call,
                     "rank %d calls %s, but rank %d never does", round->first_rank,
                     round->first_call.name, absent),
           party_new(absent, checker->ranks[absent].call, "rank %d finalizes here", absent));
  }
}
