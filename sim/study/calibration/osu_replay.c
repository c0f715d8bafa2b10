#include "sim/study/calibration/osu_replay.h"

#include "scenarios/rma/common.h"
#include "sim/nbc_schedules/builder.h"

/* The size of the reply that ends each window of osu_bw. */
#define REPLY_BYTES 4
/* An epoch's end overlaps the start of the next, so one would not show the steady rate. */
#define LATENCY_ITERATIONS 16
#define BANDWIDTH_ITERATIONS 2

/* ---- Two-sided: one schedule a rank ---- */

static Schedule *
build(gconstpointer data, int rank)
{
  const OsuRun *run = data;
  const StepKind out = rank == 0 ? STEP_SEND : STEP_RECV;
  const StepKind back = rank == 0 ? STEP_RECV : STEP_SEND;
  const gboolean both_ways = run->test->figure == OSU_BOTH_WAYS;
  Sched *sched = sched_new(2, 0, 0);

  for (int i = 0; i < osu_run_window(run); i++)
    sched_tagged(sched, both_ways ? STEP_RECV : out, run->bytes, 1 - rank, 0);
  for (int i = 0; both_ways && i < OSU_WINDOW; i++)
    sched_tagged(sched, STEP_SEND, run->bytes, 1 - rank, 0);
  if (!both_ways) {
    const gsize bytes = run->test->figure == OSU_LATENCY ? run->bytes : REPLY_BYTES;
    const StepId reply = sched_tagged(sched, back, bytes, 1 - rank, 0);
    for (StepId step = 0; step < reply; step++)
      sched_require(sched, reply, step, FALSE);
  }
  return sched_finish(sched, NULL);
}

static gboolean
replay_two_sided(const OsuRun *run, Job *job, Measurement *measurement, GError **error)
{
  const BareSchedules schedules = {"OSU", {run->test->name, ""}, build, run};

  if (!harness_run_schedules(job, &schedules, measurement, error))
    return FALSE;
  measurement->time /= (Time) osu_run_window(run) * (run->test->figure == OSU_BANDWIDTH ? 1 : 2);
  return TRUE;
}

/* ---- One-sided: an MPI program ---- */

typedef struct {
  const OsuRun *run;
  int rank, peer;
  MPI_Win window;
  MPI_Group peer_group;
  guint64 *words; /* the three buffers of a compare-and-swap */
} Side;

static MPI_Datatype
integer_of(guint64 bytes)
{
  return bytes == 1   ? MPI_UINT8_T
         : bytes == 2 ? MPI_UINT16_T
         : bytes == 4 ? MPI_UINT32_T
                      : MPI_UINT64_T;
}

static void
operate_at(const Side *side, MPI_Aint at)
{
  const int count = (int) side->run->bytes, peer = side->peer;
  MPI_Datatype byte = MPI_UINT8_T;

  switch (side->run->test->operation) {
  case OSU_PUT:
    MPI_Put(NULL, count, byte, peer, at, count, byte, side->window);
    break;
  case OSU_GET:
    MPI_Get(NULL, count, byte, peer, at, count, byte, side->window);
    break;
  case OSU_ACCUMULATE:
    MPI_Accumulate(NULL, count, byte, peer, at, count, byte, MPI_SUM, side->window);
    break;
  case OSU_GET_ACCUMULATE:
    MPI_Get_accumulate(NULL, count, byte, NULL, count, byte, peer, at, count, byte, MPI_SUM,
                       side->window);
    break;
  case OSU_FETCH_AND_OP:
    MPI_Fetch_and_op(NULL, NULL, integer_of(count), peer, at, MPI_SUM, side->window);
    break;
  default:
    MPI_Compare_and_swap(&side->words[0], &side->words[1], &side->words[2], integer_of(count), peer,
                         at, side->window);
    break;
  }
}

static void
operate(const Side *side)
{
  for (int i = 0; i < osu_run_window(side->run); i++)
    operate_at(side, (MPI_Aint) (i * side->run->bytes));
}

static void
passive_iteration(const Side *side)
{
  const OsuSync sync = side->run->sync;
  const gboolean is_exclusive = side->run->test->operation >= OSU_GET_ACCUMULATE;

  if (sync == OSU_LOCK)
    MPI_Win_lock(is_exclusive ? MPI_LOCK_EXCLUSIVE : MPI_LOCK_SHARED, side->peer, 0, side->window);
  else if (sync == OSU_LOCK_ALL)
    MPI_Win_lock_all(0, side->window);
  operate(side);
  if (sync == OSU_LOCK)
    MPI_Win_unlock(side->peer, side->window);
  else if (sync == OSU_LOCK_ALL)
    MPI_Win_unlock_all(side->window);
  else if (sync == OSU_FLUSH)
    MPI_Win_flush(side->peer, side->window);
  else
    MPI_Win_flush_local(side->peer, side->window);
}

/* Under active-target synchronisation a latency test's ranks are the origin in turn. */
static int
turns_of(const OsuRun *run)
{
  return run->sync >= OSU_FENCE && run->test->figure == OSU_LATENCY ? 2 : 1;
}

static void
active_iteration(const Side *side)
{
  const gboolean both_ways = side->run->test->figure == OSU_BOTH_WAYS;
  const gboolean fences = side->run->sync == OSU_FENCE;

  if (fences)
    MPI_Win_fence(0, side->window);
  for (int origin = 0; origin < turns_of(side->run); origin++) {
    const gboolean is_origin = both_ways || side->rank == origin;
    const gboolean is_target = both_ways || side->rank != origin;
    if (!fences && is_target)
      MPI_Win_post(side->peer_group, 0, side->window);
    if (!fences && is_origin)
      MPI_Win_start(side->peer_group, 0, side->window);
    if (is_origin)
      operate(side);
    if (fences)
      MPI_Win_fence(0, side->window);
    if (!fences && is_origin)
      MPI_Win_complete(side->window);
    if (!fences && is_target)
      MPI_Win_wait(side->window);
  }
}

static int
iterations_of(const OsuRun *run)
{
  return run->test->figure == OSU_LATENCY ? LATENCY_ITERATIONS : BANDWIDTH_ITERATIONS;
}

static void
measure(const Side *side, const Member *member)
{
  const OsuSync sync = side->run->sync;
  const gboolean is_active = sync >= OSU_FENCE;
  const gboolean holds_lock = side->rank == 0 && (sync == OSU_FLUSH || sync == OSU_FLUSH_LOCAL);

  /* The benchmarks take this lock, and have it granted, in iterations that they do not time. */
  if (holds_lock)
    MPI_Win_lock(MPI_LOCK_SHARED, side->peer, MPI_MODE_NOCHECK, side->window);
  harness_begin(member->harness);
  for (int i = 0; (is_active || side->rank == 0) && i < iterations_of(side->run); i++)
    (is_active ? active_iteration : passive_iteration)(side);
  if (is_active || side->rank == 0)
    harness_end(member->harness);
  else
    member_serve(member);
  if (holds_lock)
    MPI_Win_unlock(side->peer, side->window);
}

/* Every kind of window takes the same time in the simulation, and this one needs no memory. */
static void
one_sided_main(Harness *harness, gpointer run)
{
  const Member member = member_init(harness);
  Side side = {.run = run, .rank = member.rank, .peer = 1 - member.rank, .words = (guint64[3]){0}};
  MPI_Group world;

  MPI_Win_create(side.run->test->operation == OSU_COMPARE_AND_SWAP ? &(guint64){0} : NULL,
                 (MPI_Aint) side.run->bytes * osu_run_window(run), 1, MPI_INFO_NULL, MPI_COMM_WORLD,
                 &side.window);
  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_incl(world, 1, &side.peer, &side.peer_group);
  measure(&side, &member);
  MPI_Win_free(&side.window);
  MPI_Group_free(&side.peer_group);
  MPI_Group_free(&world);
  MPI_Finalize();
}

gboolean
osu_replay(const OsuRun *run, Job *job, Measurement *measurement, GError **error)
{
  const Workload workload = {.bytes = run->bytes, .no_data = TRUE};
  const int streams = run->test->figure == OSU_BOTH_WAYS ? 2 : 1;

  if (run->test->operation == OSU_SEND)
    return replay_two_sided(run, job, measurement, error);
  if (!harness_run_program(job, one_sided_main, (gpointer) run, &workload, measurement, error))
    return FALSE;
  measurement->time /= (Time) iterations_of(run) * turns_of(run) * osu_run_window(run) * streams;
  return TRUE;
}
