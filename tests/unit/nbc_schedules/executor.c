#include "sim/nbc_schedules/execution/executor.h"

#include "sim/nbc_schedules/builder.h"
#include "sim/nbc_schedules/library_collectives.h"
#include "sim/runtime/op.h"
#include "tests/support/loopback.h"
#include "tests/support/suite.h"

#define RANKS 5

typedef struct {
  Loopback *loopback;
  Comm *comms[RANKS];
} World;

static World
world_new(void)
{
  static const Launch launch = {0};
  World world = {loopback_new(RANKS, NULL), {NULL}};

  for (int rank = 0; rank < RANKS; rank++)
    world.comms[rank] = comm_world(process_new(loopback_endpoint(world.loopback, rank), &launch));
  return world;
}

static void
world_clear(World *world)
{
  for (int rank = 0; rank < RANKS; rank++)
    process_free(world->comms[rank]->process);
  loopback_free(world->loopback);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(World, world_clear)

static Buf
bytes(gsize offset, gsize length)
{
  return (Buf){SLOT_RECV, offset, length};
}

/* NULL memory runs it without data. */
static Request *
execute(Comm *comm, Sched *sched, void *memory, Op *op)
{
  const ExecutionPlan plan = {.comm = comm,
                              .schedule = sched_finish(sched, NULL),
                              .names = {"test", "by hand"},
                              .has_data = memory != NULL,
                              .receive = memory,
                              .op = op,
                              .type = datatype_predefined(MPI_SIGNED_CHAR)};

  CU_ASSERT_FATAL(plan.schedule != NULL);
  return executor_start(&plan, NULL);
}

/* Returns its error class. */
static int
conclude(World *world, Request *request)
{
  loopback_run(world->loopback);
  CU_ASSERT_FATAL(request_is_complete(request));
  const int error = request->status.error;
  request_release(request);
  return error;
}

static void
messages_match_in_the_order_added_not_started(void)
{
  g_auto(World) world = world_new();
  char sent[] = "ab", received[] = "..";
  Sched *sender = sched_new(RANKS, 0, 2), *receiver = sched_new(RANKS, 0, 2);

  sched_send(sender, bytes(0, 1), 1, sched_recv(sender, BUF_EMPTY, 1, STEP_NONE));
  sched_send(sender, bytes(1, 1), 1, STEP_NONE);
  sched_recv(receiver, bytes(0, 1), 0, STEP_NONE);
  sched_send(receiver, BUF_EMPTY, 0, sched_recv(receiver, bytes(1, 1), 0, STEP_NONE));
  Request *sending = execute(world.comms[0], sender, sent, NULL);
  ASSERT_INT(conclude(&world, execute(world.comms[1], receiver, received, NULL)), MPI_SUCCESS);
  ASSERT_INT(conclude(&world, sending), MPI_SUCCESS);
  CU_ASSERT_STRING_EQUAL(received, "ab");
}

static void
a_message_of_another_length_stays_within_its_receive(void)
{
  for (gsize length = 1; length <= 3; length += 2) {
    g_auto(World) world = world_new();
    char sent[] = "abc", received[] = "...";
    Sched *sender = sched_new(RANKS, 0, 3), *receiver = sched_new(RANKS, 0, 2);

    sched_send(sender, bytes(0, length), 1, STEP_NONE);
    sched_recv(receiver, bytes(0, 2), 0, STEP_NONE);
    request_release(execute(world.comms[0], sender, sent, NULL));
    ASSERT_INT(conclude(&world, execute(world.comms[1], receiver, received, NULL)),
               length == 3 ? MPI_ERR_TRUNCATE : MPI_SUCCESS);
    CU_ASSERT_STRING_EQUAL(received, length == 3 ? "ab." : "a..");
  }
}

static void
subtract(void *in, void *inout, G_GNUC_UNUSED int *count, G_GNUC_UNUSED MPI_Datatype *type)
{
  *(gint8 *) inout = (gint8) (*(gint8 *) in - *(gint8 *) inout);
}

static void
a_reduction_keeps_its_operands_order_wherever_its_result_goes(void)
{
  for (gsize result = 0; result < 3; result++) {
    g_auto(World) world = world_new();
    g_autoptr(Op) op = op_new(world.comms[0]->process, subtract, FALSE);
    gint8 memory[3] = {9, 2, 0}, expected[3] = {9, 2, 0};
    Sched *sched = sched_new(RANKS, 0, 3);

    expected[result] = 7;
    sched_reduce(sched, bytes(0, 1), bytes(1, 1), bytes(result, 1), STEP_NONE);
    conclude(&world, execute(world.comms[0], sched, memory, op));
    CU_ASSERT(memcmp(memory, expected, sizeof memory) == 0);
  }
}

/* Each step ends within the call that starts it, so recursion would overflow the stack. */
static void
a_long_chain_needs_no_stack_and_no_memory_without_data(void)
{
  g_auto(World) world = world_new();
  const gsize huge = (gsize) 1 << 44;
  Sched *sched = sched_new(RANKS, 0, huge);
  const Buf scratch = sched_scratch(sched, huge);
  StepId last = sched_copy(sched, bytes(0, huge), scratch, STEP_NONE);

  for (int i = 0; i < 200000; i++)
    last = sched_send(sched, BUF_EMPTY, 1, last);
  ASSERT_INT(conclude(&world, execute(world.comms[0], sched, NULL, NULL)), MPI_SUCCESS);
  ASSERT_INT(loopback_packets(world.loopback), 200000);
}

static void
record(const Event *event, gpointer log)
{
  if (event->kind == EVENT_STEP)
    g_string_append_printf(log, " %s%d", event->step.kind, event->step.index);
  else
    g_string_append_printf(log, " [%s]", event->schedule.algorithm);
}

static void
ready_steps_start_lowest_first_and_are_reported(void)
{
  g_auto(World) world = world_new();
  g_autoptr(GString) log = g_string_new("");
  Sched *sched = sched_new(RANKS, 0, 2);

  events_observe(loopback_endpoint(world.loopback, 0)->events,
                 EVENT_BIT(EVENT_SCHEDULE) | EVENT_BIT(EVENT_STEP) | EVENT_BIT(EVENT_SCHEDULE_END),
                 record, log);
  const StepId receive = sched_recv(sched, BUF_EMPTY, 0, STEP_NONE);
  sched_send(sched, BUF_EMPTY, 0, sched_copy(sched, bytes(0, 1), bytes(1, 1), STEP_NONE));
  sched_compute(sched, 1e-6, STEP_NONE);
  sched_require(sched, sched_compute(sched, 1e-6, STEP_NONE), receive, TRUE);
  conclude(&world, execute(world.comms[0], sched, NULL, NULL));
  CU_ASSERT_STRING_EQUAL(log->str, " [by hand] copy1 send2 compute3 compute4 recv0 [by hand]");
}

/* ---- The library's own collectives ---- */

typedef struct {
  Comm *comm;
  Request *request;
  SparseCounts *counts;
  guint32 sum, sums[RANKS];
} Chain;

static void
gather_sums(gpointer data)
{
  Chain *chain = data;

  request_release(chain->request);
  chain->sum = sparse_counts_output(chain->counts, 0);
  sparse_counts_free(chain->counts);
  chain->request = library_allgather(chain->comm, &chain->sum, chain->sums, sizeof chain->sum);
}

static void
a_completion_callback_can_start_the_next_collective(void)
{
  g_auto(World) world = world_new();
  Chain chains[RANKS];

  for (int rank = 0; rank < RANKS; rank++) {
    Chain *chain = &chains[rank];
    IndexedCount *counts = g_new(IndexedCount, RANKS);
    for (int i = 0; i < RANKS; i++)
      counts[i] = (IndexedCount){i, i * rank};
    *chain = (Chain){.comm = world.comms[rank], .counts = sparse_counts_new(counts, RANKS)};
    chain->request = library_sum_counts(chain->comm, chain->counts, NULL);
    request_then(chain->request, (Callback){gather_sums, chain});
  }
  loopback_run(world.loopback);
  for (int rank = 0; rank < RANKS; rank++) {
    conclude(&world, chains[rank].request);
    for (int i = 0; i < RANKS; i++)
      ASSERT_INT(chains[rank].sums[i], i * RANKS * (RANKS - 1) / 2);
  }
}

TEST_MAIN(TEST(messages_match_in_the_order_added_not_started),
          TEST(a_message_of_another_length_stays_within_its_receive),
          TEST(a_reduction_keeps_its_operands_order_wherever_its_result_goes),
          TEST(a_long_chain_needs_no_stack_and_no_memory_without_data),
          TEST(ready_steps_start_lowest_first_and_are_reported),
          TEST(a_completion_callback_can_start_the_next_collective))
