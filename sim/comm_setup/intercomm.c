/* Joining two groups: the leaders swap descriptions of their sides and pass them on. A list of
 * members follows only for a side that is not evenly spaced. */
#include "sim/comm_setup/setup.h"

#include "sim/nbc_schedules/library_collectives.h"
#include "sim/runtime/p2p.h"

typedef struct {
  CommId id;
  int size;
  gboolean strided;
  int first, stride;
} Side;

typedef struct {
  Setup setup;
  Leaders leaders;
  Side own, remote;
  int *remote_members;
} Joining;

/* A send or a receive between the leaders. */
typedef struct {
  Request request;
  Send send;
  Receive receive;
} LeaderMessage;

static void
destroy_message(Request *request)
{
  g_free(request);
}

static LeaderMessage *
await_message(Setup *setup)
{
  static const RequestClass message_class = {.kind = REQUEST_COLLECTIVE,
                                             .destroy = destroy_message};
  LeaderMessage *message = g_new0(LeaderMessage, 1);

  request_init(&message->request, &message_class, setup->among->process);
  setup_await(setup, &message->request);
  return message;
}

static void
on_message_sent(Send *send)
{
  request_finish(G_STRUCT_MEMBER_P(send, -G_STRUCT_OFFSET(LeaderMessage, send)));
}

static void
on_message_received(Receive *receive)
{
  request_finish(G_STRUCT_MEMBER_P(receive, -G_STRUCT_OFFSET(LeaderMessage, receive)));
}

/* Not in the bridge's own context, where a wildcard receive of the program could take it. */
static Envelope
message_envelope(const Leaders *leaders, int source)
{
  return (Envelope){comm_id_context(comm_scratch_id(leaders->bridge, 0)), leaders->tag, source};
}

static void
send_to_leader(Joining *joining, const void *data, gsize length)
{
  const Leaders *leaders = &joining->leaders;
  const Comm *bridge = leaders->bridge;
  LeaderMessage *message = await_message(&joining->setup);

  message->send = (Send){.envelope = message_envelope(leaders, bridge->rank),
                         .target = comm_peer_world_rank(bridge, leaders->remote_leader),
                         .data = data,
                         .length = length,
                         .done = on_message_sent};
  p2p_send(bridge->process, &message->send);
}

static void
receive_from_leader(Joining *joining, void *data, gsize length)
{
  const Leaders *leaders = &joining->leaders;
  LeaderMessage *message = await_message(&joining->setup);

  message->receive = (Receive){.link.envelope = message_envelope(leaders, leaders->remote_leader),
                               .data = data,
                               .length = length,
                               .done = on_message_received};
  p2p_receive(leaders->bridge->process, &message->receive);
}

static gboolean
is_leader(const Joining *joining)
{
  return joining->setup.among->rank == joining->leaders.leader;
}

static void
pass_on(Joining *joining, void *data, gsize length)
{
  Setup *setup = &joining->setup;

  setup_await(setup, library_bcast(setup->among, data, length, joining->leaders.leader));
}

static void
form_intercomm(Setup *setup)
{
  const Joining *joining = (Joining *) setup;
  const Side *side = &joining->remote;
  Process *process = setup->among->process;
  g_autoptr(Group) remote = side->strided ? group_new_strided(side->first, side->stride, side->size)
                                          : group_new(joining->remote_members, side->size);
  g_autoptr(Group) both = group_intersection(remote, setup->among->group);

  if (group_size(both) > 0)
    setup->request.status.error =
        process_misuse(process, MPI_ERR_COMM, RULE_ARGUMENT,
                       "the two groups of an intercommunicator may not overlap, but world rank %d "
                       "is in both",
                       group_world_rank(both, 0));
  else
    *setup->made = comm_new_inter(process, side->id, setup->among->group, remote);
  setup_finish(setup);
}

static void
pass_on_members(Setup *setup)
{
  Joining *joining = (Joining *) setup;

  if (!joining->remote.strided)
    pass_on(joining, joining->remote_members, joining->remote.size * sizeof(int));
  setup_then(setup, form_intercomm);
}

static void
send_own_members(Joining *joining)
{
  const Comm *local = joining->setup.among;
  int *members = setup_buffer(&joining->setup, local->size, sizeof *members);

  for (int rank = 0; rank < local->size; rank++)
    members[rank] = group_world_rank(local->group, rank);
  send_to_leader(joining, members, local->size * sizeof *members);
}

static void
swap_members(Setup *setup)
{
  Joining *joining = (Joining *) setup;

  if (!joining->remote.strided) {
    joining->remote_members = setup_buffer(setup, joining->remote.size, sizeof(int));
    if (is_leader(joining))
      receive_from_leader(joining, joining->remote_members, joining->remote.size * sizeof(int));
  }
  if (is_leader(joining) && !joining->own.strided)
    send_own_members(joining);
  setup_then(setup, pass_on_members);
}

static void
pass_on_side(Setup *setup)
{
  Joining *joining = (Joining *) setup;

  joining->remote.id = MIN(joining->remote.id, joining->own.id);
  pass_on(joining, &joining->remote, sizeof joining->remote);
  setup_then(setup, swap_members);
}

Request *
comm_setup_intercomm(Comm *local, const Leaders *leaders, Comm **made)
{
  Joining *joining = setup_new(sizeof *joining, local, made);
  Side *own = &joining->own;

  joining->leaders = *leaders;
  if (is_leader(joining)) {
    own->id = comm_new_id(local->process);
    own->size = local->size;
    own->strided = group_is_strided(local->group, &own->first, &own->stride);
    receive_from_leader(joining, &joining->remote, sizeof joining->remote);
    send_to_leader(joining, own, sizeof *own);
  }
  return setup_then(&joining->setup, pass_on_side);
}
