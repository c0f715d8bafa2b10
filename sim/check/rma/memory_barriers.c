#include "sim/check/rma/memory_barriers.h"

void
memory_barriers_release(CheckedRank *rank)
{
  if (!rank->has_shared_stores)
    return;
  rank->has_shared_stores = FALSE;
  rank->released_before = rank->released;
  rank->released = moment_advance(&rank->present);
}

void
memory_barriers_acquire(CheckedRank *rank)
{
  if (rank->special_windows == 0)
    return;
  moment_clear(&rank->acquired);
  rank->acquired = moment_copy(&rank->present);
}

/* Only a rank's last two releases are kept, so an older store has the benefit of the doubt. */
static gboolean
is_released_to(const CheckedRank *writer, const Access *store, const Access *later)
{
  const Tick stored = store->done[0].tick;

  return stored < writer->released_before.tick ||
         (stored < writer->released.tick && moment_knows(&later->start, writer->released));
}

void
memory_barriers_check(Checker *checker, const Access *store, const Access *later)
{
  if (is_released_to(&checker->ranks[store->rank], store, later) ||
      clock_knows(checker->ranks[later->rank].acquired.clock, store->done[0]) ||
      !byte_set_overlap((ByteSet *) &store->footprint, (ByteSet *) &later->footprint, &(Range){0}))
    return;
  WARN(checker, WARNING_UNSAFE,
       "within MPI_Win_lock_all, call MPI_Win_sync before and after the barrier or message; or use "
       "MPI_Win_fence",
       party_new(later->rank, later->call,
                 "rank %d %s shared memory that rank %d stored to, and only a barrier or a message "
                 "orders the two; another library or CPU may show it the old value",
                 later->rank, later->class.kind == ACCESS_STORE ? "stores to" : "loads",
                 store->rank),
       party_new(store->rank, store->call,
                 "rank %d stores to it here, and neither rank then synchronises the window",
                 store->rank));
}
