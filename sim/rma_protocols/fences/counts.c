/* Counting: a reduce-scatter tells each target how many messages to expect, so none needs an
 * acknowledgement. A nonblocking barrier then holds back the next epoch's operations.
 * MPI_MODE_NOPRECEDE saves the reduce-scatter, and MPI_MODE_NOSUCCEED the barrier. */
#include <fencepost/protocol.h>

typedef struct {
  bool has_opened; /* some epoch, so `all_entered` counts */
  bool all_entered;
} State;

static void
on_all_entered(Proto *proto)
{
  State *state = proto_state(proto);
  state->all_entered = true;
  proto_resume(proto);
}

static void
count_and_open(Proto *proto, bool closes, bool opens)
{
  State *state = proto_state(proto);
  if (!state->has_opened)
    state->all_entered = true;
  proto_wait(proto, &state->all_entered);
  if (closes) {
    size_t targets;
    const ProtoCount *sent = proto_issue_all(proto, &targets);
    proto_await_messages(proto, proto_sum(proto, sent, targets));
  }
  if (opens) {
    *state = (State){.has_opened = true};
    proto_hold(proto);
    proto_start_barrier(proto, on_all_entered);
  }
}

const Protocol fence_counts = {
    .capabilities = PROTO_DEFERS_NEXT_EPOCH,
    .state_size = sizeof(State),
    .fence = count_and_open,
};
