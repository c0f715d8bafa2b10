/* Makes the one-sided calls that its arguments name.
 *
 *   script [KEY=VALUE...] WORD... [/ WORD...]
 *
 * The pairs are the window's info. Rank 0 runs the first words; the others run those after the
 * slash, or the same if there is none. A rank's target is the next rank. Rank 0 prints the class
 * of each error, and the nanoseconds from the word `time`, or else from the start, to its end. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

enum {
  LONG_RUN = 1024,
  SLOTS = 64
};

static MPI_Win window;
static MPI_Group previous_group, next_group;
static MPI_Request request;
static int rank, next, flag;
static double began;
static long cells[LONG_RUN], source[LONG_RUN], results[SLOTS][LONG_RUN];
static float _Complex complex_source;
static int slot; /* each put and each result has its own, so that nothing races */

#define WORD(name, call)                                                                           \
  if (strcmp(word, name) == 0)                                                                     \
  return call
#define FRESH_RESULT results[slot++ % SLOTS]

static int
synchronise(const char *word)
{
  WORD("fence", MPI_Win_fence(0, window));
  WORD("first_fence", MPI_Win_fence(MPI_MODE_NOPRECEDE, window));
  WORD("last_fence", MPI_Win_fence(MPI_MODE_NOSUCCEED, window));
  WORD("lone_fence", MPI_Win_fence(MPI_MODE_NOPRECEDE | MPI_MODE_NOSUCCEED, window));
  WORD("fence_nocheck", MPI_Win_fence(MPI_MODE_NOCHECK, window));
  WORD("post", MPI_Win_post(previous_group, 0, window));
  WORD("post_nocheck", MPI_Win_post(previous_group, MPI_MODE_NOCHECK, window));
  WORD("start", MPI_Win_start(next_group, 0, window));
  WORD("start_nocheck", MPI_Win_start(next_group, MPI_MODE_NOCHECK, window));
  WORD("start_empty", MPI_Win_start(MPI_GROUP_EMPTY, 0, window));
  WORD("post_empty", MPI_Win_post(MPI_GROUP_EMPTY, 0, window));
  WORD("complete", MPI_Win_complete(window));
  WORD("wait", MPI_Win_wait(window));
  WORD("test", MPI_Win_test(window, &flag));
  WORD("lock", MPI_Win_lock(MPI_LOCK_EXCLUSIVE, next, 0, window));
  WORD("lock_shared", MPI_Win_lock(MPI_LOCK_SHARED, next, 0, window));
  WORD("lock_nocheck", MPI_Win_lock(MPI_LOCK_SHARED, next, MPI_MODE_NOCHECK, window));
  WORD("lock_self", MPI_Win_lock(MPI_LOCK_EXCLUSIVE, rank, 0, window));
  WORD("lock_badly", MPI_Win_lock(0, next, 0, window));
  WORD("unlock", MPI_Win_unlock(next, window));
  WORD("unlock_self", MPI_Win_unlock(rank, window));
  WORD("lock_all", MPI_Win_lock_all(0, window));
  WORD("unlock_all", MPI_Win_unlock_all(window));
  WORD("flush", MPI_Win_flush(next, window));
  WORD("flush_local", MPI_Win_flush_local(next, window));
  WORD("sync", MPI_Win_sync(window));
  WORD("free", MPI_Win_free(&window));
  WORD("barrier", MPI_Barrier(MPI_COMM_WORLD));
  WORD("compute", MPIX_Compute(1e-3));
  WORD("pause", MPIX_Compute(50e-6));
  fprintf(stderr, "unknown word %s\n", word);
  return MPI_Abort(MPI_COMM_WORLD, 1);
}

static int
perform(const char *word)
{
  const MPI_Datatype type = MPI_LONG;
  WORD("put", MPI_Put(source, 1, type, next, 1 + slot++, 1, type, window));
  WORD("get", MPI_Get(FRESH_RESULT, 1, type, next, 0, 1, type, window));
  WORD("add", MPI_Accumulate(source, 1, type, next, 0, 1, type, MPI_SUM, window));
  WORD("add_long",
       MPI_Accumulate(source, LONG_RUN, type, next, 0, LONG_RUN, type, MPI_SUM, window));
  WORD("replace", MPI_Accumulate(source, 1, type, next, 0, 1, type, MPI_REPLACE, window));
  WORD("read", MPI_Fetch_and_op(NULL, FRESH_RESULT, type, next, 0, MPI_NO_OP, window));
  WORD("add_complex", MPI_Accumulate(&complex_source, 1, MPI_C_FLOAT_COMPLEX, next, 0, 1,
                                     MPI_C_FLOAT_COMPLEX, MPI_SUM, window));
  WORD("rput", MPI_Rput(source, 1, type, next, 0, 1, type, window, &request));
  WORD("put_past_end", MPI_Put(source, 2, type, next, LONG_RUN - 1, 2, type, window));
  WORD("put_far", MPI_Put(source, 1, type, next, (MPI_Aint) 1 << 62, 1, type, window));
  WORD("put_before", MPI_Put(source, 1, type, next, -1, 1, type, window));
  WORD("put_to_nobody", MPI_Put(source, 1, type, 1000, 0, 1, type, window));
  WORD("put_too_much", MPI_Put(source, 2, type, next, 0, 1, type, window));
  WORD("add_unlike", MPI_Accumulate(source, 1, MPI_DOUBLE, next, 0, 1, type, MPI_SUM, window));
  WORD("add_nothing", MPI_Accumulate(source, 1, type, next, 0, 1, type, MPI_NO_OP, window));
  WORD("swap_real",
       MPI_Compare_and_swap(source, source, FRESH_RESULT, MPI_DOUBLE, next, 0, window));
  WORD("attach", MPI_Win_attach(window, source, sizeof source));
  if (strcmp(word, "time") != 0)
    return synchronise(word);
  began = MPI_Wtime();
  return MPI_SUCCESS;
}

static void
set_up(char ***words)
{
  int size, previous;
  MPI_Info info;
  MPI_Group world;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  next = (rank + 1) % size;
  previous = (rank + size - 1) % size;
  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_incl(world, 1, &previous, &previous_group);
  MPI_Group_incl(world, 1, &next, &next_group);

  MPI_Info_create(&info);
  for (char key[64], value[64]; **words && sscanf(**words, "%63[^=]=%63s", key, value) == 2;
       ++*words)
    MPI_Info_set(info, key, value);
  MPI_Win_create(cells, sizeof cells, sizeof(long), info, MPI_COMM_WORLD, &window);
  MPI_Win_set_errhandler(window, MPI_ERRORS_RETURN);
  MPI_Info_free(&info);
}

int
main(int argc, char **argv)
{
  MPI_Init(&argc, &argv);
  char **word = argv + 1;
  set_up(&word);
  for (char **slash = word; rank > 0 && *slash != NULL; slash++)
    if (strcmp(*slash, "/") == 0)
      word = slash + 1;

  began = MPI_Wtime();
  for (; *word != NULL && strcmp(*word, "/") != 0; word++) {
    const int error = perform(*word);
    if (error != MPI_SUCCESS && rank == 0)
      printf("%s fails with %d\n", *word, error);
  }
  if (rank == 0)
    printf("took %.0f\n", (MPI_Wtime() - began) * 1e9);
  if (MPI_Win_free(&window) != MPI_SUCCESS)
    MPI_Abort(MPI_COMM_WORLD, 1);
  MPI_Finalize();
  return 0;
}
