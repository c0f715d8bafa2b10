/* random_handovers SEED OMIT: a seeded series of steps. In each, two conflicting accesses to one
 * cell are ordered by one synchronisation, chosen at random. Step OMIT lacks it; -1 is a legal
 * program. */
#include <mpi.h>
#include <stdlib.h>

#define STEPS 12
#define CELLS 8
#define FLAG CELLS
#define COUNTER (CELLS + 1)

typedef enum {
  PUT,
  ACCUMULATE,
  GET
} Kind;

typedef struct {
  int number;
  int first, second, target, cell; /* the three ranks differ */
  Kind first_kind, second_kind;
  int synchronised;
} Step;

static MPI_Win win;
static int *memory, rank, ranks;
static int source = 1, results[2];

static void
access_remotely(const Step *step, int is_second)
{
  const Kind kind = is_second ? step->second_kind : step->first_kind;

  if (kind == PUT)
    MPI_Put(&source, 1, MPI_INT, step->target, step->cell, 1, MPI_INT, win);
  else if (kind == ACCUMULATE)
    MPI_Accumulate(&source, 1, MPI_INT, step->target, step->cell, 1, MPI_INT, MPI_SUM, win);
  else
    MPI_Get(&results[is_second], 1, MPI_INT, step->target, step->cell, 1, MPI_INT, win);
}

static void
access_if(int actor, const Step *step, int is_second)
{
  if (rank == actor)
    access_remotely(step, is_second);
}

static void
access_under_lock(int actor, int type, const Step *step, int is_second)
{
  if (rank != actor)
    return;
  MPI_Win_lock(type, step->target, 0, win);
  access_remotely(step, is_second);
  MPI_Win_unlock(step->target, win);
}

static void
by_fence(const Step *step)
{
  MPI_Win_fence(MPI_MODE_NOPRECEDE, win);
  access_if(step->first, step, 0);
  MPI_Accumulate(&source, 1, MPI_INT, step->target, COUNTER, 1, MPI_INT, MPI_SUM, win);
  if (step->synchronised)
    MPI_Win_fence(0, win);
  access_if(step->second, step, 1);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
}

static void
by_fence_then_store(const Step *step)
{
  MPI_Win_fence(0, win);
  access_if(step->first, step, 0);
  if (step->synchronised)
    MPI_Win_fence(0, win);
  if (rank == step->target)
    memory[step->cell] = 0;
  MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
}

static void
by_post_and_wait(const Step *step)
{
  MPI_Group world, peer;

  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_incl(world, 1, rank == step->target ? &step->first : &step->target, &peer);
  if (rank == step->first) {
    MPI_Win_start(peer, 0, win);
    access_remotely(step, 0);
    MPI_Win_complete(win);
  } else if (rank == step->target) {
    MPI_Win_post(peer, 0, win);
    if (!step->synchronised)
      memory[step->cell] = 1;
    MPI_Win_wait(win);
    memory[step->cell] = 2;
  }
  MPI_Group_free(&peer);
  MPI_Group_free(&world);
}

static void
by_exclusive_lock(const Step *step)
{
  access_under_lock(step->first, MPI_LOCK_SHARED, step, 0);
  access_under_lock(step->second, step->synchronised ? MPI_LOCK_EXCLUSIVE : MPI_LOCK_SHARED, step,
                    1);
}

static void
by_message(const Step *step)
{
  access_under_lock(step->first, MPI_LOCK_SHARED, step, 0);
  if (step->synchronised && rank == step->first)
    MPI_Send(NULL, 0, MPI_INT, step->second, 0, MPI_COMM_WORLD);
  if (step->synchronised && rank == step->second)
    MPI_Recv(NULL, 0, MPI_INT, step->first, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  access_under_lock(step->second, MPI_LOCK_SHARED, step, 1);
}

/* From the wrong root, a broadcast tells the second rank nothing of the first. */
static void
by_broadcast(const Step *step)
{
  int token = 0;

  access_under_lock(step->first, MPI_LOCK_SHARED, step, 0);
  MPI_Bcast(&token, 1, MPI_INT, step->synchronised ? step->first : step->target, MPI_COMM_WORLD);
  access_under_lock(step->second, MPI_LOCK_SHARED, step, 1);
}

static void
by_flush(const Step *step)
{
  MPI_Win_lock_all(0, win);
  access_if(step->first, step, 0);
  if (step->synchronised)
    MPI_Win_flush_all(win);
  access_if(step->first, step, 1);
  MPI_Win_unlock_all(win);
}

static void
by_atomic_flag(const Step *step)
{
  const int raised = step->number + 1;
  int seen = 0;

  MPI_Win_lock_all(0, win);
  if (rank == step->first) {
    access_remotely(step, 0);
    if (step->synchronised)
      MPI_Win_flush(step->target, win);
    MPI_Accumulate(&raised, 1, MPI_INT, step->target, FLAG, 1, MPI_INT, MPI_REPLACE, win);
    MPI_Win_flush(step->target, win);
  }
  while (rank == step->second && seen != raised) {
    MPI_Fetch_and_op(NULL, &seen, MPI_INT, step->target, FLAG, MPI_NO_OP, win);
    MPI_Win_flush(step->target, win);
  }
  access_if(step->second, step, 1);
  MPI_Win_unlock_all(win);
}

static Step
draw_step(int number, int omitted)
{
  Step step = {.number = number, .synchronised = number != omitted};

  step.target = rand() % ranks;
  step.first = (step.target + 1 + rand() % (ranks - 1)) % ranks;
  do
    step.second = rand() % ranks;
  while (step.second == step.target || step.second == step.first);
  step.cell = rand() % CELLS;
  step.first_kind = rand() % 3;
  do
    step.second_kind = rand() % 3;
  while (step.second_kind == step.first_kind && step.first_kind != PUT);
  return step;
}

int
main(int argc, char **argv)
{
  static void (*const ways[])(const Step *) = {
      by_fence,   by_fence_then_store, by_post_and_wait, by_exclusive_lock,
      by_message, by_broadcast,        by_flush,         by_atomic_flag};

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  MPI_Win_allocate((COUNTER + 1) * sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &memory,
                   &win);
  for (int i = 0; i <= COUNTER; i++)
    memory[i] = 0;
  srand(atoi(argv[1]));
  for (int number = 0; number < STEPS; number++) {
    const Step step = draw_step(number, atoi(argv[2]));
    MPI_Barrier(MPI_COMM_WORLD);
    ways[rand() % (sizeof ways / sizeof *ways)](&step);
  }
  MPI_Win_free(&win);
  MPI_Finalize();
  return 0;
}
