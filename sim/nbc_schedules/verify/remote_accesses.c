/* A put or get uses another rank's memory, so only chains of steps and messages can order it. Each
 * question is a search forwards, breadth first, since the chain that answers it is nearly always
 * short. A table of ancestors over all ranks would be quadratic. */
#include "sim/nbc_schedules/analysis/describe.h"
#include "sim/nbc_schedules/buffers.h"
#include "sim/nbc_schedules/verify/accesses.h"
#include "sim/nbc_schedules/verify/proofs.h"

/* Stands for whichever step of a rank. */
#define ANY_STEP (-2)

typedef struct {
  int turn;        /* in `order` */
  guint32 seen[2]; /* the last search that came here, before and after the put had landed */
} Mark;

typedef struct {
  StepRef ref;
  gboolean has_landed;
} Lead;

typedef struct {
  const ScheduleSet *set;
  GArray *order; /* of StepRef: one in which the steps can run */
  GPtrArray *marks;
  GArray *leads;
  guint32 search;
  int latest_turn; /* that can still lead to what is sought */
  StepRef current;
  int memory_rank; /* whose bytes the current step is using */
  GError **error;
} Proof;

static Mark *
mark_of(const Proof *proof, StepRef ref)
{
  return (Mark *) g_ptr_array_index(proof->marks, ref.rank) + ref.id;
}

static void
take_turn(StepRef ref, gpointer data)
{
  Proof *proof = data;

  mark_of(proof, ref)->turn = (int) proof->order->len;
  g_array_append_val(proof->order, ref);
}

/* ---- What comes before what ---- */

static void
follow(Proof *proof, StepRef ref, gboolean has_landed)
{
  Mark *mark = mark_of(proof, ref);

  if (mark->turn > proof->latest_turn || mark->seen[has_landed] == proof->search)
    return;
  mark->seen[has_landed] = proof->search;
  g_array_append_vals(proof->leads, &(Lead){ref, has_landed}, 1);
}

static void
follow_successors(Proof *proof, StepRef ref, gboolean has_landed)
{
  int count;
  const Successor *next = schedule_successors(proof->set->schedules[ref.rank], ref.id, &count);

  for (int i = 0; i < count; i++)
    follow(proof, (StepRef){ref.rank, (StepId) next[i].step}, has_landed);
}

/* A member's start comes before the others' ends, but not before they read what they give. Returns
 * whether the rank is one of them. */
static gboolean
follow_switch(Proof *proof, StepRef own, int rank)
{
  gboolean is_member = FALSE;

  for (StepRef other = schedule_set_partner(proof->set, own); other.rank != own.rank;
       other = schedule_set_partner(proof->set, other)) {
    follow_successors(proof, other, TRUE);
    is_member |= other.rank == rank;
  }
  return is_member;
}

/* Whether `earlier` is over when `later` runs. `landing` is the rank at which a put must have
 * landed for that, or -1: until then the chain can leave its origin only by a signal to there. */
static gboolean
precedes(Proof *proof, StepRef earlier, int landing, StepRef later)
{
  proof->search++;
  proof->latest_turn = later.id == ANY_STEP ? G_MAXINT : mark_of(proof, later)->turn;
  g_array_set_size(proof->leads, 0);
  follow(proof, earlier, landing < 0);

  for (guint i = 0; i < proof->leads->len; i++) {
    const Lead lead = g_array_index(proof->leads, Lead, i);
    const Step step = schedule_set_step(proof->set, lead.ref);

    if (lead.has_landed && lead.ref.rank == later.rank &&
        (later.id == ANY_STEP || later.id == lead.ref.id))
      return TRUE;
    if (step.kind == STEP_SIGNAL ? lead.has_landed || step.peer == landing
                                 : lead.has_landed && step.kind == STEP_SEND)
      follow(proof, schedule_set_partner(proof->set, lead.ref), TRUE);
    if (lead.has_landed && step.kind == STEP_SWITCH && follow_switch(proof, lead.ref, later.rank) &&
        later.id == ANY_STEP)
      return TRUE;
    follow_successors(proof, lead.ref, lead.has_landed);
  }
  return FALSE;
}

/* ---- The claims ---- */

/* Two steps of the memory's own rank are for prove_no_conflicts. */
static gboolean
check_ordered(gpointer data, int turn, Buf buf)
{
  Proof *proof = data;
  const int rank = proof->memory_rank;
  const StepRef earlier = g_array_index(proof->order, StepRef, turn);
  const gboolean lands =
      earlier.rank != rank && schedule_set_step(proof->set, earlier).kind == STEP_PUT;

  if ((earlier.rank == rank && proof->current.rank == rank) ||
      precedes(proof, earlier, lands ? rank : -1, proof->current))
    return TRUE;
  g_autofree char *other = describe_step(proof->set, earlier);
  g_autofree char *bytes = describe_buf(proof->set, rank, buf);
  return fail_at_step(proof->set, proof->current, proof->error,
                      "conflicts with rank %d's %s on %s of rank %d, and no signal orders the two",
                      earlier.rank, other, bytes, rank);
}

static gboolean
check_access(Proof *proof, const Step *step)
{
  const ScheduleSet *set = proof->set;
  const StepRef ref = proof->current, handshake = {ref.rank, step->tag};
  const Buf remote = schedule_set_remote(set, ref);
  const gsize room = schedule_slot_length(set->schedules[step->peer], remote.slot);
  const gboolean puts = step->kind == STEP_PUT;

  if (!precedes(proof, handshake, -1, ref))
    return fail_at_step(set, ref, proof->error,
                        "may reach rank %d before it is ready: it does not wait for step %d, the "
                        "first wait for that rank",
                        step->peer, handshake.id);
  if (remote.length == 0)
    return TRUE;
  if (remote.offset > room || remote.length > room - remote.offset)
    return fail_at_step(set, ref, proof->error, "reaches beyond rank %d's %s", step->peer,
                        slot_name(step->remote.slot));
  if (puts && remote.slot == SLOT_SEND)
    return fail_at_step(set, ref, proof->error, "writes to rank %d's input", step->peer);
  return precedes(proof, ref, puts ? step->peer : -1, (StepRef){step->peer, ANY_STEP}) ||
         fail_at_step(set, ref, proof->error,
                      "may reach rank %d after it has left: that rank waits for no signal that "
                      "follows this step",
                      step->peer);
}

static gboolean
check_turn(Proof *proof, AccessLog *logs, int turn)
{
  const StepRef ref = proof->current = g_array_index(proof->order, StepRef, turn);
  const Step step = schedule_set_step(proof->set, ref);
  const Accessor accessor = {turn, check_ordered, proof};
  const gboolean is_remote = step.kind == STEP_PUT || step.kind == STEP_GET;

  proof->memory_rank = ref.rank;
  if ((is_remote && !check_access(proof, &step)) ||
      !access_log_step(&logs[ref.rank], &accessor, &step))
    return FALSE;
  if (!is_remote || step.bytes == 0)
    return TRUE;
  proof->memory_rank = step.peer;
  return (step.kind == STEP_PUT ? access_log_write : access_log_read)(
      &logs[step.peer], &accessor, schedule_set_remote(proof->set, ref));
}

gboolean
prove_remote_accesses(const ScheduleSet *set, GError **error)
{
  if (!set->has_remote_accesses)
    return TRUE;
  g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(StepRef));
  g_autoptr(GArray) leads = g_array_new(FALSE, FALSE, sizeof(Lead));
  g_autoptr(GPtrArray) marks = schedule_set_new_table(set, sizeof(Mark));
  g_autofree AccessLog *logs = g_new(AccessLog, set->call.size);
  Proof proof = {.set = set, .order = order, .marks = marks, .leads = leads, .error = error};

  gboolean proved = schedule_set_walk(set, SENDS_SYNCHRONOUS, take_turn, &proof, error);
  for (int rank = 0; rank < set->call.size; rank++)
    access_log_init(&logs[rank], set->schedules[rank]);
  for (int turn = 0; proved && turn < (int) order->len; turn++)
    proved = check_turn(&proof, logs, turn);
  for (int rank = 0; rank < set->call.size; rank++)
    access_log_clear(&logs[rank]);
  return proved;
}
