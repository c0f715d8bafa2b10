/* Times this machine for `simulate calibrate` and `simulate compare`, and prints the CSV that they
 * read. Start it in its folder: mpiexec ./measure [SAMPLES] >times.csv
 *
 * Each row is printed as soon as it is known, so a job that is cut short keeps its rows. */
#include <mpi.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAME_SIZE 128
#define WARM_UPS 2
#define LEAST_SAMPLES 5
#define SECONDS_PER_ROW 0.5
/* As in osu_bw. */
#define WINDOW 64
/* Operations between two ranks in one sample. */
#define BATCH 16
/* MPI promises no higher tags. */
#define TAG_MASK 32767
/* A schedule here is built, and its memory touched, before it is timed. */
#define PREBUILT "host.collective=0 host.first_touch=inf host.working_copies=0"

static int most_samples = 41;
/* Where GCC can see MPICH's constant, it warns of an array with no room. */
static MPI_Status *volatile no_statuses = MPI_STATUSES_IGNORE;

static void
fail(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  fputs("measure: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  MPI_Abort(MPI_COMM_WORLD, 1);
  exit(1);
}

static void *
allocate(size_t count, size_t size)
{
  void *memory = calloc(count + 1, size);
  if (memory == NULL)
    fail("out of memory");
  return memory;
}

static long long
read_number(FILE *file)
{
  char word[NAME_SIZE];
  if (fscanf(file, "%127s", word) != 1)
    fail("a file in schedules/ is cut short");
  return strtoll(word, NULL, 10);
}

/* ---- The ranks that take part in a row ---- */

typedef struct {
  MPI_Comm comm;
  int rank, size;
  int hosts, ranks_per_host;
  int is_in_blocks; /* the ranks fill one host after another */
  char host_file[NAME_SIZE];
  double clock_offset; /* add it to MPI_Wtime for rank 0's */
  double lead;         /* how long ahead the ranks can agree to start */
} Team;

/* The file is named after its contents, so that no job overwrites another's. */
static void
write_host_file(Team *team)
{
  char own[MPI_MAX_PROCESSOR_NAME] = "";
  char(*names)[sizeof own] = allocate(team->rank == 0 ? team->size : 0, sizeof own);
  uint32_t hash = 2166136261U;
  int length = 0;

  MPI_Get_processor_name(own, &length);
  MPI_Gather(own, sizeof own, MPI_CHAR, names, sizeof own, MPI_CHAR, 0, team->comm);
  for (int rank = 0; team->rank == 0 && rank < team->size; rank++)
    for (const char *letter = names[rank]; *letter != '\0'; letter++)
      hash = (hash ^ (unsigned char) *letter) * 16777619U;
  snprintf(team->host_file, NAME_SIZE, "hosts-%d-%08x.txt", team->size, (unsigned) hash);

  FILE *file = team->rank == 0 ? fopen(team->host_file, "w") : NULL;
  for (int first = 0, end = 0; file != NULL && first < team->size; first = end) {
    while (end < team->size && strcmp(names[end], names[first]) == 0)
      end++;
    fprintf(file, "%s:%d\n", names[first], end - first);
  }
  if (file == NULL || fclose(file) != 0)
    team->host_file[0] = '\0';
  free(names);
}

/* Collective over MPI_COMM_WORLD. Those outside the team get MPI_COMM_NULL. */
static Team
team_of(int is_member)
{
  Team team = {.comm = MPI_COMM_NULL};
  MPI_Comm host = MPI_COMM_NULL;
  int first = 0, sharing = 0;

  MPI_Comm_split(MPI_COMM_WORLD, is_member ? 0 : MPI_UNDEFINED, 0, &team.comm);
  if (!is_member)
    return team;
  MPI_Comm_rank(team.comm, &team.rank);
  MPI_Comm_size(team.comm, &team.size);
  MPI_Comm_split_type(team.comm, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
  MPI_Allreduce(&team.rank, &first, 1, MPI_INT, MPI_MIN, host);
  MPI_Comm_size(host, &sharing);
  MPI_Comm_free(&host);

  int is_first = first == team.rank;
  MPI_Allreduce(&is_first, &team.hosts, 1, MPI_INT, MPI_SUM, team.comm);
  MPI_Allreduce(&sharing, &team.ranks_per_host, 1, MPI_INT, MPI_MAX, team.comm);
  team.is_in_blocks = first == team.rank - team.rank % team.ranks_per_host;
  MPI_Allreduce(MPI_IN_PLACE, &team.is_in_blocks, 1, MPI_INT, MPI_MIN, team.comm);
  write_host_file(&team);
  return team;
}

static void
disband(Team *team)
{
  if (team->comm != MPI_COMM_NULL)
    MPI_Comm_free(&team->comm);
  MPI_Barrier(MPI_COMM_WORLD);
}

static double
over_ranks(const Team *team, double value, MPI_Op op)
{
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, op, team->comm);
  return value;
}

typedef struct {
  const char *collective, *algorithm;
  long long bytes;
  double seconds;
  const char *statistic, *overlap, *settings;
} Row;

static void
print_row(const Team *team, Row row)
{
  if (team->rank != 0)
    return;
  printf("%d,%d,%d,%s,%s,%lld,%.6g,%s,%s,%s,%s\n", team->hosts, team->size, team->ranks_per_host,
         row.collective, row.algorithm, row.bytes, row.seconds, row.statistic, row.overlap,
         team->host_file, row.settings);
  fflush(stdout);
}

/* ---- Timing ---- */

/* Ranks leave a barrier at different times, which a short collective would count as its own. So
 * they start by the clock. The quickest of a few round trips tells each rank how far off its is. */
static void
align_clocks(Team *team)
{
  double quickest = 1e9;

  for (int rank = 1; rank < team->size; rank++)
    for (int round = 0; round < LEAST_SAMPLES && (team->rank == 0 || team->rank == rank); round++) {
      double asked = MPI_Wtime(), told = 0;
      if (team->rank == 0) {
        MPI_Recv(&told, 1, MPI_DOUBLE, rank, 0, team->comm, MPI_STATUS_IGNORE);
        told = MPI_Wtime();
        MPI_Send(&told, 1, MPI_DOUBLE, rank, 0, team->comm);
        continue;
      }
      MPI_Sendrecv(&asked, 1, MPI_DOUBLE, 0, 0, &told, 1, MPI_DOUBLE, 0, 0, team->comm,
                   MPI_STATUS_IGNORE);
      const double answered = MPI_Wtime();
      if (answered - asked < quickest) {
        quickest = answered - asked;
        team->clock_offset = told - (asked + answered) / 2;
      }
    }
  team->lead = 1e9;
  for (int round = 0; round < LEAST_SAMPLES; round++) {
    const double began = MPI_Wtime();
    over_ranks(team, 0, MPI_MAX);
    const double lead = 3 * over_ranks(team, MPI_Wtime() - began, MPI_MAX);
    team->lead = lead < team->lead ? lead : team->lead;
  }
}

/* Returns the last reading of the clock. */
static double
spin_until(double moment)
{
  double now = MPI_Wtime();
  while (now < moment)
    now = MPI_Wtime();
  return now;
}

static int
compare_times(const void *one, const void *other)
{
  return (*(const double *) one > *(const double *) other) -
         (*(const double *) one < *(const double *) other);
}

static double
median(double *times, int count)
{
  qsort(times, count, sizeof *times, compare_times);
  return times[count / 2];
}

/* What reading the clock adds to a time that lies between two readings. */
static double
clock_cost(void)
{
  const double began = MPI_Wtime();
  for (int i = 1; i < BATCH; i++)
    MPI_Wtime();
  return (MPI_Wtime() - began) / BATCH;
}

typedef struct {
  double slowest, own; /* medians over the samples */
} Timing;

/* `untimed` follows each sample, if there is one. */
static Timing
time_together(const Team *team, void (*work)(void *data), void (*untimed)(void *data), void *data)
{
  double *own = allocate(most_samples, sizeof *own), *slowest = allocate(most_samples, sizeof *own);
  const double reading = clock_cost();
  double spent = 0;
  int count = -WARM_UPS;

  for (; count < most_samples && (count < LEAST_SAMPLES || spent < SECONDS_PER_ROW); count++) {
    const int sample = count < 0 ? 0 : count;
    const double start = over_ranks(team, MPI_Wtime() + team->clock_offset, MPI_MAX) + team->lead;
    const double began = spin_until(start - team->clock_offset);
    work(data);
    const double took = MPI_Wtime() - began;
    if (untimed != NULL)
      untimed(data);
    own[sample] = took > 2 * reading ? took - reading : took;
    /* A rank that is done must not crowd the others with the next agreement's messages. */
    spin_until(began + (count > -WARM_UPS ? slowest[sample > 0 ? sample - 1 : 0] : 0));
    slowest[sample] = over_ranks(team, own[sample], MPI_MAX);
    spent += slowest[sample];
  }

  const Timing timing = {median(slowest, count), median(own, count)};
  free(own);
  free(slowest);
  return timing;
}

/* ---- Collectives ---- */

enum {
  SLOT_NONE,
  SLOT_SEND,
  SLOT_RECV,
  SLOT_SCRATCH,
  SLOT_COUNT
};

typedef struct {
  char *from, *right, *to;
  long long bytes; /* picoseconds, for a computation */
  int peer, tag;
  char kind; /* send, receive, copy, + for a sum, work, join */
  int awaited, waiting;
  int successor_count, *successors;
} Step;

typedef struct {
  const Team *team;
  char collective[NAME_SIZE], algorithm[NAME_SIZE];
  long long bytes;
  int ranks_per_host; /* that the schedule was made for; 0 if it serves any placement */
  char *slots[SLOT_COUNT];
  long long lengths[SLOT_COUNT];
  int *counts[2], *offsets[2]; /* in bytes: of the blocks that a v form sends, and receives */
  int step_count;
  Step *steps;
  int *ready, ready_count; /* the steps that can start, in order */
  MPI_Request *requests;   /* those under way */
  int *requesters, *finished;
  double computation; /* between the start and the wait of the library's own call */
  double computed;
  int is_checked; /* so that only its time matters now */
} Call;

static char *
read_place(FILE *file, const Call *call)
{
  const long long slot = read_number(file);
  return call->slots[slot % SLOT_COUNT] + read_number(file);
}

static void
read_step(FILE *file, const Call *call, Step *step)
{
  if (fscanf(file, " %c", &step->kind) != 1)
    fail("a file in schedules/ is cut short");
  step->bytes = read_number(file);
  step->peer = (int) read_number(file);
  step->tag = (int) (read_number(file) & TAG_MASK);
  step->from = read_place(file, call);
  step->right = read_place(file, call);
  step->to = read_place(file, call);
  step->successor_count = (int) read_number(file);
  step->successors = allocate(step->successor_count, sizeof(int));
  for (int i = 0; i < step->successor_count; i++)
    call->steps[step->successors[i] = (int) read_number(file)].awaited++;
}

/* Returns 0 at the end of the file. */
static int
read_call(FILE *file, const Team *team, Call *call)
{
  *call = (Call){.team = team};
  if (fscanf(file, "%127s %127s", call->collective, call->algorithm) != 2)
    return 0;
  call->bytes = read_number(file);
  call->ranks_per_host = (int) read_number(file);
  for (int slot = 0; slot < SLOT_COUNT; slot++)
    call->slots[slot] =
        allocate(call->lengths[slot] = slot != SLOT_NONE ? read_number(file) : 0, 1);
  for (int side = 0; side < 2; side++) {
    const long long blocks = read_number(file);
    call->counts[side] = allocate(team->size, sizeof(int));
    call->offsets[side] = allocate(team->size, sizeof(int));
    for (int i = 0; i < blocks && i < team->size; i++)
      call->offsets[side][i + 1] =
          call->offsets[side][i] + (call->counts[side][i] = (int) read_number(file));
  }
  call->step_count = (int) read_number(file);
  call->steps = allocate(call->step_count, sizeof(Step));
  call->ready = allocate(call->step_count, sizeof(int));
  call->requests = allocate(call->step_count, sizeof(MPI_Request));
  call->requesters = allocate(call->step_count, sizeof(int));
  call->finished = allocate(call->step_count, sizeof(int));
  for (int i = 0; i < call->step_count; i++)
    read_step(file, call, &call->steps[i]);
  return 1;
}

static void
clear_call(Call *call)
{
  void *parts[] = {call->counts[0],  call->counts[1], call->offsets[0],
                   call->offsets[1], call->ready,     call->requests,
                   call->requesters, call->finished,  call->steps};

  for (int i = 0; i < call->step_count; i++)
    free(call->steps[i].successors);
  for (int slot = 0; slot < SLOT_COUNT; slot++)
    free(call->slots[slot]);
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
    free(parts[i]);
}

/* By the library's own copy and sum, which are what its collectives use. MPI has no sum into a
 * third buffer. A copy first gives its result, and a sum without the copy takes its time. */
static void
do_locally(const Call *call, const Step *step)
{
  const int sums_into_left = step->kind == '+' && step->to == step->from;
  const int sums_into_third = step->kind == '+' && !sums_into_left && step->to != step->right;
  const char *copied = step->kind == 'c' ? step->from : step->right;
  int position = 0;

  if (step->kind == 'w')
    spin_until(MPI_Wtime() + 1e-12 * (double) step->bytes);
  if (step->kind == 'c' || (sums_into_third && !call->is_checked))
    MPI_Pack(copied, (int) step->bytes, MPI_BYTE, step->to, (int) step->bytes, &position,
             MPI_COMM_SELF);
  if (step->kind == '+')
    MPI_Reduce_local(sums_into_left ? step->right : step->from, step->to, (int) (step->bytes / 4),
                     MPI_UINT32_T, MPI_SUM);
}

static void
release_successors(Call *call, const Step *step)
{
  for (int i = 0; i < step->successor_count; i++)
    if (--call->steps[step->successors[i]].waiting == 0)
      call->ready[call->ready_count++] = step->successors[i];
}

/* Returns how many requests are still under way. */
static int
wait_for_some(Call *call, int open)
{
  int count = 0, kept = 0;

  MPI_Waitsome(open, call->requests, &count, call->finished, no_statuses);
  for (int i = 0; i < count; i++)
    release_successors(call, &call->steps[call->requesters[call->finished[i]]]);
  for (int i = 0; i < open; i++)
    if (call->requests[i] != MPI_REQUEST_NULL) {
      call->requests[kept] = call->requests[i];
      call->requesters[kept++] = call->requesters[i];
    }
  return kept;
}

static void
run_schedule(void *data)
{
  Call *call = data;
  int open = 0;

  call->ready_count = 0;
  for (int i = 0; i < call->step_count; i++)
    if ((call->steps[i].waiting = call->steps[i].awaited) == 0)
      call->ready[call->ready_count++] = i;
  for (int next = 0; next < call->step_count; next++) {
    while (next == call->ready_count)
      open = wait_for_some(call, open);

    const Step *step = &call->steps[call->ready[next]];
    call->requesters[open] = call->ready[next];
    if (step->kind == 's') {
      MPI_Isend(step->from, (int) step->bytes, MPI_BYTE, step->peer, step->tag, call->team->comm,
                &call->requests[open++]);
    } else if (step->kind == 'r') {
      MPI_Irecv(step->to, (int) step->bytes, MPI_BYTE, step->peer, step->tag, call->team->comm,
                &call->requests[open++]);
    } else {
      do_locally(call, step);
      release_successors(call, step);
    }
  }
  MPI_Waitall(open, call->requests, no_statuses);
}

static int
is(const Call *call, const char *collective)
{
  return strcmp(call->collective, collective) == 0;
}

static void
start_reduction(Call *call, MPI_Request *request)
{
  void *in = call->slots[SLOT_SEND], *out = call->slots[SLOT_RECV];
  const int count = (int) (call->bytes / 4);
  MPI_Comm comm = call->team->comm;

  if (is(call, "ireduce")) {
    MPI_Ireduce(in, out, count, MPI_UINT32_T, MPI_SUM, 0, comm, request);
  } else if (is(call, "iallreduce")) {
    MPI_Iallreduce(in, out, count, MPI_UINT32_T, MPI_SUM, comm, request);
  } else if (is(call, "iscan")) {
    MPI_Iscan(in, out, count, MPI_UINT32_T, MPI_SUM, comm, request);
  } else if (is(call, "iexscan")) {
    MPI_Iexscan(in, out, count, MPI_UINT32_T, MPI_SUM, comm, request);
  } else if (is(call, "ireduce_scatter_block")) {
    MPI_Ireduce_scatter_block(in, out, count, MPI_UINT32_T, MPI_SUM, comm, request);
  } else {
    for (int i = 0; i < call->team->size; i++)
      call->counts[1][i] = call->counts[0][i] / 4;
    MPI_Ireduce_scatter(in, out, call->counts[1], MPI_UINT32_T, MPI_SUM, comm, request);
  }
}

static void
start_in_library(Call *call, MPI_Request *request)
{
  void *in = call->slots[SLOT_SEND], *out = call->slots[SLOT_RECV];
  const int bytes = (int) call->bytes, given = (int) call->lengths[SLOT_SEND];
  int *const *counts = call->counts, *const *offsets = call->offsets;
  MPI_Comm comm = call->team->comm;

  if (is(call, "ibarrier"))
    MPI_Ibarrier(comm, request);
  else if (is(call, "ibcast"))
    MPI_Ibcast(out, bytes, MPI_BYTE, 0, comm, request);
  else if (is(call, "igather"))
    MPI_Igather(in, bytes, MPI_BYTE, out, bytes, MPI_BYTE, 0, comm, request);
  else if (is(call, "igatherv"))
    MPI_Igatherv(in, given, MPI_BYTE, out, counts[1], offsets[1], MPI_BYTE, 0, comm, request);
  else if (is(call, "iscatter"))
    MPI_Iscatter(in, bytes, MPI_BYTE, out, bytes, MPI_BYTE, 0, comm, request);
  else if (is(call, "iscatterv"))
    MPI_Iscatterv(in, counts[0], offsets[0], MPI_BYTE, out, (int) call->lengths[SLOT_RECV],
                  MPI_BYTE, 0, comm, request);
  else if (is(call, "iallgather"))
    MPI_Iallgather(in, bytes, MPI_BYTE, out, bytes, MPI_BYTE, comm, request);
  else if (is(call, "iallgatherv"))
    MPI_Iallgatherv(in, given, MPI_BYTE, out, counts[1], offsets[1], MPI_BYTE, comm, request);
  else if (is(call, "ialltoall"))
    MPI_Ialltoall(in, bytes, MPI_BYTE, out, bytes, MPI_BYTE, comm, request);
  else if (is(call, "ialltoallv") || is(call, "ialltoallw"))
    MPI_Ialltoallv(in, counts[0], offsets[0], MPI_BYTE, out, counts[1], offsets[1], MPI_BYTE, comm,
                   request);
  else
    start_reduction(call, request);
}

static void
run_in_library(void *data)
{
  Call *call = data;
  MPI_Request request = MPI_REQUEST_NULL;

  start_in_library(call, &request);
  if (call->computation > 0) {
    const double began = MPI_Wtime();
    call->computed = spin_until(began + call->computation) - began;
  }
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

/* With other bytes on every rank, and in every place. */
static void
fill_buffers(const Call *call)
{
  uint32_t state = 1 + (uint32_t) call->team->rank * 2654435761U;

  for (int slot = SLOT_SEND; slot <= SLOT_RECV; slot++)
    for (long long i = 0; i < call->lengths[slot]; i++)
      call->slots[slot][i] = (char) ((state = state * 1664525 + 1013904223) >> 24);
}

static int
agrees_with_library(Call *call)
{
  const size_t length = call->lengths[SLOT_RECV];
  char *expected = allocate(length, 1);

  fill_buffers(call);
  run_in_library(call);
  memcpy(expected, call->slots[SLOT_RECV], length);
  fill_buffers(call);
  run_schedule(call);
  call->is_checked = 1;

  const int is_undefined = is(call, "iexscan") && call->team->rank == 0;
  const int differs = !is_undefined && memcmp(expected, call->slots[SLOT_RECV], length) != 0;
  free(expected);
  return over_ranks(call->team, differs, MPI_MAX) == 0;
}

/* As the OSU benchmarks do it: each rank computes for as long as its own call took. */
static void
measure_overlap(Call *call)
{
  const Team *team = call->team;
  char overlap[NAME_SIZE];

  call->computation = time_together(team, run_in_library, NULL, call).own;
  const double overall = time_together(team, run_in_library, NULL, call).own;
  const double pure = over_ranks(team, call->computation, MPI_SUM);
  const double exposed = over_ranks(
      team, overall - (call->computed < overall ? call->computed : call->computation), MPI_SUM);

  snprintf(overlap, sizeof overlap, "%.1f",
           exposed > pure ? 0
           : exposed < 0  ? 100
                          : 100 - 100 * exposed / pure);
  print_row(team,
            (Row){call->collective, "auto", call->bytes, pure / team->size, "mean", overlap, ""});
}

/* Returns how many schedules gave a wrong result. */
static int
measure_collectives(Team *team)
{
  char path[NAME_SIZE];
  Call call;
  int wrong = 0;

  snprintf(path, sizeof path, "schedules/%d-%d.txt", team->size, team->rank);
  FILE *file = fopen(path, "r");
  if (file == NULL)
    fail("cannot read %s", path);
  for (; read_call(file, team, &call); clear_call(&call)) {
    align_clocks(team);
    if (strcmp(call.algorithm, "-") == 0) {
      measure_overlap(&call);
    } else if (call.ranks_per_host > 0 &&
               !(team->is_in_blocks && call.ranks_per_host == team->ranks_per_host)) {
      if (team->rank == 0)
        fprintf(stderr,
                "measure: left out %s by %s on %d ranks: the job is not placed as by "
                "--ranks-per-node %d\n",
                call.collective, call.algorithm, team->size, call.ranks_per_host);
    } else if (agrees_with_library(&call)) {
      const double seconds = time_together(team, run_schedule, NULL, &call).slowest;
      print_row(team,
                (Row){call.collective, call.algorithm, call.bytes, seconds, "max", "", PREBUILT});
    } else if (wrong++, team->rank == 0) {
      fprintf(stderr, "measure: %s by %s gives a wrong result for %lld bytes on %d ranks\n",
              call.collective, call.algorithm, call.bytes, team->size);
    }
  }
  fclose(file);
  return wrong;
}

/* ---- Between two ranks ---- */

enum {
  PUT,
  GET,
  ACCUMULATE,
  FETCH_AND_OP,
  COMPARE_AND_SWAP,
  OPERATION_COUNT
};
enum {
  FENCE,
  PSCW,
  LOCK,
  FLUSH,
  SYNC_COUNT
};

typedef struct {
  const Team *team;
  int bytes;
  char *source, *result;
  MPI_Win window;
  MPI_Group other;
  int operation, sync;
} Pair;

static void
ping_pong(void *data)
{
  const Pair *pair = data;
  const int rank = pair->team->rank;

  for (int i = 0; i < 2 * BATCH; i++)
    if (i % 2 == rank)
      MPI_Send(pair->source, pair->bytes, MPI_BYTE, !rank, 0, pair->team->comm);
    else
      MPI_Recv(pair->result, pair->bytes, MPI_BYTE, !rank, 0, pair->team->comm, MPI_STATUS_IGNORE);
}

/* Like osu_bw, every message of the window uses one buffer. */
static void
stream(void *data)
{
  const Pair *pair = data;
  MPI_Comm comm = pair->team->comm;
  MPI_Request requests[WINDOW];
  int acknowledgement = 0;

  for (int i = 0; i < WINDOW; i++)
    if (pair->team->rank == 0)
      MPI_Isend(pair->source, pair->bytes, MPI_BYTE, 1, 0, comm, &requests[i]);
    else
      MPI_Irecv(pair->result, pair->bytes, MPI_BYTE, 0, 0, comm, &requests[i]);
  MPI_Waitall(WINDOW, requests, no_statuses);
  if (pair->team->rank == 0)
    MPI_Recv(&acknowledgement, 1, MPI_INT, 1, 1, comm, MPI_STATUS_IGNORE);
  else
    MPI_Send(&acknowledgement, 1, MPI_INT, 0, 1, comm);
}

static void
operate(const Pair *pair)
{
  const int bytes = pair->bytes, target = !pair->team->rank;
  static const long long unlike = -1;

  if (pair->operation == PUT)
    MPI_Put(pair->source, bytes, MPI_BYTE, target, 0, bytes, MPI_BYTE, pair->window);
  else if (pair->operation == GET)
    MPI_Get(pair->result, bytes, MPI_BYTE, target, 0, bytes, MPI_BYTE, pair->window);
  else if (pair->operation == ACCUMULATE)
    MPI_Accumulate(pair->source, bytes, MPI_UNSIGNED_CHAR, target, 0, bytes, MPI_UNSIGNED_CHAR,
                   MPI_SUM, pair->window);
  else if (pair->operation == FETCH_AND_OP)
    MPI_Fetch_and_op(pair->source, pair->result, MPI_LONG_LONG, target, 0, MPI_SUM, pair->window);
  else
    MPI_Compare_and_swap(pair->source, &unlike, pair->result, MPI_LONG_LONG, target, 0,
                         pair->window);
}

/* Each rank is the origin in turn. */
static void
access_actively(void *data)
{
  const Pair *pair = data;

  for (int i = 0; i < 2 * BATCH; i++) {
    const int is_origin = i % 2 == pair->team->rank;
    if (pair->sync == FENCE) {
      if (i % 2 == 0)
        MPI_Win_fence(0, pair->window);
      if (is_origin)
        operate(pair);
      MPI_Win_fence(0, pair->window);
    } else if (is_origin) {
      MPI_Win_start(pair->other, 0, pair->window);
      operate(pair);
      MPI_Win_complete(pair->window);
    } else {
      MPI_Win_post(pair->other, 0, pair->window);
      MPI_Win_wait(pair->window);
    }
  }
}

/* The target stays in MPI until it is told that the batch is over. */
static void
access_passively(void *data)
{
  const Pair *pair = data;

  if (pair->team->rank == 1) {
    MPI_Recv(NULL, 0, MPI_BYTE, 0, 2, pair->team->comm, MPI_STATUS_IGNORE);
    return;
  }
  for (int i = 0; i < BATCH; i++) {
    if (pair->sync == LOCK)
      MPI_Win_lock(pair->operation >= FETCH_AND_OP ? MPI_LOCK_EXCLUSIVE : MPI_LOCK_SHARED, 1, 0,
                   pair->window);
    operate(pair);
    if (pair->sync == LOCK)
      MPI_Win_unlock(1, pair->window);
    else
      MPI_Win_flush(1, pair->window);
  }
}

static void
dismiss_target(void *data)
{
  const Pair *pair = data;

  if (pair->team->rank == 0)
    MPI_Send(NULL, 0, MPI_BYTE, 1, 2, pair->team->comm);
}

/* The loops are those of the OSU benchmarks of these names. */
static void
measure_access(Pair *pair)
{
  static const char *const benchmarks[] = {"osu_put_latency", "osu_get_latency", "osu_acc_latency",
                                           "osu_fop_latency", "osu_cas_latency"};
  static const char *const syncs[] = {"fence", "pscw", "lock", "flush"};
  const int holds_lock = pair->sync == FLUSH && pair->team->rank == 0,
            is_active = pair->sync < LOCK;

  if (holds_lock)
    MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, pair->window);
  const Timing timing = is_active
                            ? time_together(pair->team, access_actively, NULL, pair)
                            : time_together(pair->team, access_passively, dismiss_target, pair);
  if (pair->sync == FENCE)
    MPI_Win_fence(MPI_MODE_NOSUCCEED, pair->window);
  if (holds_lock)
    MPI_Win_unlock(1, pair->window);
  print_row(pair->team, (Row){benchmarks[pair->operation], syncs[pair->sync], pair->bytes,
                              timing.own / BATCH / (1 + is_active), "max", "", ""});
}

/* The atomics are of one word. */
static void
measure_one_sided(Pair *pair)
{
  MPI_Comm comm = pair->team->comm;
  char *memory = allocate(pair->bytes, 1);
  MPI_Group both = MPI_GROUP_NULL;

  MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
  const int failed =
      MPI_Win_create(memory, pair->bytes, 1, MPI_INFO_NULL, comm, &pair->window) != MPI_SUCCESS;
  MPI_Comm_set_errhandler(comm, MPI_ERRORS_ARE_FATAL);
  if (over_ranks(pair->team, failed, MPI_MAX) > 0) {
    if (pair->team->rank == 0)
      fputs("measure: this library makes no window here, so one-sided rows are left out\n", stderr);
    free(memory);
    return;
  }
  MPI_Comm_group(comm, &both);
  MPI_Group_excl(both, 1, &pair->team->rank, &pair->other);
  for (pair->sync = 0; pair->sync < SYNC_COUNT; pair->sync++)
    for (pair->operation = 0;
         pair->operation < (pair->bytes == sizeof(long long) ? OPERATION_COUNT : FETCH_AND_OP);
         pair->operation++)
      measure_access(pair);
  MPI_Group_free(&pair->other);
  MPI_Group_free(&both);
  MPI_Win_free(&pair->window);
  free(memory);
}

static void
measure_pair(Team *team, const long long *sizes, int size_count)
{
  for (int i = 0; i < 2 * size_count; i++) {
    const int bytes = (int) sizes[i % size_count];
    Pair pair = {
        .team = team, .bytes = bytes, .source = allocate(bytes, 1), .result = allocate(bytes, 1)};
    memset(pair.source, 1, bytes);
    align_clocks(team);
    if (i < size_count) {
      print_row(team, (Row){"osu_latency", "", bytes,
                            time_together(team, ping_pong, NULL, &pair).own / (2 * BATCH), "max",
                            "", ""});
      print_row(team, (Row){"osu_bw", "", bytes,
                            time_together(team, stream, NULL, &pair).own / WINDOW, "max", "", ""});
    } else {
      measure_one_sided(&pair);
    }
    free(pair.source);
    free(pair.result);
  }
}

/* Rank 0 with the first rank on another host, and then with the next on its own. */
static void
measure_pairs(int rank, int size, const long long *sizes, int size_count)
{
  MPI_Comm host = MPI_COMM_NULL;
  int lowest = rank;

  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
  MPI_Allreduce(MPI_IN_PLACE, &lowest, 1, MPI_INT, MPI_MIN, host);
  MPI_Comm_free(&host);

  int partners[] = {lowest != 0 ? rank : size, lowest == 0 && rank != 0 ? rank : size};
  MPI_Allreduce(MPI_IN_PLACE, partners, 2, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
  for (int i = 0; i < 2; i++) {
    Team team = team_of(partners[i] < size && (rank == 0 || rank == partners[i]));
    if (team.comm != MPI_COMM_NULL)
      measure_pair(&team, sizes, size_count);
    disband(&team);
  }
}

int
main(int argc, char **argv)
{
  int rank = 0, size = 0, wrong = 0;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  most_samples = argc > 1 ? (int) strtol(argv[1], NULL, 10) : most_samples;
  FILE *plan = fopen("schedules/plan.txt", "r");
  if (plan == NULL)
    fail("there is no schedules/plan.txt here; start this program in its own folder");
  if (most_samples < 1 || size < 2)
    fail("it takes two ranks or more, and at most one argument: the samples for each row");
  if (rank == 0)
    puts("shape,ranks,ranks_per_node,collective,algorithm,bytes,seconds,statistic,overlap,hosts,"
         "set");

  const int size_count = (int) read_number(plan);
  long long *sizes = allocate(size_count, sizeof *sizes);
  for (int i = 0; i < size_count; i++)
    sizes[i] = read_number(plan);
  measure_pairs(rank, size, sizes, size_count);
  for (long long left = read_number(plan); left > 0; left--) {
    const long long ranks = read_number(plan);
    Team team = team_of(rank < ranks && ranks <= size);
    if (team.comm != MPI_COMM_NULL)
      wrong += measure_collectives(&team);
    else if (rank == 0)
      fprintf(stderr, "measure: the job is too small for the rows of %lld ranks\n", ranks);
    disband(&team);
  }
  free(sizes);
  fclose(plan);
  MPI_Finalize();
  return wrong > 0;
}
