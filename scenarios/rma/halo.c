/* One halo exchange under each synchronisation: every rank of a periodic grid puts a face to each
 * of its neighbours, and may compute while they travel. */
#include "scenarios/rma/common.h"

#define MAX_DIMENSIONS 3
#define MAX_FACES (2 * MAX_DIMENSIONS)

typedef struct {
  Member member;
  /* Face f goes to neighbours[f], which sees it come from direction f ^ 1. */
  int neighbours[MAX_FACES];
  int face_count;
  int peers[MAX_FACES]; /* the neighbours, each once */
  int peer_count;
  MPI_Group peer_group;
  MPI_Win window;
  guint8 *faces, *ghosts;
  /* Exchanges take turns at two sets of ghost cells if the target is passive, since a neighbour may
   * then start the next while this rank still reads the last. */
  int ghost_sets;
  int exchange; /* over both runs */
} Halo;

typedef struct {
  void (*open)(Halo *halo);
  void (*close)(Halo *halo);
  enum {
    ACTIVE,
    LOCKED,
    NOTIFIED, /* in one lock_all epoch, which lasts as long as the window */
  } mode;
} Synchronisation;

/* ---- The four synchronisations ---- */

static void
fence_asserting(Halo *halo, int assertions)
{
  const gboolean asserts = halo->member.settings->workload_assertions == WORKLOAD_ASSERTIONS_ON;
  MPI_Win_fence(asserts ? MPI_MODE_NOSTORE | assertions : 0, halo->window);
}

static void
fence_open(Halo *halo)
{
  fence_asserting(halo, MPI_MODE_NOPRECEDE);
}

static void
fence_close(Halo *halo)
{
  fence_asserting(halo, MPI_MODE_NOPUT | MPI_MODE_NOSUCCEED);
}

static void
pscw_open(Halo *halo)
{
  MPI_Win_post(halo->peer_group, 0, halo->window);
  MPI_Win_start(halo->peer_group, 0, halo->window);
}

static void
pscw_close(Halo *halo)
{
  MPI_Win_complete(halo->window);
  MPI_Win_wait(halo->window);
}

static void
lock_open(Halo *halo)
{
  for (int i = 0; i < halo->peer_count; i++)
    MPI_Win_lock(MPI_LOCK_SHARED, halo->peers[i], 0, halo->window);
}

/* A passive target does not know that its halo has come until it is told. */
static void
lock_close(Halo *halo)
{
  MPI_Request notices[MAX_FACES][2];
  for (int i = 0; i < halo->peer_count; i++)
    MPI_Irecv(NULL, 0, MPI_BYTE, halo->peers[i], 0, MPI_COMM_WORLD, &notices[i][0]);
  for (int i = 0; i < halo->peer_count; i++) {
    MPI_Win_unlock(halo->peers[i], halo->window);
    MPI_Isend(NULL, 0, MPI_BYTE, halo->peers[i], 0, MPI_COMM_WORLD, &notices[i][1]);
  }
  MPI_Waitall(2 * halo->peer_count, (MPI_Request *) notices, MPI_STATUSES_IGNORE);
}

/* Each set of ghost cells has a counter, which is never reset. */
static void
notify_close(Halo *halo)
{
  const MPI_Count arrivals = (MPI_Count) (halo->exchange / 2 + 1) * halo->face_count;
  MPI_Request all_here;
  MPIX_Win_notify_threshold(halo->window, halo->exchange % 2, arrivals, &all_here);
  MPI_Win_flush_local_all(halo->window);
  MPI_Wait(&all_here, MPI_STATUS_IGNORE);
}

/* ---- The exchange ---- */

static void
add_neighbour(Halo *halo, int rank)
{
  halo->neighbours[halo->face_count++] = rank;
  for (int i = 0; i < halo->peer_count; i++)
    if (halo->peers[i] == rank)
      return;
  halo->peers[halo->peer_count++] = rank;
}

static void
find_neighbours(Halo *halo)
{
  const int rank = halo->member.rank;
  const int dimensions = (int) halo->member.settings->workload_dimensions;
  int sides[MAX_DIMENSIONS] = {0};
  MPI_Dims_create(halo->member.size, dimensions, sides);
  for (int d = 0, stride = 1; d < dimensions && sides[d] > 1; stride *= sides[d++]) {
    const int place = rank / stride % sides[d];
    add_neighbour(halo, rank + ((place + sides[d] - 1) % sides[d] - place) * stride);
    add_neighbour(halo, rank + ((place + 1) % sides[d] - place) * stride);
  }
  MPI_Group world;
  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_incl(world, halo->peer_count, halo->peers, &halo->peer_group);
  MPI_Group_free(&world);
}

static MPI_Aint
ghost_offset(const Halo *halo, int direction)
{
  return ((MPI_Aint) (halo->exchange % halo->ghost_sets) * halo->face_count + direction) *
         halo->member.bytes;
}

/* The faces overlap: face f is the sender's one pattern from word f on. That tells them apart as
 * well as a buffer each would, at a fraction of the memory and of the time to fill it. */
#define FACE_SHIFT sizeof(guint32)

static gsize
faces_size(const Halo *halo)
{
  return halo->member.bytes + halo->face_count * FACE_SHIFT;
}

static void
put_faces(Halo *halo, const Synchronisation *sync)
{
  const int bytes = halo->member.bytes;
  member_fill(&halo->member, halo->faces, faces_size(halo),
              pattern_key(halo->member.rank, halo->exchange));
  for (int face = 0; face < halo->face_count; face++) {
    const guint8 *data = halo->faces != NULL ? halo->faces + face * FACE_SHIFT : NULL;
    const int target = halo->neighbours[face];
    const MPI_Aint place = ghost_offset(halo, face ^ 1);
    if (sync->mode == NOTIFIED)
      MPIX_Put_notify(data, bytes, MPI_BYTE, target, place, bytes, MPI_BYTE, halo->exchange % 2,
                      halo->window);
    else
      MPI_Put(data, bytes, MPI_BYTE, target, place, bytes, MPI_BYTE, halo->window);
  }
}

static void
verify_ghosts(const Halo *halo, const Synchronisation *sync)
{
  if (sync->mode == LOCKED)
    own_window_enter(&halo->member, halo->window);
  else if (sync->mode == NOTIFIED && halo->member.settings->rma_model == RMA_MODEL_SEPARATE)
    MPI_Win_sync(halo->window);
  for (int from = 0; from < halo->face_count; from++)
    member_verify(
        &halo->member, halo->ghosts != NULL ? halo->ghosts + ghost_offset(halo, from) : NULL,
        halo->member.bytes,
        (Pattern){pattern_key(halo->neighbours[from], halo->exchange), from ^ 1}, "a halo");
  if (sync->mode == LOCKED)
    own_window_leave(&halo->member, halo->window);
}

static void
measure(Halo *halo, const Synchronisation *sync)
{
  Harness *harness = halo->member.harness;
  const int exchanges = (int) halo->member.settings->workload_exchanges;
  harness_begin(harness);
  for (int left = exchanges; left > 0; left--, halo->exchange++) {
    if (sync->open != NULL)
      sync->open(halo);
    put_faces(halo, sync);
    harness_compute(harness, exchanges, PROBE);
    sync->close(halo);
    if (left == 1)
      harness_end(harness);
    verify_ghosts(halo, sync);
  }
}

static void
halo_main(Harness *harness, gpointer shared)
{
  const Synchronisation *sync = shared;
  Halo halo = {.member = member_init(harness), .ghost_sets = sync->mode == ACTIVE ? 1 : 2};
  find_neighbours(&halo);
  const gsize size = (gsize) halo.ghost_sets * halo.face_count * halo.member.bytes;
  halo.faces = member_buffer(&halo.member, faces_size(&halo));
  halo.ghosts = member_buffer(&halo.member, size);
  MPI_Win_create(halo.ghosts, (MPI_Aint) size, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &halo.window);
  if (sync->mode == NOTIFIED) {
    MPIX_Win_set_num_notify(halo.window, MPI_INFO_NULL, 2);
    MPI_Win_lock_all(MPI_MODE_NOCHECK, halo.window);
  }

  while (harness_next_run(harness))
    measure(&halo, sync);

  if (sync->mode == NOTIFIED)
    MPI_Win_unlock_all(halo.window);
  MPI_Win_free(&halo.window);
  MPI_Group_free(&halo.peer_group);
  g_free(halo.faces);
  g_free(halo.ghosts);
  MPI_Finalize();
}

static gboolean
admit(const Scenario *scenario, const RunOutline *run, guint64 *memory, GError **error)
{
  const double faces = 2.0 * (double) run->settings->workload_dimensions *
                       (double) run->workload->bytes * run->ranks;
  return rma_admit(scenario, run, 2, faces, 2 * faces, memory, error);
}

static gboolean
run(const Scenario *scenario, Job *job, const Workload *workload, Measurement *measurement,
    GError **error)
{
  return harness_run_program(job, halo_main, (gpointer) scenario->details, workload, measurement,
                             error);
}

#define HALO_SCENARIO(scenario_name, text, ...)                                                    \
  {                                                                                                \
    .name = (scenario_name), .summary = "a halo exchange " text, .kind = SCENARIO_RMA,             \
    .axes = AXIS_SIZE | AXIS_RMA | AXIS_OVERLAP, .details = &(const Synchronisation){__VA_ARGS__}, \
    .admit = admit, .run = run                                                                     \
  }

const Scenario scenario_fence =
    HALO_SCENARIO("fence", "between two fences", fence_open, fence_close, ACTIVE);
const Scenario scenario_pscw =
    HALO_SCENARIO("pscw", "under post, start, complete and wait", pscw_open, pscw_close, ACTIVE);
const Scenario scenario_lock =
    HALO_SCENARIO("lock", "under shared locks", lock_open, lock_close, LOCKED);
const Scenario scenario_notify =
    HALO_SCENARIO("notify", "by notified puts", NULL, notify_close, NOTIFIED);
