#include "sim/check/calls/agreement.h"

#include "sim/runtime/comm.h"
#include "sim/runtime/op.h"

/* What passes from one member to another, as one of them describes it. */
typedef struct {
  guint64 hash;
  gint64 bytes;
  gboolean packed;
} Amount;

/* A member, with what it sends or what it receives. */
typedef struct {
  int rank;  /* in the world */
  int place; /* in its group */
  gboolean low_side;
  CallEvent call;
  const char *type; /* static */
  gboolean per_peer;
  Amount amounts[];
} Side;

/* A member that gives MPI_PROC_NULL as the root. */
typedef struct {
  int rank;
  gboolean low_side;
  CallEvent call;
} Passer;

struct Agreement {
  gboolean has_first;
  int first_rank;
  CallEvent first_call;
  const char *name;
  gboolean blocking, in_place;
  const char *op;
  gboolean commutative;
  int root; /* in the world; -1 until a member names one */
  int root_giver;
  CallEvent root_call;
  gboolean root_side;             /* on an intercommunicator: whether it is on the low side */
  GArray *passers;                /* those yet to be compared with the root; or NULL */
  GPtrArray *senders, *receivers; /* of Side */
  GHashTable *edges;              /* of a neighbourhood collective: Side by pair, until matched */
};

Agreement *
agreement_new(void)
{
  Agreement *agreement = g_new0(Agreement, 1);

  agreement->root = -1;
  agreement->senders = g_ptr_array_new_with_free_func(g_free);
  agreement->receivers = g_ptr_array_new_with_free_func(g_free);
  return agreement;
}

void
agreement_free(Agreement *agreement)
{
  g_ptr_array_unref(agreement->senders);
  g_ptr_array_unref(agreement->receivers);
  g_clear_pointer(&agreement->edges, g_hash_table_unref);
  g_clear_pointer(&agreement->passers, g_array_unref);
  g_free(agreement);
}

/* ---- The call, its root and its op ---- */

static gboolean
same_call(Checker *checker, const Agreement *first, int rank, const CollectiveEvent *call)
{
  const CallEvent own = checker->ranks[rank].call;
  const gboolean same_name = g_str_equal(first->name, call->name);

  if (same_name && first->blocking == call->blocking)
    return TRUE;
  REPORT(
      checker, RULE_COLLECTIVE_MISMATCH,
      same_name
          ? "a blocking collective never matches a nonblocking one: use the same form on every rank"
          : "start the collectives of one communicator, blocking or not, in the same order on "
            "every rank",
      party_new(rank, own, "rank %d calls %s where rank %d calls %s, on %s", rank, own.name,
                first->first_rank, first->first_call.name, comm_label(call->comm)),
      party_new(first->first_rank, first->first_call, "rank %d calls %s here", first->first_rank,
                first->first_call.name));
  return FALSE;
}

static gboolean
same_root(Checker *checker, Agreement *agreement, int rank, const CollectiveEvent *call)
{
  const CallEvent own = checker->ranks[rank].call;

  if (!call->has_root || call->root == MPI_PROC_NULL)
    return TRUE;
  const int root = call->root == MPI_ROOT ? rank : comm_peer_world_rank(call->comm, call->root);
  if (agreement->root < 0) {
    agreement->root = root;
    agreement->root_giver = rank;
    agreement->root_call = own;
    agreement->root_side =
        comm_is_inter(call->comm) && comm_is_low_side(call->comm) == (call->root == MPI_ROOT);
  }
  if (agreement->root == root)
    return TRUE;
  REPORT(checker, RULE_COLLECTIVE_MISMATCH, "name the same root on every rank",
         party_new(rank, own, "rank %d makes rank %d the root of %s, but rank %d makes it rank %d",
                   rank, root, own.name, agreement->root_giver, agreement->root),
         party_new(agreement->root_giver, agreement->root_call, "rank %d calls it here",
                   agreement->root_giver));
  return FALSE;
}

static void
note_passer(Checker *checker, Agreement *agreement, int rank, const CollectiveEvent *call)
{
  const Passer passer = {rank, comm_is_low_side(call->comm), checker->ranks[rank].call};

  if (agreement->passers == NULL)
    agreement->passers = g_array_new(FALSE, FALSE, sizeof(Passer));
  g_array_append_val(agreement->passers, passer);
}

/* On an intercommunicator, MPI_PROC_NULL is the root's name for the others of its group alone. */
static gboolean
passes_rightly(Checker *checker, Agreement *agreement, int rank, const CollectiveEvent *call)
{
  if (call->has_root && call->root == MPI_PROC_NULL)
    note_passer(checker, agreement, rank, call);
  while (agreement->root >= 0 && agreement->passers != NULL && agreement->passers->len > 0) {
    const Passer passer = g_array_index(agreement->passers, Passer, agreement->passers->len - 1);
    g_array_set_size(agreement->passers, agreement->passers->len - 1);
    if (passer.rank != agreement->root && passer.low_side == agreement->root_side)
      continue;
    REPORT(checker, RULE_COLLECTIVE_MISMATCH,
           "the root gives MPI_ROOT, the rest of its group MPI_PROC_NULL, and the other group the "
           "root's rank",
           party_new(passer.rank, passer.call,
                     "rank %d gives %s MPI_PROC_NULL as the root, but rank %d makes it rank %d",
                     passer.rank, passer.call.name, agreement->root_giver, agreement->root),
           party_new(agreement->root_giver, agreement->root_call, "rank %d calls it here",
                     agreement->root_giver));
    return FALSE;
  }
  return TRUE;
}

/* Each rank has its own copy of a user's function, so two of them cannot be told apart. */
static gboolean
same_op(Checker *checker, Agreement *agreement, int rank, const CollectiveEvent *call)
{
  const CallEvent own = checker->ranks[rank].call;

  if (call->op == NULL || agreement->op == NULL)
    return TRUE;
  if (g_str_equal(agreement->op, call->op->name) && agreement->commutative == call->op->commutative)
    return TRUE;
  REPORT(checker, RULE_COLLECTIVE_MISMATCH, "reduce with the same op on every rank",
         party_new(rank, own, "rank %d gives %s %s%s, but rank %d gives it %s%s", rank, own.name,
                   call->op->name, call->op->commutative ? "" : " that does not commute",
                   agreement->first_rank, agreement->op,
                   agreement->commutative ? "" : " that does not commute"),
         party_new(agreement->first_rank, agreement->first_call, "rank %d calls it here",
                   agreement->first_rank));
  return FALSE;
}

/* A rooted call, a scan and MPI_Reduce_scatter leave the choice to each rank. */
static gboolean
same_placing(Checker *checker, const Agreement *first, int rank, const CollectiveEvent *call)
{
  const CallEvent own = checker->ranks[rank].call;

  if (first->in_place == call->in_place ||
      !(g_str_has_prefix(call->name, "MPI_All") || g_str_has_suffix(call->name, "_block")))
    return TRUE;
  REPORT(
      checker, RULE_COLLECTIVE_MISMATCH, "give this call MPI_IN_PLACE on every rank, or on none",
      party_new(rank, own, "rank %d %s %s MPI_IN_PLACE, but rank %d %s", rank,
                call->in_place ? "gives" : "does not give", own.name, first->first_rank,
                call->in_place ? "does not" : "does"),
      party_new(first->first_rank, first->first_call, "rank %d calls it here", first->first_rank));
  return FALSE;
}

/* ---- Type signatures ---- */

static Amount
amount_of(TypedBuffer block)
{
  if (typed_size(block) == 0)
    return (Amount){0};
  return (Amount){datatype_signature(block.type, block.count).hash, (gint64) typed_size(block),
                  block.type->has_packed};
}

static Side *
side_new(Checker *checker, int rank, const Comm *comm, const CollectiveSide *given, int amounts)
{
  Side *side = g_malloc0(sizeof *side + amounts * sizeof(Amount));
  const Datatype *type = given->blocks[0].type;

  *side = (Side){
      rank, comm->rank, comm_is_inter(comm) && comm_is_low_side(comm), checker->ranks[rank].call,
      "",   amounts > 1};
  for (int i = 1; i < given->count && type != NULL; i++)
    type = given->blocks[i].type == type ? type : NULL;
  side->type = type != NULL && type->predefined ? datatype_name(type) : "derived or mixed types";
  return side;
}

static gboolean
same_amount(Checker *checker, const Side *sender, const Side *receiver)
{
  const Amount sent = sender->amounts[sender->per_peer ? receiver->place : 0];
  const Amount expected = receiver->amounts[receiver->per_peer ? sender->place : 0];

  if (sent.bytes == expected.bytes &&
      (sent.hash == expected.hash || sent.packed || expected.packed))
    return TRUE;
  REPORT(
      checker, RULE_COLLECTIVE_MISMATCH,
      "in a collective, what is sent and what is received must have exactly the same type "
      "signature",
      party_new(receiver->rank, receiver->call,
                "in %s rank %d expects %ld bytes of %s from rank %d, which gives %ld bytes of %s",
                receiver->call.name, receiver->rank, expected.bytes, receiver->type, sender->rank,
                sent.bytes, sender->type),
      party_new(sender->rank, sender->call, "rank %d calls it here", sender->rank));
  return FALSE;
}

/* In the v forms each member has counts of its own. Otherwise one speaks for its whole group. */
static gboolean
is_worth_keeping(const GPtrArray *kept, const Side *side, const char *name)
{
  if (side->per_peer || g_str_has_suffix(name, "v") || g_str_equal(name, "MPI_Reduce_scatter"))
    return TRUE;
  for (guint i = 0; i < kept->len; i++)
    if (((const Side *) kept->pdata[i])->low_side == side->low_side)
      return FALSE;
  return TRUE;
}

static gboolean
join_side(Checker *checker, Agreement *agreement, int rank, const CollectiveEvent *call,
          gboolean sends)
{
  const CollectiveSide *given = sends ? &call->send : &call->receive;
  GPtrArray *own = sends ? agreement->senders : agreement->receivers;
  const GPtrArray *others = sends ? agreement->receivers : agreement->senders;
  const int amounts = given->per_peer ? given->count : 1;

  if (given->count == 0)
    return TRUE;
  g_autofree Side *side = side_new(checker, rank, call->comm, given, amounts);
  for (int i = 0; i < amounts; i++)
    side->amounts[i] = amount_of(given->blocks[i]);
  for (guint i = 0; i < others->len; i++) {
    const Side *other = others->pdata[i];
    if (comm_is_inter(call->comm) && other->low_side == side->low_side)
      continue;
    if (!same_amount(checker, sends ? side : other, sends ? other : side))
      return FALSE;
  }
  /* Until the root comes there may be nobody to compare with, so then all are kept. */
  if (others->len == 0 || is_worth_keeping(own, side, call->name))
    g_ptr_array_add(own, g_steal_pointer(&side));
  return TRUE;
}

/* All that passes between this member and one neighbour, over however many edges. */
static Side *
edge_side(Checker *checker, int rank, const Comm *comm, const CollectiveSide *given,
          const Neighbours *neighbours, int neighbour)
{
  Side *side = side_new(checker, rank, comm, given, 1);

  for (int i = 0; i < neighbours->count; i++) {
    if (neighbours->ranks[i] != neighbour)
      continue;
    const Amount amount = amount_of(given->blocks[given->per_peer ? i : 0]);
    side->amounts[0].hash += amount.hash;
    side->amounts[0].bytes += amount.bytes;
    side->amounts[0].packed |= amount.packed;
  }
  return side;
}

static gboolean
join_edges(Checker *checker, Agreement *agreement, int rank, const CollectiveEvent *call,
           gboolean sends)
{
  const Comm *comm = call->comm;
  const CollectiveSide *given = sends ? &call->send : &call->receive;
  const Neighbours *neighbours = sends ? &comm->topology->out : &comm->topology->in;

  if (agreement->edges == NULL)
    agreement->edges = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  for (int i = 0; given->count > 0 && i < neighbours->count; i++) {
    const int peer = neighbours->ranks[i];
    if (peer == MPI_PROC_NULL)
      continue;
    const gsize edge =
        sends ? (gsize) comm->rank * comm->size + peer : (gsize) peer * comm->size + comm->rank;
    Side *side = edge_side(checker, rank, comm, given, neighbours, peer);
    const Side *other = g_hash_table_lookup(agreement->edges, GSIZE_TO_POINTER(2 * edge + !sends));
    g_hash_table_insert(agreement->edges, GSIZE_TO_POINTER(2 * edge + sends), side);
    if (other != NULL && !same_amount(checker, sends ? side : other, sends ? other : side))
      return FALSE;
  }
  return TRUE;
}

static gboolean
same_signatures(Checker *checker, Agreement *agreement, int rank, const CollectiveEvent *call)
{
  if (collective_is_neighbourhood(call))
    return join_edges(checker, agreement, rank, call, TRUE) &&
           join_edges(checker, agreement, rank, call, FALSE);
  /* There the blocks of one group are cut anew for the other. */
  if (comm_is_inter(call->comm) && g_str_has_prefix(call->name, "MPI_Reduce_scatter"))
    return TRUE;
  return join_side(checker, agreement, rank, call, TRUE) &&
         join_side(checker, agreement, rank, call, FALSE);
}

gboolean
agreement_join(Checker *checker, Agreement *agreement, int rank, const CollectiveEvent *call)
{
  if (!agreement->has_first) {
    agreement->has_first = TRUE;
    agreement->first_rank = rank;
    agreement->first_call = checker->ranks[rank].call;
    agreement->name = call->name;
    agreement->blocking = call->blocking;
    agreement->in_place = call->in_place;
    agreement->op = call->op != NULL ? call->op->name : NULL;
    agreement->commutative = call->op != NULL && call->op->commutative;
  }
  return same_call(checker, agreement, rank, call) && same_root(checker, agreement, rank, call) &&
         passes_rightly(checker, agreement, rank, call) &&
         same_op(checker, agreement, rank, call) && same_placing(checker, agreement, rank, call) &&
         same_signatures(checker, agreement, rank, call);
}
