/* Every protocol on the loopback transport, with nothing of the simulator. */
#include "sim/rma_protocols/access.h"
#include "sim/rma_protocols/counters.h"
#include "sim/rma_protocols/sync.h"
#include "sim/rma_protocols/window.h"
#include "sim/runtime/op.h"
#include "tests/support/loopback.h"
#include "tests/support/suite.h"

enum {
  RANKS = 5,
  ROUNDS = 3
};

/* Each rank's window has one cell for each rank. */
typedef void (*Program)(Window *window, int rank, int *cells);

typedef struct {
  Program program;
  Process *processes[RANKS];
} Run;

static void
synchronise(Window *window, Sync sync)
{
  ASSERT_INT(window_synchronise(window, &sync), MPI_SUCCESS);
}

static void
on_all(Window *window, SyncKind kind, int assertions)
{
  synchronise(window, (Sync){.kind = kind, .assertions = assertions, .rank = SYNC_ALL_TARGETS});
}

static RmaCall
call_of(RmaKind kind, int *value, int target, int cell)
{
  const TypedBuffer buffer = {value, 1, datatype_predefined(MPI_INT)};
  RmaCall call = {.kind = kind,
                  .op = kind == RMA_ACCUMULATE ? op_predefined(MPI_SUM) : NULL,
                  .rank = target,
                  .displacement = cell,
                  .target_count = 1,
                  .target_type = buffer.type};

  *(kind == RMA_GET ? &call.result : &call.origin) = buffer;
  return call;
}

static void
issue(Window *window, RmaCall call)
{
  ASSERT_INT(window_access(window, &call, NULL), MPI_SUCCESS);
}

static void
run_rank(Endpoint *endpoint, gpointer data)
{
  Run *run = data;
  int cells[RANKS] = {0};
  const WindowSpec spec = {
      .flavor = MPI_WIN_FLAVOR_CREATE, .base = cells, .size = sizeof cells, .unit = sizeof(int)};
  Window *window;

  ASSERT_INT(window_create(comm_world(run->processes[endpoint->rank]), &spec, &window),
             MPI_SUCCESS);
  run->program(window, endpoint->rank, cells);
  window_free(window);
}

static void
run_under(const Settings *settings, Program program)
{
  static const Launch launch = {0};
  g_autoptr(Loopback) loopback = loopback_new(RANKS, settings);
  Run run = {.program = program};

  for (int rank = 0; rank < RANKS; rank++)
    run.processes[rank] = process_new(loopback_endpoint(loopback, rank), &launch);
  loopback_run_ranks(loopback, run_rank, &run);
  for (int rank = 0; rank < RANKS; rank++)
    process_free(run.processes[rank]);
}

/* Every combination of the choices that the settings have, so that a new protocol is in at once. */
static void
run_combinations(Settings settings, const char *const *names, Program program)
{
  if (*names == NULL) {
    run_under(&settings, program);
    return;
  }
  g_auto(GStrv) choices = g_strsplit(setting_find(*names, NULL)->choices, "|", -1);
  for (char **choice = choices; *choice != NULL; choice++) {
    CU_ASSERT(settings_set(&settings, *names, *choice, NULL));
    run_combinations(settings, names + 1, program);
  }
}

static void
run_everywhere(Program program)
{
  static const char *const names[] = {"rma.lock", "rma.fence", "rma.transfer", "rma.accumulate",
                                      NULL};
  Settings settings;

  settings_init(&settings);
  run_combinations(settings, names, program);
}

/* An update that is not atomic loses counts unless the lock excludes the others. */
static void
count_under_a_lock(Window *window, int rank, int *cells)
{
  for (int round = 0, value = 0; round < ROUNDS; round++) {
    synchronise(window, (Sync){.kind = SYNC_LOCK, .rank = 1, .exclusive = TRUE});
    issue(window, call_of(RMA_GET, &value, 1, 0));
    synchronise(window, (Sync){.kind = SYNC_FLUSH, .rank = 1});
    value++;
    issue(window, call_of(RMA_PUT, &value, 1, 0));
    synchronise(window, (Sync){.kind = SYNC_UNLOCK, .rank = 1});

    on_all(window, SYNC_LOCK_ALL, 0);
    issue(window, call_of(RMA_ACCUMULATE, &rank, 1, 1));
    on_all(window, SYNC_UNLOCK_ALL, 0);
  }
  window_barrier(window);
  if (rank == 1) {
    ASSERT_INT(cells[0], ROUNDS * RANKS);
    ASSERT_INT(cells[1], ROUNDS * RANKS * (RANKS - 1) / 2);
  }
}

static void
exchange_between_fences(Window *window, int rank, int *cells)
{
  on_all(window, SYNC_FENCE, MPI_MODE_NOPRECEDE);
  for (int round = 1; round <= ROUNDS; round++) {
    int value = 10 * round + rank, fetched = 0;
    for (int target = 0; target < RANKS; target++)
      issue(window, call_of(RMA_PUT, &value, target, rank));
    on_all(window, SYNC_FENCE, 0);
    for (int origin = 0; origin < RANKS; origin++)
      ASSERT_INT(cells[origin], 10 * round + origin);
    issue(window, call_of(RMA_GET, &fetched, (rank + 1) % RANKS, 2));
    on_all(window, SYNC_FENCE, round == ROUNDS ? MPI_MODE_NOSUCCEED : 0);
    ASSERT_INT(fetched, 10 * round + 2);
  }
}

static void
add_between_post_and_wait(Window *window, int rank, int *cells)
{
  Group *everyone = window->comm->group;

  for (int round = 1; round <= ROUNDS; round++) {
    synchronise(window, (Sync){.kind = SYNC_POST, .rank = SYNC_ALL_TARGETS, .group = everyone});
    synchronise(window, (Sync){.kind = SYNC_START, .rank = SYNC_ALL_TARGETS, .group = everyone});
    for (int target = 0; target < RANKS; target++)
      issue(window, call_of(RMA_ACCUMULATE, &rank, target, 0));
    on_all(window, SYNC_COMPLETE, 0);
    on_all(window, SYNC_WAIT, 0);
    ASSERT_INT(cells[0], round * RANKS * (RANKS - 1) / 2);
  }
}

static void
add_and_notify(Window *window, int rank, int *cells)
{
  ASSERT_INT(window_set_counters(window, 1), MPI_SUCCESS);
  on_all(window, SYNC_LOCK_ALL, 0);
  for (int target = 0; target < RANKS; target++) {
    RmaCall call = call_of(RMA_ACCUMULATE, &rank, target, 0);
    call.notifies = TRUE;
    issue(window, call);
  }
  window_conclude(counter_await(window, 0, RANKS));
  ASSERT_INT(cells[0], RANKS * (RANKS - 1) / 2);
  on_all(window, SYNC_UNLOCK_ALL, 0);
}

static void
locks_lose_no_update(void)
{
  run_everywhere(count_under_a_lock);
}

static void
fences_keep_epochs_apart(void)
{
  run_everywhere(exchange_between_fences);
}

static void
a_wait_follows_all_its_origins(void)
{
  run_everywhere(add_between_post_and_wait);
}

static void
a_notification_follows_its_data(void)
{
  run_everywhere(add_and_notify);
}

TEST_MAIN(TEST(locks_lose_no_update), TEST(fences_keep_epochs_apart),
          TEST(a_wait_follows_all_its_origins), TEST(a_notification_follows_its_data))
