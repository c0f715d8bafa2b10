/* Locks from NIC atomics alone. Each target's word holds a writer bit and a count of readers. One
 * global word counts the ranks that hold exclusive locks and those in a lock_all epoch. An attempt
 * that meets a conflict is undone and repeated after a pause, so nothing is fair. */
#include <fencepost/protocol.h>

enum {
  WORD_LOCK,
  WORD_GLOBAL, /* only rank 0's counts */
};

typedef struct {
  int exclusive_locks;
} State;

/* A count within a word, and the bits that keep it from being raised. */
typedef struct {
  int word;
  uint64_t one, conflicts;
  const char *label, *release_label;
} Claim;

#define WRITER ((uint64_t) 1 << 63)
#define LOW_HALF ((uint64_t) UINT32_MAX)

static const Claim reader = {WORD_LOCK, 1, WRITER, "shared lock", "release"};
static const Claim writer = {WORD_GLOBAL, 1, ~LOW_HALF, "register writer", "deregister writer"};
static const Claim all_locker = {WORD_GLOBAL, LOW_HALF + 1, LOW_HALF, "lock all", "release all"};

static void
drop(Proto *proto, int rank, const Claim *claim)
{
  proto_start(proto, (ProtoAtomic){rank, claim->word, claim->release_label, proto_add, -claim->one},
              NULL);
}

static void
stake(Proto *proto, int rank, const Claim *claim)
{
  const ProtoAtomic add = {rank, claim->word, claim->label, proto_add, claim->one};
  for (int64_t failures = 1; proto_fetch(proto, add) & claim->conflicts; failures++) {
    drop(proto, rank, claim);
    proto_back_off(proto, failures);
  }
}

/* One registration covers all the exclusive locks of a rank. */
static void
register_writer(Proto *proto)
{
  State *state = proto_state(proto);
  if (state->exclusive_locks++ == 0)
    stake(proto, 0, &writer);
}

static void
deregister_writer(Proto *proto)
{
  State *state = proto_state(proto);
  if (--state->exclusive_locks == 0)
    drop(proto, 0, &writer);
}

static void
lock_exclusively(Proto *proto, int target)
{
  const ProtoAtomic take = {target, WORD_LOCK, "exclusive lock", proto_set_if_zero, WRITER};
  register_writer(proto);
  for (int64_t failures = 1; proto_fetch(proto, take) != 0; failures++) {
    deregister_writer(proto);
    proto_back_off(proto, failures);
    register_writer(proto);
  }
}

static void
lock(Proto *proto, int target, bool exclusive)
{
  if (exclusive)
    lock_exclusively(proto, target);
  else
    stake(proto, target, &reader);
  proto_acquired(proto, target);
}

static void
unlock(Proto *proto, int target, bool exclusive)
{
  proto_flush(proto, target);
  proto_released(proto, target);
  if (exclusive) {
    proto_start(proto, (ProtoAtomic){target, WORD_LOCK, "release", proto_add, -WRITER}, NULL);
    deregister_writer(proto);
  } else {
    drop(proto, target, &reader);
  }
}

static void
lock_all(Proto *proto)
{
  stake(proto, 0, &all_locker);
}

static void
unlock_all(Proto *proto)
{
  drop(proto, 0, &all_locker);
}

const Protocol lock_atomic = {
    .state_size = sizeof(State),
    .lock = lock,
    .unlock = unlock,
    .lock_all = lock_all,
    .unlock_all = unlock_all,
};
