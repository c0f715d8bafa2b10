#include "sim/nbc_schedules/execution/remote_steps.h"

#include "sim/base/error.h"
#include "sim/base/id_map.h"
#include "sim/nbc_schedules/meetings.h"
#include "sim/runtime/p2p.h"
#include "sim/runtime/rendezvous/rendezvous.h"

/* Above the tag of any message of a schedule. */
#define SIGNAL_TAG (1 << 30)

/* What a signal carries, as the keys and addresses of a real one would. */
typedef struct {
  RegionId regions; /* plus a slot */
  PeerSlots slots;
} Invitation;

struct RemoteSteps {
  RemoteCall call;
  Process *process;
  IdMap invitations; /* by the wait that brought it */
};

typedef struct {
  Receive receive;
  RemoteSteps *steps;
  StepId id;
  Callback done;
} Wait;

/* No window's or message's has this bit. */
static RegionId
regions_of(const RemoteSteps *steps)
{
  return (RegionId) 1 << 62 | (guintptr) steps;
}

static void
expose_slots(const RemoteSteps *steps, gboolean open)
{
  for (Slot slot = SLOT_SEND; slot < SLOT_COUNT; slot++) {
    const Region region = {.base = steps->call.slots[slot],
                           .size = schedule_slot_length(steps->call.schedule, slot),
                           .unit = 1};
    if (region.size > 0)
      transport_expose(steps->process->endpoint, regions_of(steps) + slot, open ? &region : NULL);
  }
}

RemoteSteps *
remote_steps_new(const RemoteCall *call)
{
  RemoteSteps *steps = g_new0(RemoteSteps, 1);

  steps->call = *call;
  steps->process = call->comm->process;
  expose_slots(steps, TRUE);
  return steps;
}

void
remote_steps_free(RemoteSteps *steps)
{
  expose_slots(steps, FALSE);
  id_map_clear(&steps->invitations, g_free);
  g_free(steps);
}

static guint8 *
address_of(const RemoteSteps *steps, Buf buf)
{
  guint8 *slot = steps->call.slots[buf.slot];
  return slot != NULL ? slot + buf.offset : NULL;
}

static int
world_rank_of(const RemoteSteps *steps, int peer)
{
  return group_world_rank(steps->call.comm->group, peer);
}

/* ---- Signals. The matcher keeps those that come early. ---- */

static Envelope
envelope_of(const RemoteSteps *steps, const Step *step, int source)
{
  return (Envelope){steps->call.context, steps->call.first_tag + SIGNAL_TAG + step->tag, source};
}

static void
start_signal(const RemoteSteps *steps, const Step *step, StepId id, Callback done)
{
  const Invitation invitation = {regions_of(steps),
                                 schedule_signalled_slots(steps->call.schedule, id)};
  const Offer offer = {.envelope = envelope_of(steps, step, steps->process->rank)};
  Packet packet =
      p2p_packet(P2P_EAGER, "signal", world_rank_of(steps, step->peer), &offer, sizeof offer);

  packet.flags = PACKET_BUFFERED | PACKET_WRITTEN;
  packet.payload = &invitation;
  packet.abridged = sizeof invitation;
  transport_send(steps->process->endpoint, &packet, done);
}

static void
on_signal(Receive *receive)
{
  const Wait wait = *(Wait *) receive;

  g_free(receive);
  id_map_set(&wait.steps->invitations, wait.id, wait.receive.data);
  callback_run(wait.done);
}

static void
start_wait(RemoteSteps *steps, const Step *step, StepId id, Callback done)
{
  Wait *wait = g_new(Wait, 1);

  *wait = (Wait){{.link.envelope = envelope_of(steps, step, world_rank_of(steps, step->peer)),
                  .done = on_signal,
                  .is_step = TRUE},
                 steps,
                 id,
                 done};
  p2p_receive(steps->process, &wait->receive);
}

/* ---- Puts and gets ---- */

static void
fail_access(const RemoteSteps *steps, const Step *step, StepId id, const char *when)
{
  g_autofree char *reason = g_strdup_printf(
      "%s's %s: rank %d, step %d (%s) reaches rank %d %s; `simulate verify` says more",
      steps->call.names.collective, steps->call.names.algorithm, steps->call.comm->rank, id,
      step_kind_name(step->kind), step->peer, when);

  steps->process->launch->abort(steps->process, ERROR_FAILED, reason);
}

static void
start_access(const RemoteSteps *steps, const Step *step, StepId id, Callback done)
{
  const Invitation *invitation = id_map_find(&steps->invitations, step->tag);
  Endpoint *endpoint = steps->process->endpoint;

  if (invitation == NULL) {
    fail_access(steps, step, id, "before it is ready");
    return;
  }
  const Buf remote = peer_slots_locate(&invitation->slots, step->remote);
  const gboolean puts = step->kind == STEP_PUT;
  const Rdma operation = {.kind = puts ? RDMA_PUT : RDMA_GET,
                          .target = world_rank_of(steps, step->peer),
                          .region = invitation->regions + remote.slot,
                          .offset = remote.offset,
                          .length = step->bytes,
                          .label = step_kind_name(step->kind),
                          .source = address_of(steps, step->from),
                          .result = address_of(steps, step->to),
                          .is_message = TRUE,
                          .source_free = puts ? done : (Callback){0},
                          .done = puts ? (Callback){0} : done};
  if (step->bytes == 0)
    callback_run(done);
  else if (transport_covers(endpoint, operation.target, operation.region, (gint64) remote.offset,
                            step->bytes))
    transport_rdma(endpoint, &operation);
  else
    fail_access(steps, step, id, "after it has left, or outside its slots");
}

/* ---- Switches ---- */

typedef struct {
  const RemoteSteps *steps;
  int meeting;
} Members;

static int
member_in_world(gconstpointer group, int index)
{
  const Members *members = group;
  return world_rank_of(members->steps, meeting_member(members->meeting, index));
}

static void
apply_op(const void *operand, void *target, gsize length, gconstpointer how)
{
  const RemoteCall *call = how;
  op_apply_packed(call->op, call->type, operand, target, length);
}

static void
start_switch(const RemoteSteps *steps, const Step *step, Callback done)
{
  const RemoteCall *call = &steps->call;
  const Aggregation aggregation = {.key = {call->context, call->first_tag, step->tag},
                                   .members = meeting_size(step->tag),
                                   .member = member_in_world,
                                   .group = &(Members){steps, step->tag},
                                   .length = step->bytes,
                                   .gives = step->from.length > 0,
                                   .takes = step->to.length > 0,
                                   .source = address_of(steps, step->from),
                                   .result = address_of(steps, step->to),
                                   .apply = call->type != NULL ? apply_op : NULL,
                                   .how = call,
                                   .done = done};
  transport_aggregate(steps->process->endpoint, &aggregation);
}

void
remote_steps_start(RemoteSteps *steps, StepId id, Callback done)
{
  const Step step = schedule_step(steps->call.schedule, id);

  if (step.kind == STEP_SIGNAL)
    start_signal(steps, &step, id, done);
  else if (step.kind == STEP_WAIT)
    start_wait(steps, &step, id, done);
  else if (step.kind == STEP_SWITCH)
    start_switch(steps, &step, done);
  else
    start_access(steps, &step, id, done);
}
