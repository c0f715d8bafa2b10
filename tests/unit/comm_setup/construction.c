/* Set-ups run here with no stack per rank: each starts on all ranks, and then packets flow. */
#include "sim/comm_setup/comm_setup.h"
#include "tests/support/loopback.h"
#include "tests/support/suite.h"

enum {
  RANKS = 7
};

/* One communicator, as each rank has it. */
typedef struct {
  Comm *at[RANKS];
} Comms;

static void
comms_clear(Comms *comms)
{
  for (int rank = 0; rank < RANKS; rank++)
    g_clear_pointer(&comms->at[rank], comm_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Comms, comms_clear)

typedef struct {
  Loopback *loopback;
  Comm *world[RANKS];
  GPtrArray *started;
} Cluster;

static Cluster
cluster_new(void)
{
  static const Launch launch = {0};
  Cluster cluster = {loopback_new(RANKS, NULL), .started = g_ptr_array_new()};

  for (int rank = 0; rank < RANKS; rank++)
    cluster.world[rank] =
        comm_world(process_new(loopback_endpoint(cluster.loopback, rank), &launch));
  return cluster;
}

static void
cluster_clear(Cluster *cluster)
{
  for (int rank = 0; rank < RANKS; rank++)
    process_free(cluster->world[rank]->process);
  g_ptr_array_unref(cluster->started);
  loopback_free(cluster->loopback);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cluster, cluster_clear)

static void
settle(Cluster *cluster)
{
  loopback_run(cluster->loopback);
  for (guint i = 0; i < cluster->started->len; i++) {
    Request *request = cluster->started->pdata[i];
    CU_ASSERT_TRUE_FATAL(request->complete);
    ASSERT_INT(request->status.error, MPI_SUCCESS);
    request_release(request);
  }
  g_ptr_array_set_size(cluster->started, 0);
}

/* `setup` may use `rank`. */
#define START_EVERYWHERE(cluster, setup)                                                           \
  for (int rank = 0; rank < RANKS; rank++)                                                         \
  g_ptr_array_add((cluster).started, setup)

static void
assert_one_id(const Comms *comms)
{
  CU_ASSERT_NOT_EQUAL(comms->at[0]->id, COMM_ID_PENDING);
  for (int rank = 1; rank < RANKS; rank++)
    CU_ASSERT_EQUAL(comms->at[rank]->id, comms->at[0]->id);
}

static void
concurrent_duplicates_each_cost_one_broadcast(void)
{
  g_auto(Cluster) cluster = cluster_new();
  g_auto(Comms) first = {0};
  g_auto(Comms) second = {0};

  START_EVERYWHERE(cluster, comm_setup_dup(cluster.world[rank], &first.at[rank]));
  START_EVERYWHERE(cluster, comm_setup_dup(cluster.world[rank], &second.at[rank]));
  settle(&cluster);

  assert_one_id(&first);
  assert_one_id(&second);
  CU_ASSERT_NOT_EQUAL(first.at[0]->id, second.at[0]->id);
  CU_ASSERT_NOT_EQUAL(first.at[0]->id, cluster.world[0]->id);
  ASSERT_INT(loopback_packets(cluster.loopback), 2 * (RANKS - 1));
}

static void
a_split_orders_by_key_and_then_by_rank(void)
{
  static const int colours[RANKS] = {5, 0, 5, MPI_UNDEFINED, 5, 0, 5};
  static const int keys[RANKS] = {G_MAXINT, 1, G_MININT, 0, 3, 0, 3};
  static const int ranks[RANKS] = {3, 1, 0, -1, 1, 0, 2};
  g_auto(Cluster) cluster = cluster_new();
  g_auto(Comms) parts = {0};

  START_EVERYWHERE(
      cluster, comm_setup_split(cluster.world[rank], colours[rank], keys[rank], &parts.at[rank]));
  settle(&cluster);

  for (int rank = 0; rank < RANKS; rank++)
    ASSERT_INT(parts.at[rank] != NULL ? parts.at[rank]->rank : -1, ranks[rank]);
  CU_ASSERT_EQUAL(parts.at[0]->id, parts.at[6]->id);
  CU_ASSERT_NOT_EQUAL(parts.at[0]->id, parts.at[1]->id);
  CU_ASSERT_PTR_EQUAL(parts.at[0]->group, parts.at[6]->group);
}

/* Ranks 0, 1 and 3 on one side and 2, 4, 5 and 6 on the other, so neither is evenly spaced. */
static int
side_of(int rank)
{
  return rank == 2 || rank > 3;
}

static void
join_sides(Cluster *cluster, Comms *inter)
{
  g_auto(Comms) sides = {0};

  START_EVERYWHERE(*cluster,
                   comm_setup_split(cluster->world[rank], side_of(rank), 0, &sides.at[rank]));
  settle(cluster);
  for (int rank = 0; rank < RANKS; rank++) {
    const Leaders second_ranks = {1, cluster->world[rank], side_of(rank) ? 1 : 4, 9};
    g_ptr_array_add(cluster->started,
                    comm_setup_intercomm(sides.at[rank], &second_ranks, &inter->at[rank]));
  }
  settle(cluster);
}

static void
both_sides_of_an_intercommunicator_share_its_id(void)
{
  g_auto(Cluster) cluster = cluster_new();
  g_auto(Comms) inter = {0};
  g_auto(Comms) copy = {0};

  join_sides(&cluster, &inter);
  START_EVERYWHERE(cluster, comm_setup_dup(inter.at[rank], &copy.at[rank]));
  settle(&cluster);

  assert_one_id(&inter);
  assert_one_id(&copy);
  CU_ASSERT_PTR_EQUAL(copy.at[0]->peers, copy.at[2]->group);
  CU_ASSERT_PTR_EQUAL(copy.at[2]->peers, copy.at[0]->group);
  CU_ASSERT_EQUAL(copy.at[0]->local->id, copy.at[3]->local->id);
  CU_ASSERT_NOT_EQUAL(copy.at[0]->local->id, copy.at[2]->local->id);
}

static void
a_merge_puts_the_high_side_last(void)
{
  static const int ranks[RANKS] = {4, 5, 0, 6, 1, 2, 3};
  g_auto(Cluster) cluster = cluster_new();
  g_auto(Comms) inter = {0};
  g_auto(Comms) merged = {0};

  join_sides(&cluster, &inter);
  START_EVERYWHERE(cluster, comm_setup_merge(inter.at[rank], !side_of(rank), &merged.at[rank]));
  settle(&cluster);

  assert_one_id(&merged);
  for (int rank = 0; rank < RANKS; rank++)
    ASSERT_INT(merged.at[rank]->rank, ranks[rank]);
}

static void
edges_given_by_a_stranger_reach_both_ends(void)
{
  static const Edge edges[] = {{1, 2, 10}, {1, 1, 11}, {4, 1, 12}, {1, 2, 13}};
  g_auto(Cluster) cluster = cluster_new();
  g_auto(Comms) graph = {0};

  START_EVERYWHERE(cluster, comm_setup_dist_graph(cluster.world[rank], edges, rank == 6 ? 4 : 0,
                                                  TRUE, &graph.at[rank]));
  settle(&cluster);

  const Topology *busy = graph.at[1]->topology;
  CU_ASSERT_FATAL(busy->out.count == 3 && busy->in.count == 2);
  CU_ASSERT_EQUAL(memcmp(busy->out.ranks, (int[]){2, 1, 2}, 3 * sizeof(int)), 0);
  CU_ASSERT_EQUAL(memcmp(busy->in.weights, (int[]){11, 12}, 2 * sizeof(int)), 0);
  ASSERT_INT(graph.at[2]->topology->in.weights[1], 13);
  ASSERT_INT(graph.at[6]->topology->in.count + graph.at[6]->topology->out.count, 0);
}

static void
a_world_grid_needs_no_message(void)
{
  g_auto(Cluster) cluster = cluster_new();
  g_auto(Comms) ring = {0};

  for (int rank = 0; rank < RANKS; rank++)
    ring.at[rank] =
        comm_new_world_grid(cluster.world[rank]->process, 1, (int[]){RANKS}, (int[]){1});
  assert_one_id(&ring);
  CU_ASSERT_NOT_EQUAL(ring.at[0]->id, cluster.world[0]->id);
  ASSERT_INT(ring.at[0]->topology->in.ranks[0], RANKS - 1);
  ASSERT_INT(loopback_packets(cluster.loopback), 0);
}

TEST_MAIN(TEST(concurrent_duplicates_each_cost_one_broadcast),
          TEST(a_split_orders_by_key_and_then_by_rank),
          TEST(both_sides_of_an_intercommunicator_share_its_id),
          TEST(a_merge_puts_the_high_side_last), TEST(edges_given_by_a_stranger_reach_both_ends),
          TEST(a_world_grid_needs_no_message))
