#include "sim/nbc_schedules/execution/staging.h"

#include "sim/base/error.h"
#include "sim/nbc_schedules/execution/side.h"

/* A block of the program's, and where its packed form lies. */
typedef struct {
  TypedBuffer typed;
  guint8 *packed;
} Move;

typedef struct {
  Endpoint *endpoint;
  gboolean has_data;
  GArray *packs, *unpacks; /* of Move */
  guint8 *memory[SLOT_COUNT];
} Staging;

/* ---- Moving ---- */

static void
clear_move(gpointer move)
{
  datatype_unref(((Move *) move)->typed.type);
}

static GArray *
moves_new(void)
{
  GArray *moves = g_array_new(FALSE, FALSE, sizeof(Move));
  g_array_set_clear_func(moves, clear_move);
  return moves;
}

static void
staging_free(Staging *staging)
{
  g_array_unref(staging->packs);
  g_array_unref(staging->unpacks);
  g_free(staging->memory[SLOT_SEND]);
  g_free(staging->memory[SLOT_RECV]);
  g_free(staging);
}

static void
charge_moves(const Staging *staging, const GArray *moves)
{
  gsize bytes = 0;

  for (guint i = 0; i < moves->len; i++) {
    const TypedBuffer typed = g_array_index(moves, Move, i).typed;
    bytes += typed_is_contiguous(typed) ? 0 : typed_size(typed);
  }
  if (bytes > 0)
    transport_charge(staging->endpoint, WORK_COPY, bytes);
}

static void
pack(gpointer data)
{
  const Staging *staging = data;

  charge_moves(staging, staging->packs);
  for (guint i = 0; staging->has_data && i < staging->packs->len; i++) {
    const Move *move = &g_array_index(staging->packs, Move, i);
    typed_pack(move->typed, move->packed);
  }
}

static void
unpack_and_free(gpointer data)
{
  Staging *staging = data;

  charge_moves(staging, staging->unpacks);
  for (guint i = 0; staging->has_data && i < staging->unpacks->len; i++) {
    const Move *move = &g_array_index(staging->unpacks, Move, i);
    typed_unpack(move->packed, typed_size(move->typed), move->typed);
  }
  staging_free(staging);
}

/* ---- Planning ---- */

/* Whether the side's memory is its own packed form, and if so where that starts. */
static gboolean
lies_packed(const CollectiveSide *side, void **start)
{
  gsize length = 0;

  *start = NULL;
  for (int i = 0; i < side->count; i++) {
    TypedBuffer run = side->blocks[i];
    run.count *= side->per_peer ? 1 : side->repeat;
    if (typed_size(run) == 0)
      continue;
    if (length == 0)
      *start = typed_start(run);
    if (!typed_is_contiguous(run) || typed_start(run) != typed_address(*start, (gint64) length))
      return FALSE;
    length += typed_size(run);
  }
  return TRUE;
}

/* `peers` may be NULL. Nothing comes from or goes to MPI_PROC_NULL, so its block is left alone. */
static void
add_moves(GArray *moves, const CollectiveSide *side, const int *peers, void *packed)
{
  for (int i = 0; i < side_block_count(side); i++) {
    const Move move = {side_block(side, i), packed};
    const gsize length = typed_size(move.typed);

    if (length > 0 && (peers == NULL || peers[i] != MPI_PROC_NULL)) {
      datatype_ref(move.typed.type);
      g_array_append_val(moves, move);
    }
    packed = typed_address(packed, (gint64) length);
  }
}

static Staging *
staging_of(ExecutionPlan *plan)
{
  if (plan->after.data == NULL) {
    Staging *staging = g_new(Staging, 1);
    *staging = (Staging){.endpoint = plan->comm->process->endpoint,
                         .has_data = plan->has_data,
                         .packs = moves_new(),
                         .unpacks = moves_new()};
    plan->before = (Callback){pack, staging};
    plan->after = (Callback){unpack_and_free, staging};
  }
  return plan->after.data;
}

static gboolean
allocate(Staging *staging, Slot slot, const CollectiveSide *side, GError **error)
{
  if (!staging->has_data)
    return TRUE;
  staging->memory[slot] = g_try_malloc0(side_length(side));
  if (staging->memory[slot] != NULL)
    return TRUE;
  g_autofree char *amount = units_format_bytes(side_length(side));
  return error_input(error, "there is no memory to pack the %s of a collective's buffer", amount);
}

static gboolean
stage_input(const CollectiveCall *call, ExecutionPlan *plan, GError **error)
{
  const gboolean per_neighbour = collective_info(call->collective)->input == SIDE_PER_NEIGHBOR;
  void *start;

  if (!lies_packed(&call->send, &start)) {
    Staging *staging = staging_of(plan);
    if (!allocate(staging, SLOT_SEND, &call->send, error))
      return FALSE;
    start = staging->memory[SLOT_SEND];
    add_moves(staging->packs, &call->send, per_neighbour ? call->comm->topology->out.ranks : NULL,
              start);
  }
  plan->send = start;
  return TRUE;
}

/* With `holds_input`, the schedule finds its input in SLOT_RECV too. */
static gboolean
stage_output(const CollectiveCall *call, gboolean holds_input, ExecutionPlan *plan, GError **error)
{
  const CollectiveInfo *info = collective_info(call->collective);
  const gboolean gathers = info->input == SIDE_ONE &&
                           (info->output == SIDE_PER_RANK || info->output == SIDE_PER_RANK_AT_ROOT);
  /* Rank 0 of an exscan has no output, but an algorithm may use it as the other ranks do. */
  const gboolean discarded = call->collective == COLL_EXSCAN && call->comm->rank == 0;
  const CollectiveSide *whole =
      discarded || (holds_input && !gathers) ? &call->send : &call->receive;

  if (lies_packed(whole, &plan->receive) && (!discarded || side_length(whole) == 0))
    return TRUE;
  Staging *staging = staging_of(plan);
  if (!allocate(staging, SLOT_RECV, whole, error))
    return FALSE;
  plan->receive = staging->memory[SLOT_RECV];
  if (holds_input) {
    const gsize own = gathers ? side_offset(whole, call->comm->rank) : 0;
    add_moves(staging->packs, &call->send, NULL, typed_address(plan->receive, (gint64) own));
  }
  add_moves(staging->unpacks, &call->receive,
            info->output == SIDE_PER_NEIGHBOR ? call->comm->topology->in.ranks : NULL,
            plan->receive);
  return TRUE;
}

gboolean
staging_prepare(const CollectiveCall *call, ExecutionPlan *plan, GError **error)
{
  const gboolean scatters = collective_info(call->collective)->input == SIDE_PER_RANK_AT_ROOT;
  const gboolean one_slot =
      call->collective == COLL_BCAST ? call->send.count > 0 : call->in_place && !scatters;

  if ((one_slot || stage_input(call, plan, error)) && stage_output(call, one_slot, plan, error))
    return TRUE;
  staging_discard(plan);
  return FALSE;
}

void
staging_discard(ExecutionPlan *plan)
{
  if (plan->after.data != NULL)
    staging_free(plan->after.data);
  plan->before = plan->after = (Callback){0};
}
