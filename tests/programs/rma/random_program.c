/* Runs random legal one-sided programs and compares them with a sequential model.
 *
 *   random_program FIRST_SEED COUNT
 *
 * Every rank generates the whole program from the seed, applies it to a model of all windows, and
 * executes its own part. A program is a series of phases, each under one kind of synchronisation.
 * In a phase each window is cut into segments, and each segment is used in one way that MPI defines
 * a result for. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  MAX_RANKS = 8,
  CELLS = 48,
  MAX_RUN = 6,
  MAX_OPS = 4 * MAX_RANKS * CELLS,
  PHASES = 8
};

typedef enum {
  FENCE,
  PSCW,
  LOCK_EACH,
  LOCK_ALL,
  LOCK_MIXED,
  MODE_COUNT
} Mode;
typedef enum {
  PUT,
  GET,
  ADD,
  FETCH_ADD,
  REPLACE,
  SWAP,
  READ,
  COMPARE_SWAP,
  INCREMENT
} Kind;

typedef struct {
  int target, first, count, stride;
} Segment;

typedef struct {
  Kind kind;
  int origin;
  Segment at;
  int spacing; /* of the elements in the origin's buffers */
  int with_request, flushes;
  int is_predicted; /* MPI defines what it fetches */
  long compare, expected[MAX_RUN];
  long data[2 * MAX_RUN], result[2 * MAX_RUN];
} Op;

typedef struct {
  unsigned long long random;
  int seed, rank, size;
  int is_ordered; /* the window has the default accumulate_ordering */
  MPI_Win window;
  MPI_Aint bases[MAX_RANKS];
  long *cells, model[MAX_RANKS][CELLS];

  /* Of the phase. */
  Mode mode;
  int locks_all[MAX_RANKS], is_exclusive[MAX_RANKS][MAX_RANKS], uses[MAX_RANKS][MAX_RANKS];
  Op ops[MAX_OPS];
  int op_count;
  long fetched_total; /* of all fetch-and-adds, whatever their order */
} Program;

static int
pick(Program *p, int choices)
{
  p->random = p->random * 6364136223846793005ULL + 1442695040888963407ULL;
  return (int) ((p->random >> 33) % (unsigned) choices);
}

static void
expect(const Program *p, long actual, long expected, const char *what)
{
  if (actual == expected)
    return;
  fprintf(stderr, "seed %d, mode %d, rank %d: %s is %ld, not %ld\n", p->seed, p->mode, p->rank,
          what, actual, expected);
  MPI_Abort(MPI_COMM_WORLD, 1);
}

/* ---- Generating, and the model ---- */

static long
value_after(const Op *op, long old, long operand)
{
  switch (op->kind) {
  case PUT:
  case REPLACE:
  case SWAP:
    return operand;
  case ADD:
  case FETCH_ADD:
  case INCREMENT:
    return old + operand;
  case COMPARE_SWAP:
    return old == op->compare ? operand : old;
  default:
    return old;
  }
}

static void
add_op(Program *p, Kind kind, int origin, Segment at)
{
  const int is_passive = p->mode != FENCE && p->mode != PSCW;
  long *cells = &p->model[at.target][at.first];
  Op *op = &p->ops[p->op_count++];
  *op = (Op){.kind = kind, .origin = origin, .at = at};
  op->spacing = 1 + (pick(p, 4) == 0);
  op->with_request = pick(p, 4) == 0 && is_passive;
  op->flushes = pick(p, 12) * is_passive;
  op->compare = cells[0] + pick(p, 2);
  op->is_predicted = kind == GET || kind == SWAP || kind == READ || kind == COMPARE_SWAP;
  for (int i = 0; i < at.count; i++) {
    const long operand = kind == FETCH_ADD ? 1 : pick(p, 1000);
    op->data[i * op->spacing] = operand;
    op->expected[i] = cells[i * at.stride];
    p->fetched_total += kind == FETCH_ADD ? op->expected[i] : 0;
    cells[i * at.stride] = value_after(op, op->expected[i], operand);
  }
  p->uses[origin][at.target] = 1;
}

static void
use_segment(Program *p, Segment at)
{
  static const Kind by_anyone[] = {GET, ADD, FETCH_ADD}, in_sequence[] = {REPLACE, SWAP, READ};
  const int origin = pick(p, p->size), repeats = 1 + pick(p, 4), use = pick(p, 8);
  const Segment single = {at.target, at.first, 1, 1};

  for (int i = 0; i < repeats; i++) {
    const int anyone = pick(p, p->size);
    if (use < 3)
      add_op(p, by_anyone[use], anyone, at);
    else if (use == 3 && i == 0)
      add_op(p, PUT, origin, at);
    else if (use == 4 && (p->is_ordered || i == 0))
      add_op(p, in_sequence[pick(p, 3)], origin, at);
    else if (use == 5 && (p->is_ordered || i == 0))
      add_op(p, COMPARE_SWAP, origin, single);
    else if (use == 6 && p->is_exclusive[anyone][at.target])
      add_op(p, INCREMENT, anyone, single);
  }
}

static void
generate_phase(Program *p)
{
  p->op_count = 0;
  p->fetched_total = 0;
  memset(p->uses, 0, sizeof p->uses);
  for (int origin = 0; origin < p->size; origin++) {
    p->locks_all[origin] = p->mode == LOCK_ALL || (p->mode == LOCK_MIXED && pick(p, 2));
    for (int target = 0; target < p->size; target++)
      p->is_exclusive[origin][target] = p->mode >= LOCK_EACH && !p->locks_all[origin] && pick(p, 2);
  }
  for (int target = 0; target < p->size; target++) {
    /* Some phases are sparse, so that epochs of one operation and of none occur. */
    const int end = pick(p, 2) ? CELLS : 2 * MAX_RUN + pick(p, 4);
    for (int first = 0; first + 2 * MAX_RUN <= end;) {
      Segment at = {target, first, 1, 1};
      at.count += pick(p, MAX_RUN);
      at.stride += pick(p, 3) == 0;
      use_segment(p, at);
      first += at.count * at.stride;
    }
  }
}

/* ---- Executing ---- */

static MPI_Datatype
strided(int count, int stride)
{
  MPI_Datatype type;
  MPI_Type_vector(count, 1, stride, MPI_LONG, &type);
  MPI_Type_commit(&type);
  return type;
}

static void
call_with_request(Program *p, Op *op, MPI_Datatype here, MPI_Aint place, MPI_Datatype there,
                  MPI_Op how)
{
  const int target = op->at.target;
  MPI_Request request;
  if (op->kind == PUT)
    MPI_Rput(op->data, 1, here, target, place, 1, there, p->window, &request);
  else if (op->kind == GET)
    MPI_Rget(op->result, 1, here, target, place, 1, there, p->window, &request);
  else if (op->kind == ADD || op->kind == REPLACE)
    MPI_Raccumulate(op->data, 1, here, target, place, 1, there, how, p->window, &request);
  else
    MPI_Rget_accumulate(op->data, 1, here, op->result, 1, here, target, place, 1, there, how,
                        p->window, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void
call(Program *p, Op *op, MPI_Datatype here, MPI_Aint place, MPI_Datatype there, MPI_Op how)
{
  const int target = op->at.target;
  if (op->kind == PUT)
    MPI_Put(op->data, 1, here, target, place, 1, there, p->window);
  else if (op->kind == GET)
    MPI_Get(op->result, 1, here, target, place, 1, there, p->window);
  else if (op->kind == ADD || op->kind == REPLACE)
    MPI_Accumulate(op->data, 1, here, target, place, 1, there, how, p->window);
  else if (op->kind == COMPARE_SWAP)
    MPI_Compare_and_swap(op->data, &op->compare, op->result, MPI_LONG, target, place, p->window);
  else if (op->at.count == 1)
    MPI_Fetch_and_op(op->data, op->result, MPI_LONG, target, place, how, p->window);
  else
    MPI_Get_accumulate(op->data, 1, here, op->result, 1, here, target, place, 1, there, how,
                       p->window);
}

/* Right only if the exclusive lock excludes. */
static void
increment(Program *p, Op *op, MPI_Aint place)
{
  MPI_Get(op->result, 1, MPI_LONG, op->at.target, place, 1, MPI_LONG, p->window);
  MPI_Win_flush(op->at.target, p->window);
  op->data[0] += op->result[0];
  MPI_Put(op->data, 1, MPI_LONG, op->at.target, place, 1, MPI_LONG, p->window);
  MPI_Win_flush(op->at.target, p->window);
}

static void
verify_result(const Program *p, const Op *op)
{
  for (int i = 0; op->is_predicted && i < op->at.count; i++)
    expect(p, op->result[i * op->spacing], op->expected[i], "a fetched value");
}

static void
execute(Program *p, Op *op)
{
  const MPI_Aint place = p->bases[op->at.target] + op->at.first * (MPI_Aint) sizeof(long);
  MPI_Datatype here = strided(op->at.count, op->spacing);
  MPI_Datatype there = strided(op->at.count, op->at.stride);
  MPI_Op how = op->kind == READ ? MPI_NO_OP : op->kind >= REPLACE ? MPI_REPLACE : MPI_SUM;
  const int waits = op->with_request && op->kind < COMPARE_SWAP;

  if (op->kind == INCREMENT)
    increment(p, op, place);
  else
    (waits ? call_with_request : call)(p, op, here, place, there, how);
  MPI_Type_free(&here);
  MPI_Type_free(&there);

  if (op->flushes == 1)
    MPI_Win_flush(op->at.target, p->window);
  else if (op->flushes == 2)
    MPI_Win_flush_local(op->at.target, p->window);
  else if (op->flushes == 3)
    MPI_Win_flush_all(p->window);
  else if (op->flushes == 4)
    MPI_Win_flush_local_all(p->window);
  /* Local completion: the result is there, and the origin buffer is free. */
  if (waits || (op->flushes >= 1 && op->flushes <= 4)) {
    verify_result(p, op);
    memset(op->data, -1, sizeof op->data);
  }
}

/* A target of -1 stands for all. */
static void
execute_own_ops(Program *p, int target)
{
  for (int i = 0; i < p->op_count; i++)
    if (p->ops[i].origin == p->rank && (target < 0 || p->ops[i].at.target == target))
      execute(p, &p->ops[i]);
}

static MPI_Group
partners(const Program *p, int as_origin)
{
  int ranks[MAX_RANKS], count = 0;
  MPI_Group world, group;
  for (int other = 0; other < p->size; other++)
    if (as_origin ? p->uses[p->rank][other] : p->uses[other][p->rank])
      ranks[count++] = other;
  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_incl(world, count, ranks, &group);
  MPI_Group_free(&world);
  return group;
}

static void
run_pscw(Program *p)
{
  const int assertion = pick(p, 3) == 0 ? MPI_MODE_NOCHECK : 0, tests = pick(p, 2);
  MPI_Group origins = partners(p, 0), targets = partners(p, 1);
  MPI_Win_post(origins, assertion, p->window);
  if (assertion != 0)
    MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_start(targets, assertion, p->window);
  execute_own_ops(p, -1);
  MPI_Win_complete(p->window);
  for (int ended = 0; tests && !ended;)
    MPI_Win_test(p->window, &ended);
  if (!tests)
    MPI_Win_wait(p->window);
  MPI_Group_free(&origins);
  MPI_Group_free(&targets);
}

static void
run_locks(Program *p)
{
  const int assertion = pick(p, 3) == 0 && p->mode == LOCK_ALL ? MPI_MODE_NOCHECK : 0;
  const int offset = pick(p, p->size);
  if (p->locks_all[p->rank]) {
    MPI_Win_lock_all(assertion, p->window);
    execute_own_ops(p, -1);
    MPI_Win_unlock_all(p->window);
    return;
  }
  for (int i = 0; i < p->size; i++) {
    const int target = (i + offset * p->rank) % p->size;
    MPI_Win_lock(p->is_exclusive[p->rank][target] ? MPI_LOCK_EXCLUSIVE : MPI_LOCK_SHARED, target, 0,
                 p->window);
    execute_own_ops(p, target);
    MPI_Win_unlock(target, p->window);
  }
}

/* Returns this rank's share of Program.fetched_total. */
static long
verify_results(const Program *p)
{
  long fetched = 0;
  for (const Op *op = p->ops; op < p->ops + p->op_count; op++) {
    if (op->origin != p->rank)
      continue;
    verify_result(p, op);
    for (int i = 0; op->kind == FETCH_ADD && i < op->at.count; i++)
      fetched += op->result[i * op->spacing];
  }
  return fetched;
}

/* Compares the own window with the model, and then stores to it. */
static void
visit_own_window(Program *p)
{
  const int cell = pick(p, CELLS), value = pick(p, 1000);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, p->rank, 0, p->window);
  for (int i = 0; i < CELLS; i++)
    expect(p, p->cells[i], p->model[p->rank][i], "a cell of the window");
  p->cells[cell] = value;
  MPI_Win_unlock(p->rank, p->window);
  MPI_Barrier(MPI_COMM_WORLD);
  for (int rank = 0; rank < p->size; rank++)
    p->model[rank][cell] = value;
}

static void
run_phases(Program *p)
{
  long surplus = 0;
  int is_fenced = 0; /* the last fence opened the next phase's epoch too */
  for (int phase = 0; phase < PHASES; phase++) {
    p->mode = is_fenced ? FENCE : (Mode) pick(p, MODE_COUNT);
    generate_phase(p);
    if (p->mode == FENCE) {
      if (!is_fenced)
        MPI_Win_fence(pick(p, 2) ? MPI_MODE_NOPRECEDE : 0, p->window);
      execute_own_ops(p, -1);
      is_fenced = pick(p, 2) && phase + 1 < PHASES;
      MPI_Win_fence(!is_fenced && pick(p, 2) ? MPI_MODE_NOSUCCEED : 0, p->window);
    } else if (p->mode == PSCW) {
      run_pscw(p);
    } else {
      run_locks(p);
    }
    surplus += verify_results(p) - (p->rank == 0 ? p->fetched_total : 0);
    if (!is_fenced)
      visit_own_window(p);
  }
  MPI_Allreduce(MPI_IN_PLACE, &surplus, 1, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
  expect(p, surplus, 0, "the surplus of the fetch-and-adds");
}

static void
run_program(Program *p)
{
  static const char *const orderings[] = {"rar,raw,war,waw", "none", "raw,waw"};
  const int ordering = pick(p, 2) ? 0 : 1 + pick(p, 2), is_dynamic = pick(p, 3) == 0;
  const MPI_Aint bytes = CELLS * sizeof(long);
  MPI_Info info;
  MPI_Info_create(&info);
  MPI_Info_set(info, "accumulate_ordering", orderings[ordering]);
  p->is_ordered = ordering == 0;
  p->cells = calloc(CELLS, sizeof(long));
  if (is_dynamic) {
    MPI_Aint base;
    MPI_Win_create_dynamic(info, MPI_COMM_WORLD, &p->window);
    MPI_Win_attach(p->window, p->cells, bytes);
    MPI_Get_address(p->cells, &base);
    MPI_Allgather(&base, 1, MPI_AINT, p->bases, 1, MPI_AINT, MPI_COMM_WORLD);
  } else {
    MPI_Win_create(p->cells, bytes, 1, info, MPI_COMM_WORLD, &p->window);
  }
  MPI_Info_free(&info);
  run_phases(p);
  MPI_Win_free(&p->window);
  free(p->cells);
}

int
main(int argc, char **argv)
{
  MPI_Init(&argc, &argv);
  const int first = argc > 1 ? atoi(argv[1]) : 1, count = argc > 2 ? atoi(argv[2]) : 1;
  for (int seed = first; seed < first + count; seed++) {
    Program *p = calloc(1, sizeof *p);
    p->random = p->seed = seed;
    MPI_Comm_rank(MPI_COMM_WORLD, &p->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &p->size);
    expect(p, p->size <= MAX_RANKS, 1, "that there are at most 8 ranks");
    run_program(p);
    free(p);
  }
  MPI_Finalize();
  return 0;
}
