/* Behaviours of windows, for four ranks. The arguments name those to try. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void) 0 : fail(__LINE__, #condition))

enum {
  RANKS = 4,
  LARGE = 100000
};

static int rank, next;

static void
fail(int line, const char *condition)
{
  fprintf(stderr, "rank %d, line %d: %s\n", rank, line, condition);
  MPI_Abort(MPI_COMM_WORLD, 1);
}

static MPI_Win
window_on(void *base, size_t size, const char *ordering)
{
  MPI_Win window;
  MPI_Info info;
  MPI_Info_create(&info);
  if (ordering != NULL)
    MPI_Info_set(info, "accumulate_ordering", ordering);
  MPI_Win_create(base, (MPI_Aint) size, 1, info, MPI_COMM_WORLD, &window);
  MPI_Info_free(&info);
  return window;
}

static int
get_int(MPI_Win window, int target, MPI_Aint place)
{
  int value;
  MPI_Get(&value, 1, MPI_INT, target, place, 1, MPI_INT, window);
  MPI_Win_flush(target, window);
  return value;
}

/* ---- Properties ---- */

static int
has_hint(MPI_Win window, const char *key, const char *expected)
{
  char value[MPI_MAX_INFO_VAL + 1];
  int found;
  MPI_Info info;
  MPI_Win_get_info(window, &info);
  MPI_Info_get(info, key, MPI_MAX_INFO_VAL, value, &found);
  MPI_Info_free(&info);
  return found && strcmp(value, expected) == 0;
}

static void
set_hint(MPI_Win window, const char *key, const char *value)
{
  MPI_Info info;
  MPI_Info_create(&info);
  MPI_Info_set(info, key, value);
  MPI_Win_set_info(window, info);
  MPI_Info_free(&info);
}

static void
hints(void)
{
  MPI_Win window = window_on(NULL, 0, NULL);
  CHECK(has_hint(window, "accumulate_ordering", "rar,raw,war,waw"));
  CHECK(has_hint(window, "accumulate_ops", "same_op_no_op"));
  CHECK(has_hint(window, "no_locks", "false"));
  set_hint(window, "accumulate_ordering", " WAW, rar");
  set_hint(window, "accumulate_ordering", "raw,sideways");
  set_hint(window, "accumulate_ops", "same_op");
  set_hint(window, "no_locks", "true");
  CHECK(has_hint(window, "accumulate_ordering", "rar,waw"));
  CHECK(has_hint(window, "accumulate_ops", "same_op"));
  CHECK(has_hint(window, "no_locks", "true"));
  MPI_Win_free(&window);
}

static int
count_deletion(MPI_Win window, int keyval, void *value, void *extra)
{
  ++*(int *) value;
  return MPI_SUCCESS;
}

static int last_error;

static void
note_error(MPI_Win *window, int *code, ...)
{
  last_error = *code;
}

static void
properties(void)
{
  char name[MPI_MAX_OBJECT_NAME];
  int found, length, keyval, deletions = 0, order, *unit, *flavor;
  void *base, *attribute;
  MPI_Aint *size;
  MPI_Win window;
  MPI_Group world, group;
  MPI_Errhandler handler;
  MPI_Win_allocate(24, 8, MPI_INFO_NULL, MPI_COMM_WORLD, &base, &window);
  MPI_Win_get_attr(window, MPI_WIN_BASE, &attribute, &found);
  MPI_Win_get_attr(window, MPI_WIN_SIZE, &size, &found);
  MPI_Win_get_attr(window, MPI_WIN_DISP_UNIT, &unit, &found);
  MPI_Win_get_attr(window, MPI_WIN_CREATE_FLAVOR, &flavor, &found);
  CHECK(attribute == base && *size == 24 && *unit == 8 && *flavor == MPI_WIN_FLAVOR_ALLOCATE);

  MPI_Aint reach;
  MPI_Win_shared_query(window, next, &reach, &length, &attribute);
  CHECK(reach == 0);
  MPI_Win_shared_query(window, rank, &reach, &length, &attribute);
  CHECK(reach == 24 && attribute == base);

  MPI_Win_set_name(window, "halo");
  MPI_Win_get_name(window, name, &length);
  CHECK(strcmp(name, "halo") == 0 && length == 4);
  MPI_Win_get_group(window, &group);
  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_compare(group, world, &order);
  CHECK(order == MPI_IDENT);

  MPI_Win_create_errhandler(note_error, &handler);
  MPI_Win_set_errhandler(window, handler);
  MPI_Errhandler_free(&handler);
  CHECK(MPI_Win_complete(window) == MPI_ERR_RMA_SYNC && last_error == MPI_ERR_RMA_SYNC);

  MPI_Win_create_keyval(MPI_WIN_NULL_COPY_FN, count_deletion, &keyval, NULL);
  MPI_Win_set_attr(window, keyval, &deletions);
  MPI_Win_free(&window);
  CHECK(deletions == 1 && window == MPI_WIN_NULL);
}

/* For ranks on one host. Rank 1's part is empty. */
static void
shared_parts(void)
{
  for (int is_padded = 0; is_padded < 2; is_padded++) {
    char *mine, *parts[RANKS];
    int unit;
    MPI_Aint size;
    MPI_Info info;
    MPI_Win window;
    MPI_Info_create(&info);
    MPI_Info_set(info, "alloc_shared_noncontig", is_padded ? "true" : "false");
    MPI_Win_allocate_shared(rank == 1 ? 0 : 3, 1, info, MPI_COMM_WORLD, &mine, &window);
    for (int other = 0; other < RANKS; other++)
      MPI_Win_shared_query(window, other, &size, &unit, &parts[other]);
    CHECK(parts[rank] == mine && parts[3] - parts[0] == (is_padded ? 2 * 64 : 2 * 3));
    CHECK(parts[1] == (is_padded ? NULL : parts[2]));
    MPI_Win_free(&window);
    MPI_Info_free(&info);
  }
}

static void
attached_ranges(void)
{
  int cells[4] = {0}, values[3] = {7, 8, 9};
  MPI_Aint first;
  MPI_Win window;
  MPI_Win_create_dynamic(MPI_INFO_NULL, MPI_COMM_WORLD, &window);
  MPI_Win_set_errhandler(window, MPI_ERRORS_RETURN);
  MPI_Get_address(cells, &first);
  MPI_Sendrecv_replace(&first, 1, MPI_AINT, (rank + RANKS - 1) % RANKS, 0, next, 0, MPI_COMM_WORLD,
                       MPI_STATUS_IGNORE);
  /* Attaching just before the fence is in time, however late that is. */
  MPIX_Compute(rank * 1e-4);
  CHECK(MPI_Win_attach(window, cells, 2 * sizeof(int)) == MPI_SUCCESS);
  CHECK(MPI_Win_attach(window, cells + 1, sizeof(int)) == MPI_ERR_RMA_ATTACH);
  MPI_Win_fence(MPI_MODE_NOPRECEDE, window);
  CHECK(MPI_Put(values, 1, MPI_INT, next, first, 1, MPI_INT, window) == MPI_SUCCESS);
  CHECK(MPI_Put(values, 3, MPI_INT, next, first, 3, MPI_INT, window) == MPI_ERR_RMA_RANGE);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
  CHECK(cells[0] == 7 && cells[1] == 0 && cells[2] == 0);
  CHECK(MPI_Win_detach(window, cells + 1) != MPI_SUCCESS);
  CHECK(MPI_Win_detach(window, cells) == MPI_SUCCESS);
  MPI_Win_free(&window);
}

/* ---- Data ---- */

static void
adjoining_pieces(void)
{
  int cells[4] = {0}, values[4] = {1, 2, 3, 4}, before[4], after[4];
  MPI_Aint places[RANKS];
  MPI_Win window;
  MPI_Win_create_dynamic(MPI_INFO_NULL, MPI_COMM_WORLD, &window);
  MPI_Win_attach(window, cells, 2 * sizeof(int));
  MPI_Win_attach(window, cells + 2, 2 * sizeof(int));
  MPI_Get_address(cells, &places[rank]);
  MPI_Allgather(MPI_IN_PLACE, 0, MPI_AINT, places, 1, MPI_AINT, MPI_COMM_WORLD);
  MPI_Win_fence(0, window);
  MPI_Put(values, 4, MPI_INT, next, places[next], 4, MPI_INT, window);
  MPI_Win_fence(0, window);
  MPI_Get_accumulate(values, 4, MPI_INT, before, 4, MPI_INT, next, places[next], 4, MPI_INT,
                     MPI_SUM, window);
  MPI_Win_fence(0, window);
  MPI_Get(after, 4, MPI_INT, next, places[next], 4, MPI_INT, window);
  MPI_Win_fence(0, window);
  for (int i = 0; i < 4; i++)
    CHECK(before[i] == values[i] && after[i] == 2 * values[i] && cells[i] == 2 * values[i]);
  MPI_Win_free(&window);
}

static void
padded_pairs(void)
{
  struct {
    short value;
    int index;
  } best[2] = {{0, -1}, {0, -1}}, mine[2] = {{rank, rank}, {5 - rank, rank}};
  MPI_Win window = window_on(best, sizeof best, NULL);
  MPI_Win_fence(0, window);
  MPI_Accumulate(mine, 2, MPI_SHORT_INT, 0, 0, 2, MPI_SHORT_INT, MPI_MAXLOC, window);
  MPI_Win_fence(0, window);
  CHECK(rank != 0 ||
        (best[0].value == 3 && best[0].index == 3 && best[1].value == 5 && best[1].index == 0));
  MPI_Win_free(&window);
}

/* The target overwrites its window as soon as it may, so a get that is still leaving would show. */
static void
large_transfers(void)
{
  int *cells = calloc(LARGE, sizeof(int)), *copy = calloc(LARGE, sizeof(int));
  MPI_Win window = window_on(cells, LARGE * sizeof(int), NULL);
  for (int i = 0; i < LARGE; i++)
    cells[i] = i + rank;
  MPI_Win_fence(MPI_MODE_NOPRECEDE, window);
  if (rank == 0)
    MPI_Get(copy, LARGE, MPI_INT, 1, 0, LARGE, MPI_INT, window);
  MPI_Win_fence(0, window);
  memset(cells, 0, LARGE * sizeof(int));
  MPI_Win_fence(0, window);
  if (rank == 0)
    MPI_Put(copy, LARGE, MPI_INT, 2, 0, LARGE, MPI_INT, window);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
  /* This lock must not pass the put of the epoch before it. */
  MPI_Win_lock(MPI_LOCK_SHARED, 2, 0, window);
  CHECK(get_int(window, 2, (LARGE - 1) * sizeof(int)) == LARGE);
  MPI_Win_unlock(2, window);
  MPI_Win_free(&window);
  free(cells);
  free(copy);
}

/* For rma.model=separate, with the checker off. */
static void
stale_copies(void)
{
  int cells[2] = {1, 1}, two = 2;
  MPI_Win window = window_on(cells, sizeof cells, NULL);
  MPI_Win_lock_all(0, window);
  cells[1] = 3;
  MPI_Put(&two, 1, MPI_INT, next, 0, 1, MPI_INT, window);
  MPI_Win_flush(next, window);
  MPI_Barrier(MPI_COMM_WORLD);
  CHECK(cells[0] == 1 && get_int(window, next, sizeof(int)) == 1);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_sync(window);
  MPI_Barrier(MPI_COMM_WORLD);
  CHECK(cells[0] == 2 && get_int(window, next, sizeof(int)) == 3);
  MPI_Win_unlock_all(window);
  MPI_Win_free(&window);
}

/* How often the earlier of two replacements is applied last. */
static int
count_inversions(const char *ordering)
{
  static const int values[2] = {1, 2};
  int cell = 0, inversions = 0;
  MPI_Win window = window_on(&cell, sizeof cell, ordering);
  MPI_Win_lock_all(0, window);
  for (int round = 0; round < 64; round++) {
    for (int i = 0; i < 2; i++)
      MPI_Accumulate(&values[i], 1, MPI_INT, next, 0, 1, MPI_INT, MPI_REPLACE, window);
    MPI_Win_flush(next, window);
    inversions += get_int(window, next, 0) == 1;
  }
  MPI_Win_unlock_all(window);
  MPI_Win_free(&window);
  return inversions;
}

/* For --seed. */
static void
reordering(void)
{
  CHECK(count_inversions("none") > 0);
  CHECK(count_inversions("rar,raw,war") > 0);
  CHECK(count_inversions("waw") == 0);
}

/* One origin's calls are in order, not concurrent, so same_op lets it change the op. */
static void
order_under_same_op(void)
{
  const float _Complex two = 2, three = 3;
  float _Complex cell = 0, seen[2];
  MPI_Datatype type = MPI_C_FLOAT_COMPLEX;
  MPI_Win window = window_on(&cell, sizeof cell, NULL);
  set_hint(window, "accumulate_ops", "same_op");
  MPI_Win_lock(MPI_LOCK_SHARED, next, MPI_MODE_NOCHECK, window);
  MPI_Accumulate(&two, 1, type, next, 0, 1, type, MPI_SUM, window);
  MPI_Fetch_and_op(NULL, &seen[0], type, next, 0, MPI_NO_OP, window);
  MPI_Accumulate(&three, 1, type, next, 0, 1, type, MPI_PROD, window);
  MPI_Accumulate(&two, 1, type, next, 0, 1, type, MPI_SUM, window);
  MPI_Fetch_and_op(NULL, &seen[1], type, next, 0, MPI_NO_OP, window);
  MPI_Win_unlock(next, window);
  CHECK(seen[0] == 2 && seen[1] == 2 * 3 + 2);
  MPI_Win_free(&window);
}

/* ---- Locks ---- */

static void
readers_share(void)
{
  int cell = 0;
  MPI_Win window = window_on(&cell, sizeof cell, NULL);
  MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, window);
  get_int(window, 0, 0);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_unlock(0, window);
  MPI_Win_free(&window);
}

/* The readers overlap, so the lock is never free until they have seen the write. */
static void
writer_gets_in(int readers_lock_all)
{
  int cell = 0, one = 1, seen = 0;
  MPI_Win window = window_on(&cell, sizeof cell, NULL);
  MPIX_Compute(rank * 20e-6);
  if (rank == 3) {
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, window);
    MPI_Put(&one, 1, MPI_INT, 0, 0, 1, MPI_INT, window);
    MPI_Win_unlock(0, window);
  }
  for (int round = 0; (rank == 1 || rank == 2) && !seen; round++) {
    CHECK(round < 10);
    readers_lock_all ? MPI_Win_lock_all(0, window) : MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, window);
    seen = get_int(window, 0, 0);
    MPIX_Compute(50e-6);
    readers_lock_all ? MPI_Win_unlock_all(window) : MPI_Win_unlock(0, window);
  }
  MPI_Win_free(&window);
}

static void
no_starvation(void)
{
  writer_gets_in(0);
  writer_gets_in(1);
}

/* Ranks 0 and 1 each hold their own part through lock_all, and then need the other's, for which a
 * writer waits by then. */
static void
crossing_lock_alls(void)
{
  int cell = 0;
  MPI_Win window = window_on(&cell, sizeof cell, NULL);
  if (rank < 2) {
    MPI_Win_lock_all(0, window);
    for (const double until = MPI_Wtime() + 1e-4; MPI_Wtime() < until;)
      MPI_Win_sync(window);
    get_int(window, 1 - rank, 0);
    MPI_Win_unlock_all(window);
  } else {
    MPIX_Compute(2e-5);
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, rank - 2, 0, window);
    get_int(window, rank - 2, 0);
    MPI_Win_unlock(rank - 2, window);
  }
  MPI_Win_free(&window);
}

static void
spinning_on_the_own_lock(void)
{
  int cell = 0, one = 1, seen = 0;
  MPI_Win window = window_on(&cell, sizeof cell, NULL);
  while (rank == 0 && seen < RANKS - 1) {
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, window);
    seen = cell;
    MPI_Win_unlock(0, window);
  }
  if (rank > 0) {
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, window);
    MPI_Accumulate(&one, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_SUM, window);
    MPI_Win_unlock(0, window);
  }
  MPI_Win_free(&window);
}

int
main(int argc, char **argv)
{
#define CASE(function)                                                                             \
  {                                                                                                \
#function, function                                                                            \
  }
  static const struct {
    const char *name;
    void (*run)(void);
  } cases[] = {CASE(hints),
               CASE(properties),
               CASE(shared_parts),
               CASE(attached_ranges),
               CASE(adjoining_pieces),
               CASE(padded_pairs),
               CASE(large_transfers),
               CASE(stale_copies),
               CASE(reordering),
               CASE(order_under_same_op),
               CASE(readers_share),
               CASE(no_starvation),
               CASE(crossing_lock_alls),
               CASE(spinning_on_the_own_lock)};
  int matched = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  next = (rank + 1) % RANKS;
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    for (int word = 1; word < argc; word++)
      if (strcmp(argv[word], cases[i].name) == 0) {
        cases[i].run();
        matched++;
      }
  CHECK(matched == argc - 1);
  MPI_Finalize();
  return 0;
}
