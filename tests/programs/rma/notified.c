/* Notified access, and the window calls of MPI 4. Each argument names a case, for 2 ranks or more.
 * Rank 0 is the origin and rank 1 the target. */
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void) 0 : fail(__LINE__))
#define CELLS 4096

static int rank, size;
static int *cells;
static MPI_Win window;

static void
fail(int line)
{
  fprintf(stderr, "rank %d fails at line %d\n", rank, line);
  MPI_Abort(MPI_COMM_WORLD, 1);
}

static void
await(int counter, MPI_Count threshold)
{
  MPI_Request request;
  MPIX_Win_notify_threshold(window, counter, threshold, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Win_sync(window);
}

static MPI_Count
value_of(int counter)
{
  MPI_Count value;
  MPIX_Win_get_notify_value(window, counter, &value);
  return value;
}

static void
signal_to(int target, int counter)
{
  MPIX_Put_notify(NULL, 0, MPI_INT, target, 0, 0, MPI_INT, counter, window);
}

/* Nothing but notifications orders these rounds, whose lengths grow past every limit. */
static void
ping_pong(void)
{
  static int sent[CELLS];
  for (int length = 1, round = 1; length <= CELLS && rank < 2; length *= 8, round++) {
    if (rank == 0) {
      for (int i = 0; i < length; i++)
        sent[i] = round;
      MPIX_Put_notify(sent, length, MPI_INT, 1, 0, length, MPI_INT, 0, window);
      await(1, round);
      MPI_Win_flush_local(1, window);
    } else {
      while (value_of(0) < round)
        continue;
      MPI_Win_sync(window);
      CHECK(cells[0] == round && cells[length - 1] == round);
      signal_to(0, 1);
    }
  }
}

static void
every_form(void)
{
  const int one = 1, five = 5;
  int old[4] = {0};
  MPI_Request requests[4];
  if (rank == 0) {
    MPIX_Put_notify(&five, 1, MPI_INT, 1, 0, 1, MPI_INT, 0, window);
    MPIX_Rput_notify(&five, 1, MPI_INT, 1, 1, 1, MPI_INT, 0, window, &requests[0]);
    MPI_Win_flush(1, window);
    MPIX_Get_notify(&old[0], 1, MPI_INT, 1, 0, 1, MPI_INT, 1, window);
    MPIX_Rget_notify(&old[1], 1, MPI_INT, 1, 0, 1, MPI_INT, 1, window, &requests[1]);
    MPIX_Accumulate_notify(&one, 1, MPI_INT, 1, 1, 1, MPI_INT, MPI_SUM, 2, window);
    MPIX_Raccumulate_notify(&one, 1, MPI_INT, 1, 1, 1, MPI_INT, MPI_SUM, 2, window, &requests[2]);
    MPIX_Get_accumulate_notify(&one, 1, MPI_INT, &old[2], 1, MPI_INT, 1, 1, 1, MPI_INT, MPI_SUM, 2,
                               window);
    MPIX_Rget_accumulate_notify(NULL, 0, MPI_INT, &old[3], 1, MPI_INT, 1, 1, 1, MPI_INT, MPI_NO_OP,
                                2, window, &requests[3]);
    MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
    MPI_Win_flush(1, window);
    CHECK(old[0] == 5 && old[1] == 5 && old[2] == 7 && old[3] == 8);
  } else if (rank == 1) {
    await(0, 2);
    await(1, 2);
    await(2, 4);
    CHECK(cells[1] == 8);
    cells[0] = -1; /* the gets have read it */
  }
}

static void
all_to_one(void)
{
  MPI_Count value;
  MPI_Datatype pair;
  const int values[] = {rank, -rank};
  MPI_Type_vector(2, 1, size, MPI_INT, &pair);
  MPI_Type_commit(&pair);
  MPIX_Put_notify(values, 2, MPI_INT, 1, rank, 1, pair, 2, window);
  MPI_Type_free(&pair);
  MPI_Win_flush(1, window);
  MPI_Barrier(MPI_COMM_WORLD);
  MPIX_Win_reset_notify_value(window, 2, &value);
  MPI_Win_sync(window);
  CHECK(value == (rank == 1 ? size : 0) && value_of(2) == 0);
  for (int i = 0; rank == 1 && i < size; i++)
    CHECK(cells[i] == i && cells[size + i] == -i);
}

static void
bad_calls(void)
{
  MPI_Count value;
  int count;
  MPI_Win_set_errhandler(window, MPI_ERRORS_RETURN);
  MPIX_Win_get_num_notify(window, 1, &count);
  CHECK(count == 3);
  CHECK(MPIX_Put_notify(&rank, 1, MPI_INT, 1, 0, 1, MPI_INT, 3, window) ==
        MPIX_ERR_RMA_NOTIFICATION);
  CHECK(MPIX_Win_get_notify_value(window, -1, &value) == MPIX_ERR_RMA_NOTIFICATION);
  CHECK(MPIX_Win_set_num_notify(window, MPI_INFO_NULL, 1) == MPI_ERR_RMA_SYNC);
  MPI_Win_unlock_all(window);
  MPI_Win_fence(0, window);
  CHECK(MPIX_Put_notify(&rank, 1, MPI_INT, 1, 0, 1, MPI_INT, 0, window) == MPI_ERR_RMA_SYNC);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
  MPI_Win_lock_all(0, window);
}

/* A notification covers its own operation, and no earlier one. */
static void
plain_put_before(void)
{
  if (rank == 0) {
    MPI_Put(&size, 1, MPI_INT, 1, 0, 1, MPI_INT, window);
    MPIX_Put_notify(&size, 1, MPI_INT, 1, 1, 1, MPI_INT, 0, window);
  } else if (rank == 1) {
    await(0, 1);
    printf("%d\n", cells[0]);
  }
}

/* Both have come, but the program has waited for only one. */
static void
low_threshold(void)
{
  for (int i = 0; rank == 0 && i < 2; i++)
    MPIX_Put_notify(&size, 1, MPI_INT, 1, i, 1, MPI_INT, 0, window);
  if (rank == 1) {
    MPIX_Compute(1e-3);
    await(0, 1);
    printf("%d\n", cells[0] + cells[1]);
  }
}

static void
never_raised(void)
{
  if (rank == 1)
    await(2, 7);
}

static int
has_hint(MPI_Win of, const char *key, const char *expected)
{
  char value[64];
  int found;
  MPI_Info info;
  MPI_Win_get_info(of, &info);
  MPI_Info_get(info, key, sizeof value - 1, value, &found);
  MPI_Info_free(&info);
  return found && strcmp(value, expected) == 0;
}

/* All ranks must be on one host. */
static void
aligned(void)
{
  MPI_Info info;
  MPI_Info_create(&info);
  MPI_Info_set(info, "mpi_minimum_memory_alignment", "8192");
  for (int kind = 0; kind < 3; kind++) {
    MPI_Win other;
    char *base;
    MPI_Info_set(info, "alloc_shared_noncontig", kind == 2 ? "true" : "false");
    (kind == 0 ? MPI_Win_allocate_c : MPI_Win_allocate_shared_c)(24, 8, info, MPI_COMM_WORLD, &base,
                                                                 &other);
    CHECK((uintptr_t) base % 8192 == (kind == 1 ? 24U * rank : 0));
    memset(base, 1, 24);
    CHECK(has_hint(other, "mpi_minimum_memory_alignment", "8192"));
    CHECK(has_hint(other, "mpi_accumulate_granularity", "0"));
    MPI_Win_free(&other);
  }
  MPI_Info_free(&info);
}

static void
large_counts(void)
{
  MPI_Datatype nothing;
  int back = 0;
  const MPI_Count many = (MPI_Count) 3 << 32;
  MPI_Type_contiguous(0, MPI_INT, &nothing);
  MPI_Type_commit(&nothing);
  MPI_Put_c(&rank, many, nothing, 1, 0, many, nothing, window);
  MPI_Type_free(&nothing);
  MPI_Put_c(&size, 1, MPI_INT, 1, rank, 1, MPI_INT, window);
  MPI_Win_flush(1, window);
  MPI_Get_c(&back, 1, MPI_INT, 1, rank, 1, MPI_INT, window);
  MPI_Win_flush(1, window);
  CHECK(back == size);
  /* Cut to 32 bits, this count would be 1. */
  MPI_Win_set_errhandler(window, MPI_ERRORS_RETURN);
  CHECK(MPI_Put_c(&size, 1, MPI_INT, 1, 0, many + 1, MPI_INT, window) == MPI_ERR_RMA_RANGE);
}

#define CASE(name)                                                                                 \
  {                                                                                                \
#name, name                                                                                    \
  }
static const struct {
  const char *name;
  void (*run)(void);
} cases[] = {CASE(ping_pong),    CASE(every_form),       CASE(all_to_one),
             CASE(bad_calls),    CASE(plain_put_before), CASE(low_threshold),
             CASE(never_raised), CASE(aligned),          CASE(large_counts)};

int
main(int argc, char **argv)
{
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Win_allocate(CELLS * sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &cells,
                   &window);
  for (int word = 1; word < argc; word++) {
    size_t i = 0;
    while (strcmp(cases[i].name, argv[word]) != 0)
      CHECK(++i < sizeof cases / sizeof *cases);
    MPIX_Win_set_num_notify(window, MPI_INFO_NULL, 3);
    MPI_Win_lock_all(0, window);
    cases[i].run();
    MPI_Win_unlock_all(window);
  }
  MPI_Win_free(&window);
  return MPI_Finalize();
}
