/* The program may do anything to an array of requests between two calls on it. Each rank receives
 * from itself, so a model knows exactly which requests are complete. */
#include "expect.h"

enum {
  PLACES = 1500,
  STEPS = 4000
};

typedef struct {
  int tag, is_active, has_arrived, is_persistent;
} Model;

static MPI_Request requests[PLACES];
static Model models[PLACES];
static int last_tag;

static void
post(int i)
{
  if (models[i].is_active)
    return;
  if (!models[i].is_persistent) {
    models[i] = (Model){.tag = ++last_tag, .is_persistent = rand() % 4 == 0};
    (models[i].is_persistent ? MPI_Recv_init : MPI_Irecv)(NULL, 0, MPI_INT, 0, models[i].tag,
                                                          MPI_COMM_SELF, &requests[i]);
  }
  if (models[i].is_persistent)
    MPI_Start(&requests[i]);
  models[i].is_active = 1;
}

static void
deliver(int i)
{
  if (!models[i].is_active || models[i].has_arrived)
    return;
  if (rand() % 4 == 0)
    MPI_Cancel(&requests[i]);
  else
    MPI_Send(NULL, 0, MPI_INT, 0, models[i].tag, MPI_COMM_SELF);
  for (int flag = 0; !flag;)
    MPI_Request_get_status(requests[i], &flag, MPI_STATUS_IGNORE);
  models[i].has_arrived = 1;
}

static void
swap(int i, int j)
{
  MPI_Request request = requests[i];
  const Model model = models[i];

  requests[i] = requests[j], models[i] = models[j];
  requests[j] = request, models[j] = model;
}

static void
expect_completed(int i)
{
  EXPECT(models[i].has_arrived);
  EXPECT((requests[i] != MPI_REQUEST_NULL) == models[i].is_persistent);
  models[i].is_active = models[i].has_arrived = 0;
}

/* By one of the calls, on a part of the array. */
static void
complete(int first, int count)
{
  int indices[PLACES], active = 0, arrived = 0, found = 0, flag;
  const int call = rand() % 5;

  for (int i = first; i < first + count; i++)
    active += models[i].is_active, arrived += models[i].has_arrived;
  if (call == 0) {
    MPI_Testall(count, &requests[first], &flag, MPI_STATUSES_IGNORE);
    EXPECT(flag == (arrived == active));
    for (int i = 0; flag && i < count; i++)
      if (models[first + i].is_active)
        indices[found++] = i;
  } else if (call <= 2) {
    (call == 1 && arrived > 0 ? MPI_Waitsome : MPI_Testsome)(count, &requests[first], &found,
                                                             indices, MPI_STATUSES_IGNORE);
    EXPECT(found == (active > 0 ? arrived : MPI_UNDEFINED));
  } else if (call == 3 && arrived > 0) {
    MPI_Waitany(count, &requests[first], &indices[found++], MPI_STATUS_IGNORE);
  } else {
    MPI_Testany(count, &requests[first], indices, &flag, MPI_STATUS_IGNORE);
    found = indices[0] != MPI_UNDEFINED;
    EXPECT(flag == (arrived > 0 || active == 0) && found == (arrived > 0));
  }
  for (int i = 0; i < found; i++)
    expect_completed(first + indices[i]);
}

static void
every_call_agrees_with_the_model(void)
{
  srand(rank + 1);
  for (int i = 0; i < PLACES; i++)
    requests[i] = MPI_REQUEST_NULL;
  for (int step = 0; step < STEPS; step++) {
    const int range = step % 1000 < 500 ? PLACES : 4;
    const int first = rand() % 8 == 0 ? rand() % range : 0;
    for (int i = 0; i < 2; i++)
      post(rand() % range), deliver(rand() % range);
    swap(rand() % range, rand() % PLACES);
    complete(first, rand() % 4 == 0 ? rand() % (range - first) : range - first);
  }
  for (int i = 0; i < PLACES; i++) {
    deliver(i);
    MPI_Wait(&requests[i], MPI_STATUS_IGNORE);
    if (models[i].is_persistent)
      MPI_Request_free(&requests[i]);
  }
}

static void
a_handle_that_turns_bad_is_refused(void)
{
  MPI_Request two[2], stale;
  int index, flag;

  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  for (int i = 0; i < 2; i++)
    MPI_Irecv(NULL, 0, MPI_INT, 0, 0, MPI_COMM_SELF, &two[i]);
  EXPECT(MPI_Testany(2, two, &index, &flag, MPI_STATUS_IGNORE) == MPI_SUCCESS && !flag);

  stale = two[0];
  two[0] = two[1];
  EXPECT_ERROR(MPI_Testany(2, two, &index, &flag, MPI_STATUS_IGNORE), MPI_ERR_REQUEST);
  two[0] = stale;
  EXPECT(MPI_Testany(2, two, &index, &flag, MPI_STATUS_IGNORE) == MPI_SUCCESS && !flag);

  MPI_Cancel(&stale);
  MPI_Wait(&stale, MPI_STATUS_IGNORE);
  EXPECT_ERROR(MPI_Testany(2, two, &index, &flag, MPI_STATUS_IGNORE), MPI_ERR_REQUEST);
  MPI_Cancel(&two[1]);
  MPI_Wait(&two[1], MPI_STATUS_IGNORE);
}

PARTS(every_call_agrees_with_the_model, a_handle_that_turns_bad_is_refused)
