/* Fence; post, start, complete and wait; locks and flushes. */
#include "sim/mpi/communicators.h"
#include "sim/mpi/one_sided/windows.h"
#include "sim/rma_protocols/access.h"
#include "sim/rma_protocols/sync.h"

static int
arg_assertions(Call *call, SyncKind kind, int assertions)
{
  static const struct {
    int allowed;
    const char *names;
  } calls[SYNC_MEMORY + 1] = {
      [SYNC_FENCE] = {MPI_MODE_NOSTORE | MPI_MODE_NOPUT | MPI_MODE_NOPRECEDE | MPI_MODE_NOSUCCEED,
                      "MPI_MODE_NOSTORE, _NOPUT, _NOPRECEDE and _NOSUCCEED"},
      [SYNC_POST] = {MPI_MODE_NOCHECK | MPI_MODE_NOSTORE | MPI_MODE_NOPUT,
                     "MPI_MODE_NOCHECK, _NOSTORE and _NOPUT"},
      [SYNC_START] = {MPI_MODE_NOCHECK, "MPI_MODE_NOCHECK"},
      [SYNC_LOCK] = {MPI_MODE_NOCHECK, "MPI_MODE_NOCHECK"},
      [SYNC_LOCK_ALL] = {MPI_MODE_NOCHECK, "MPI_MODE_NOCHECK"},
  };
  return REQUIRE((assertions & ~calls[kind].allowed) == 0, MPI_ERR_ASSERT,
                 "the assertions are %d, but this call takes only %s", assertions,
                 calls[kind].names);
}

static int
on_window(Call *call, MPI_Win handle, SyncKind kind, int assertions)
{
  Window *window;
  PROPAGATE(arg_window(call, handle, &window));
  PROPAGATE(arg_assertions(call, kind, assertions));
  return window_synchronise(
      window, &(Sync){.kind = kind, .assertions = assertions, .rank = SYNC_ALL_TARGETS});
}

static int
on_group(Call *call, MPI_Win handle, SyncKind kind, MPI_Group group, int assertions)
{
  Window *window;
  Sync sync = {.kind = kind, .assertions = assertions, .rank = SYNC_ALL_TARGETS};
  PROPAGATE(arg_window(call, handle, &window));
  PROPAGATE(arg_assertions(call, kind, assertions));
  PROPAGATE(arg_group(call, group, &sync.group));
  PROPAGATE(REQUIRE(group_is_subset(sync.group, window->comm->group), MPI_ERR_GROUP,
                    "the group has a rank that is not in the window"));
  return window_synchronise(window, &sync);
}

static int
on_rank(Call *call, MPI_Win handle, Sync sync)
{
  Window *window;
  PROPAGATE(arg_window(call, handle, &window));
  PROPAGATE(arg_assertions(call, sync.kind, sync.assertions));
  PROPAGATE(window_check_rank(window, sync.rank));
  return sync.rank == MPI_PROC_NULL ? MPI_SUCCESS : window_synchronise(window, &sync);
}

/* ---- Active target ---- */

int
PMPI_Win_fence(int assertions, MPI_Win win)
{
  BEGIN_CALL();
  return call_result(call, on_window(call, win, SYNC_FENCE, assertions));
}
MPI_ALIAS(Win_fence);

int
PMPI_Win_post(MPI_Group group, int assertions, MPI_Win win)
{
  BEGIN_CALL();
  return call_result(call, on_group(call, win, SYNC_POST, group, assertions));
}
MPI_ALIAS(Win_post);

int
PMPI_Win_start(MPI_Group group, int assertions, MPI_Win win)
{
  BEGIN_CALL();
  return call_result(call, on_group(call, win, SYNC_START, group, assertions));
}
MPI_ALIAS(Win_start);

int
PMPI_Win_complete(MPI_Win win)
{
  BEGIN_CALL();
  return call_result(call, on_window(call, win, SYNC_COMPLETE, 0));
}
MPI_ALIAS(Win_complete);

int
PMPI_Win_wait(MPI_Win win)
{
  BEGIN_CALL();
  return call_result(call, on_window(call, win, SYNC_WAIT, 0));
}
MPI_ALIAS(Win_wait);

int
PMPI_Win_test(MPI_Win win, int *flag)
{
  BEGIN_CALL();
  Window *window;
  TRY(arg_window(call, win, &window));
  TRY(arg_pointer(call, flag, "flag"));
  return call_result(call, window_test(window, flag));
}
MPI_ALIAS(Win_test);

/* ---- Passive target ---- */

int
PMPI_Win_lock(int lock_type, int rank, int assertions, MPI_Win win)
{
  BEGIN_CALL();
  Window *window;
  TRY(arg_window(call, win, &window));
  TRY(REQUIRE(lock_type == MPI_LOCK_SHARED || lock_type == MPI_LOCK_EXCLUSIVE, MPI_ERR_LOCKTYPE,
              "the lock type is %d, not MPI_LOCK_SHARED or MPI_LOCK_EXCLUSIVE", lock_type));
  const Sync sync = {.kind = SYNC_LOCK,
                     .assertions = assertions,
                     .rank = rank,
                     .exclusive = lock_type == MPI_LOCK_EXCLUSIVE};
  return call_result(call, on_rank(call, win, sync));
}
MPI_ALIAS(Win_lock);

int
PMPI_Win_unlock(int rank, MPI_Win win)
{
  BEGIN_CALL();
  return call_result(call, on_rank(call, win, (Sync){.kind = SYNC_UNLOCK, .rank = rank}));
}
MPI_ALIAS(Win_unlock);

int
PMPI_Win_lock_all(int assertions, MPI_Win win)
{
  BEGIN_CALL();
  return call_result(call, on_window(call, win, SYNC_LOCK_ALL, assertions));
}
MPI_ALIAS(Win_lock_all);

int
PMPI_Win_unlock_all(MPI_Win win)
{
  BEGIN_CALL();
  return call_result(call, on_window(call, win, SYNC_UNLOCK_ALL, 0));
}
MPI_ALIAS(Win_unlock_all);

int
PMPI_Win_flush(int rank, MPI_Win win)
{
  BEGIN_CALL();
  return call_result(call, on_rank(call, win, (Sync){.kind = SYNC_FLUSH, .rank = rank}));
}
MPI_ALIAS(Win_flush);

int
PMPI_Win_flush_all(MPI_Win win)
{
  BEGIN_CALL();
  return call_result(call, on_window(call, win, SYNC_FLUSH, 0));
}
MPI_ALIAS(Win_flush_all);

int
PMPI_Win_flush_local(int rank, MPI_Win win)
{
  BEGIN_CALL();
  return call_result(call, on_rank(call, win, (Sync){.kind = SYNC_FLUSH_LOCAL, .rank = rank}));
}
MPI_ALIAS(Win_flush_local);

int
PMPI_Win_flush_local_all(MPI_Win win)
{
  BEGIN_CALL();
  return call_result(call, on_window(call, win, SYNC_FLUSH_LOCAL, 0));
}
MPI_ALIAS(Win_flush_local_all);

int
PMPI_Win_sync(MPI_Win win)
{
  BEGIN_CALL();
  return call_result(call, on_window(call, win, SYNC_MEMORY, 0));
}
MPI_ALIAS(Win_sync);
