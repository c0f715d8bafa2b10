#include "sim/trace/profile/holders.h"

typedef struct {
  Delay any, exclusive;
} Releases;

/* Stands as a target for the releases of every target, which MPI_Win_lock_all has to wait for. */
#define ANY_TARGET (SYNC_ALL_TARGETS - 1)

struct Holders {
  GHashTable *windows; /* by id, a table of Releases by target */
};

Holders *
holders_new(void)
{
  Holders *holders = g_new(Holders, 1);

  holders->windows = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free,
                                           (GDestroyNotify) g_hash_table_unref);
  return holders;
}

void
holders_free(Holders *holders)
{
  g_hash_table_unref(holders->windows);
  g_free(holders);
}

static Releases *
releases_of(const Holders *holders, WindowId window, int target)
{
  GHashTable *targets = g_hash_table_lookup(holders->windows, &window);

  if (targets == NULL) {
    targets = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_hash_table_insert(holders->windows, g_memdup2(&window, sizeof window), targets);
  }

  Releases *releases = g_hash_table_lookup(targets, GINT_TO_POINTER(target));
  if (releases == NULL)
    g_hash_table_insert(targets, GINT_TO_POINTER(target), releases = g_new0(Releases, 1));
  return releases;
}

void
holders_note_release(Holders *holders, const LockEvent *lock, Delay held)
{
  Releases *releases = releases_of(holders, lock->window, lock->target);

  releases->any = held;
  if (lock->exclusive)
    releases->exclusive = releases_of(holders, lock->window, ANY_TARGET)->exclusive = held;
}

Delay
holders_last_conflict(const Holders *holders, const LockEvent *lock)
{
  const Releases *own = releases_of(holders, lock->window,
                                    lock->target == SYNC_ALL_TARGETS ? ANY_TARGET : lock->target);
  const Releases *of_all = releases_of(holders, lock->window, SYNC_ALL_TARGETS);

  if (!lock->exclusive)
    return own->exclusive;
  return own->any.to >= of_all->any.to ? own->any : of_all->any;
}

void
holders_forget(Holders *holders, WindowId window)
{
  g_hash_table_remove(holders->windows, &window);
}
