/* Every shipped algorithm, proved right and counted. tests/e2e/algorithms.c proves them on more
 * ranks. */
#include "sim/nbc_schedules/analysis/profile.h"
#include "sim/nbc_schedules/catalogue.h"
#include "sim/nbc_schedules/sample_call.h"
#include "sim/nbc_schedules/schedule.h"
#include "sim/nbc_schedules/selection/mpich.h"
#include "sim/nbc_schedules/selection/openmpi.h"
#include "sim/nbc_schedules/selection/select.h"
#include "sim/nbc_schedules/topology.h"
#include "sim/nbc_schedules/verify/verify.h"
#include "tests/support/suite.h"

#include <stdio.h>

#define MAX_RANKS 64
#define RADIX 3
#define PER_HOST 4

static void
prove_on(const int *sizes, Collective collective, const CollAlgorithm *algorithm,
         const Settings *settings)
{
  int proved = 0;
  for (gsize i = 0; sizes[i] != 0; i++) {
    g_autoptr(GError) error = NULL;
    VerifyOutcome outcome;
    const VerifyRequest request = {collective, algorithm, sizes[i], settings, NULL};
    if (!verify_algorithm(&request, &outcome, &error))
      ASSERT_CONTAINS(error->message, "no flaw");
    if (algorithm == NULL)
      CU_ASSERT_PTR_NULL(outcome.lacking);
    proved += outcome.proved;
  }
  CU_ASSERT(proved > 0);
}

static void
prove(Collective collective, const CollAlgorithm *algorithm, const Settings *settings)
{
  prove_on((int[]){1, 2, 3, 4, 6, 7, 8, 0}, collective, algorithm, settings);
}

static void
every_algorithm_is_right(void)
{
  g_autoptr(Catalogue) catalogue = catalogue_new();
  Settings settings;
  settings_init(&settings);
  int pairs = 0;
  for (Collective collective = 0; collective < COLL_COUNT; collective++) {
    CU_ASSERT_PTR_NOT_NULL(*catalogue_list(catalogue, collective));
    for (const CollAlgorithm *const *each = catalogue_list(catalogue, collective); *each; each++) {
      prove(collective, *each, &settings);
      pairs++;
    }
  }
  CU_ASSERT(pairs >= 75);
}

static void
auto_is_right_under_both_rules(void)
{
  Settings settings;
  settings_init(&settings);
  for (int i = 0; i < 2 * COLL_COUNT; i++) {
    settings_set(&settings, "coll.select", i < COLL_COUNT ? "mpich" : "openmpi", NULL);
    prove(i % COLL_COUNT, NULL, &settings);
  }
}

/* In each form that a file can ask for. */
static void
prove_picks(const Library *library, CollForm call, const LibraryAlgorithm *algorithm)
{
  Settings settings;
  settings_init(&settings);
  settings_set(&settings, "coll.select", "picked", NULL);

  for (int tree = 0; tree < (algorithm->takes & TAKES_TREE ? MPICH_TREE_COUNT : 1); tree++) {
    CollRules *rules = selection_begin(library);
    const Pick pick = {algorithm, RADIX, tree, 0};
    rules_append_pick(rules, call, &(Criteria){0}, &pick, NULL);
    selection_define("picked", selection_end(rules, library));
    prove_on((int[]){5, 6, 0}, call.collective, NULL, &settings);
  }
}

static void
the_libraries_own_forms_are_right(void)
{
  static const Library *const libraries[] = {&mpich_library, &openmpi_library};
  g_autoptr(GHashTable) proved = g_hash_table_new(NULL, NULL);

  for (int i = 0; i < 4 * COLL_COUNT; i++) {
    const Library *library = libraries[i % 2];
    const CollForm call = {i / 4, i / 2 % 2};
    for (const LibraryAlgorithm *each = NULL; (each = library_next(library, call, each));)
      if (each->runs != NULL && !algorithm_is_shipped(each->runs) &&
          g_hash_table_add(proved, (gpointer) each))
        prove_picks(library, call, each);
  }
  CU_ASSERT(g_hash_table_size(proved) > 20);
}

/* ---- Closed forms ---- */

static int
power(int radix, int exponent)
{
  return exponent == 0 ? 1 : radix * power(radix, exponent - 1);
}

static int
floor_log(int radix, int p)
{
  return p < radix ? 0 : 1 + floor_log(radix, p / radix);
}

/* A butterfly on the largest power of the radix; and the ranks that are folded onto that. */
static int
butterfly(int radix, int p)
{
  return power(radix, floor_log(radix, p)) * (radix - 1) * floor_log(radix, p);
}

static int
folded(int radix, int p)
{
  return p - power(radix, floor_log(radix, p));
}

/* Every rank sends to each distance below p that has one digit other than 0. */
static int
dissemination(int radix, int p)
{
  const int digits = floor_log(radix, p - 1);
  return p == 1 ? 0 : p * (digits * (radix - 1) + (p - 1) / power(radix, digits));
}

/* Two for each edge of the hypercube that joins ranks below p. */
static int
hypercube(int p)
{
  return p == 0 ? 0 : hypercube(p - 1) + 2 * __builtin_popcount((unsigned) p - 1);
}

/* Of a made-up ialltoallv, whose block from i to j is empty if i + j is 3 modulo 5. */
static int
filled_blocks(int p)
{
  int count = 0;
  for (int pair = 0; pair < p * p; pair++)
    count += pair / p != pair % p && (pair / p + pair % p) % 5 != 3;
  return count;
}

typedef struct {
  const char *collectives, *algorithms;
  int messages;
} ClosedForm;

static gboolean
lists(const char *list, const char *name)
{
  g_auto(GStrv) names = g_strsplit(list, " ", 0);
  return g_strv_contains((const char *const *) names, name);
}

static int
look_up(const ClosedForm *forms, const char *collective, const char *algorithm)
{
  for (; forms->collectives != NULL; forms++)
    if (lists(forms->collectives, collective) && lists(forms->algorithms, algorithm))
      return forms->messages;
  return -1;
}

#define TREES                                                                                      \
  "linear binomial knomial binomial-doubling knomial-doubling chain binary-tree kary-tree bine "   \
  "knomial-preorder topology-aware topology-aware-k topology-wave binomial-mixed reduce-bcast "    \
  "linear-in-turn k-chain"
/* tests/unit/nbc_schedules/library_messages.c counts these. */
#define BY_THE_RULES "gather-bcast reduce-then-scatter multi-leader rail-aligned"
#define ALLGATHERS "iallgather iallgatherv"
#define ALLTOALLS "ialltoall ialltoallv ialltoallw"
#define REDUCE_SCATTERS "ireduce_scatter_block ireduce_scatter"

/* A block takes three: the handshake, the put or get, and the signal that it is over. */
static int
one_sided_form(const char *collective, const char *algorithm, int p, int empty_blocks)
{
  const ClosedForm forms[] = {
      {"ibcast igather iscatter", "put-linear get-linear", 3 * (p - 1)},
      {"iallgather ialltoall", "put-linear get-linear put-pairwise", 3 * p * (p - 1)},
      {"iallgatherv", "put-linear get-linear", 3 * (p - empty_blocks) * (p - 1)},
      {ALLGATHERS, "put-ring", p + 2 * p * (p - 1)},
      {"iallreduce", "put-ring", p + 4 * p * (p - 1)},
      {"ibarrier", "put-dissemination", dissemination(2, p)},
      {0},
  };
  return look_up(forms, collective, algorithm);
}

/* For unsegmented vectors, and PER_HOST consecutive ranks on a host. */
static int
closed_form(const char *collective, const char *algorithm, int p, int root)
{
  const int k = RADIX, all_pairs = p * (p - 1), hosts = (p + PER_HOST - 1) / PER_HOST;
  const int doubling = butterfly(2, p) + 2 * folded(2, p);
  const int exchange = butterfly(k, p) + 2 * folded(k, p);
  const int palindromes = power(k, (floor_log(k, p) + 1) / 2);
  const int last_host = p - (hosts - 1) * PER_HOST;
  const int empty_blocks = (p + 1) / 5; /* of a v form: rank 3's, 8's... */
  const int empty_blocks_sent = empty_blocks - (root % 5 == 3);
  const int empty_blocks_on_hosts = empty_blocks - (p + 11) / 20; /* rank 8 leads a host, and 28 */
  const ClosedForm forms[] = {
      {"igatherv iscatterv", "linear-in-turn", p - 1 - empty_blocks_sent},
      {"iallgatherv", "hierarchical",
       2 * (p - hosts) + dissemination(2, hosts) - empty_blocks_on_hosts},
      {"ireduce", "in-order-binary-tree", p - 1 + (root != p - 1)},
      {"ibarrier ialltoall " ALLGATHERS, "dissemination bruck", dissemination(2, p)},
      {"ibarrier ialltoall " ALLGATHERS, "k-dissemination k-bruck", dissemination(k, p)},
      {"ibcast ireduce igather igatherv iscatter iscatterv", TREES " circulant hierarchical",
       p - 1},
      {"ibarrier", "double-ring", 2 * p},
      {"igather", "linear-sync", 3 * (p - 1)},
      {"ibcast", "split-binary-tree", 2 * (p - 1)},
      {"ibcast ireduce", "double-binary-tree", 2 * (p - 1)},
      {"ibcast", "scatter-doubling-allgather", p - 1 + doubling},
      {"ibcast", "scatter-exchange-allgather", p - 1 + exchange},
      {"ibcast", "bine-scatter-allgather", butterfly(2, p)},
      {"ibcast", "scatter-ring-allgather", p * p - 1},
      {"ireduce", "rabenseifner", butterfly(2, p) + p - 1},
      {"ibarrier iallreduce " ALLGATHERS " " REDUCE_SCATTERS,
       "recursive-doubling recursive-halving ordered-halving swing-latency bine-latency", doubling},
      {"ibarrier iallreduce " ALLGATHERS " " REDUCE_SCATTERS, "recursive-exchange", exchange},
      {"iallgather ialltoall ireduce_scatter_block", "swing bine", butterfly(2, p)},
      {"iallreduce", "rabenseifner swing bine", doubling + butterfly(2, p)},
      {"iallreduce", "k-rabenseifner", exchange + butterfly(k, p)},
      {"iallreduce", "ring segmented-ring", 2 * all_pairs},
      {"iallreduce", "double-binary-tree", 4 * (p - 1)},
      {"iallreduce", "hierarchical", 2 * (p - hosts) + butterfly(2, hosts) + 2 * folded(2, hosts)},
      {"ibarrier " ALLGATHERS, "hierarchical", 2 * (p - hosts) + dissemination(2, hosts)},
      {"ialltoall", "hierarchical", 2 * (p - hosts) + hosts * (hosts - 1)},
      /* A host's vector is long enough for Rabenseifner's reduce. */
      {REDUCE_SCATTERS, "hierarchical",
       (hosts - 1) * butterfly(2, PER_HOST) + butterfly(2, last_host) + 2 * (p - hosts) +
           butterfly(2, hosts) + 2 * folded(2, hosts) -
           (g_str_has_suffix(collective, "block") ? 0 : empty_blocks_on_hosts)},
      {"ibarrier iallreduce " REDUCE_SCATTERS, TREES, 2 * (p - 1)},
      {ALLGATHERS, "recursive-exchange-halving", exchange + p - folded(k, p) - palindromes},
      /* A group whose number is its own reverse keeps its agent's block. */
      {REDUCE_SCATTERS, "butterfly",
       butterfly(2, p) + folded(2, p) + p - power(2, (floor_log(2, p) + 1) / 2)},
      {ALLGATHERS, "neighbor-exchange", p * p / 2},
      {"ialltoallv ialltoallw", "scattered linear-by-rank", filled_blocks(p)},
      {ALLGATHERS " " ALLTOALLS " " REDUCE_SCATTERS,
       "linear linear-by-rank ring pairwise scattered sliding-window in-place in-place-paired",
       all_pairs},
      {"iscan iexscan", "linear", p - 1},
      {"iscan iexscan", "recursive-doubling", hypercube(p)},
      {"iscan iexscan", "hierarchical",
       (hosts - 1) * hypercube(PER_HOST) + hypercube(last_host) + hypercube(hosts) + p - PER_HOST +
           1},
      {"ineighbor_allgather ineighbor_allgatherv ineighbor_alltoall ineighbor_alltoallv "
       "ineighbor_alltoallw",
       "linear", 4 * p},
      {0},
  };
  return MAX(look_up(forms, collective, algorithm),
             one_sided_form(collective, algorithm, p, empty_blocks));
}

static CollArgs
shape_on(Collective collective, const Layout *layout, int ranks)
{
  Settings settings;
  settings_init(&settings);
  CollArgs shape = coll_args_init(collective, 0, ranks, &settings);
  shape.root = collective_info(collective)->rooted ? ranks - 1 : 0;
  shape.bytes = 1024;
  shape.radix = RADIX;
  shape.topology = topology_acquire(layout, ranks, NULL);
  return shape;
}

/* Releases the topology. */
static void
assert_messages(const CollAlgorithm *algorithm, CollArgs shape, int expected)
{
  g_autoptr(SampleCall) sample = sample_call_new(&shape);
  const CallSource call = sample_call_source(sample);
  const CollArgs first = call_source_args(&call, 0);
  CollectiveProfile profile = {0};

  if (algorithm_lacks(algorithm, &first) == NULL) {
    CU_ASSERT(collective_profile(algorithm, &call, &profile, NULL));
    if ((gint64) profile.messages.total != expected)
      printf("%s's %s on %d ranks:\n", collective_info(shape.collective)->name, algorithm->name,
             shape.size);
    ASSERT_INT(profile.messages.total, expected);
  }
  topology_release(shape.topology);
}

static void
messages_follow_their_closed_forms(void)
{
  static const int sizes[] = {7, 12, 16, 27, 32};
  g_autoptr(Catalogue) catalogue = catalogue_new();
  int host_of_rank[MAX_RANKS];
  for (int rank = 0; rank < MAX_RANKS; rank++)
    host_of_rank[rank] = rank / PER_HOST;
  const Layout layout = {MAX_RANKS / PER_HOST, .host_of_rank = host_of_rank};

  for (Collective collective = 0; collective < COLL_COUNT; collective++)
    for (const CollAlgorithm *const *each = catalogue_list(catalogue, collective); *each; each++)
      for (gsize i = 0; i < G_N_ELEMENTS(sizes) && !lists(BY_THE_RULES, (*each)->name); i++)
        assert_messages(
            *each, shape_on(collective, &layout, sizes[i]),
            closed_form(collective_info(collective)->name, (*each)->name, sizes[i], sizes[i] - 1));
}

static void
no_root_costs_a_message_more(void)
{
  enum {
    P = 7
  };
  g_autoptr(Catalogue) catalogue = catalogue_new();
  for (Collective collective = 0; collective < COLL_COUNT; collective++)
    for (const CollAlgorithm *const *each = catalogue_list(catalogue, collective); *each; each++)
      for (int root = 0; collective_info(collective)->rooted && root < P; root++) {
        CollArgs shape = shape_on(collective, NULL, P);
        shape.root = root;
        assert_messages(*each, shape,
                        closed_form(collective_info(collective)->name, (*each)->name, P, root));
      }
}

static void
each_port_of_a_torus_has_its_own_messages(void)
{
  enum {
    P = 8 * 4 * 2,
    PORTS = 6,
    LOG = 6,
    RING_STEPS = 7 + 3 + 1
  };
  static const struct {
    Collective collective;
    const char *algorithm;
    int messages;
  } cases[] = {
      {COLL_ALLREDUCE, "swing", PORTS * 2 * P * LOG},
      {COLL_ALLREDUCE, "swing-latency", PORTS * P * LOG},
      {COLL_ALLREDUCE, "bine", 2 * P * LOG},
      {COLL_ALLREDUCE, "torus-bucket", PORTS * 2 * P * RING_STEPS},
      {COLL_ALLGATHER, "swing", PORTS * P * LOG},
      {COLL_ALLGATHER, "torus-bucket", PORTS * P * RING_STEPS},
      {COLL_REDUCE_SCATTER_BLOCK, "swing", PORTS * P * LOG},
      {COLL_REDUCE_SCATTER_BLOCK, "torus-bucket", PORTS * P * RING_STEPS},
  };
  g_autoptr(Catalogue) catalogue = catalogue_new();
  int host_of_rank[P];
  for (int rank = 0; rank < P; rank++)
    host_of_rank[rank] = rank;
  const Layout torus = {P, host_of_rank, .dimensions = 3, .sides = {8, 4, 2}};

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    const CollAlgorithm *algorithm =
        catalogue_find(catalogue, cases[i].collective, cases[i].algorithm, NULL);
    const CollArgs shape = shape_on(cases[i].collective, &torus, P);
    CU_ASSERT_PTR_NULL(algorithm_lacks(algorithm, &shape));
    assert_messages(algorithm, shape, cases[i].messages);
  }
}

static void
each_segment_is_a_message(void)
{
  static const char *const trees[] = {"chain", "binary-tree", "binomial", "double-binary-tree",
                                      "circulant"};
  g_autoptr(Catalogue) catalogue = catalogue_new();
  for (gsize i = 0; i < G_N_ELEMENTS(trees); i++) {
    CollArgs shape = shape_on(COLL_BCAST, NULL, 10);
    shape.segment = shape.bytes / 8;
    assert_messages(catalogue_find(catalogue, COLL_BCAST, trees[i], NULL), shape, 8 * 9);
  }
}

/* Of a rank in a bcast from rank 0 on 8. */
static int
bcast_parent(const char *name, int rank)
{
  g_autoptr(Catalogue) catalogue = catalogue_new();
  CollArgs args = shape_on(COLL_BCAST, NULL, 8);
  topology_release(g_steal_pointer(&args.topology));
  args.root = 0;
  args.rank = rank;
  g_autoptr(Schedule) schedule =
      schedule_build(catalogue_find(catalogue, COLL_BCAST, name, NULL), &args, NULL);
  return schedule_step(schedule, 0).peer;
}

static void
a_doubling_tree_clears_the_highest_digit(void)
{
  ASSERT_INT(bcast_parent("binomial", 7), 6);
  ASSERT_INT(bcast_parent("binomial-doubling", 7), 3);
  ASSERT_INT(bcast_parent("knomial", 2 * RADIX + 1), 2 * RADIX);
  ASSERT_INT(bcast_parent("knomial-doubling", 2 * RADIX + 1), 1);
}

/* ---- Size ---- */

static gsize
footprint(Collective collective, const char *name, int ranks)
{
  g_autoptr(Catalogue) catalogue = catalogue_new();
  CollArgs args = shape_on(collective, NULL, 1);
  topology_release(g_steal_pointer(&args.topology));
  args.size = ranks;
  args.rank = ranks / 3;
  g_autoptr(Schedule) schedule =
      schedule_build(catalogue_find(catalogue, collective, name, NULL), &args, NULL);
  return schedule_footprint(schedule);
}

static void
logarithmic_schedules_stay_small_on_a_million_ranks(void)
{
  CU_ASSERT(footprint(COLL_ALLREDUCE, "recursive-doubling", 1 << 20) <= 4096);
  CU_ASSERT(footprint(COLL_ALLREDUCE, "swing", 1 << 20) <= 8192);
  CU_ASSERT(footprint(COLL_ALLGATHER, "swing", 1 << 20) <= 8192);
  CU_ASSERT(footprint(COLL_ALLTOALL, "bruck", 1 << 20) <= 8192);
}

TEST_MAIN(TEST(every_algorithm_is_right), TEST(auto_is_right_under_both_rules),
          TEST(the_libraries_own_forms_are_right), TEST(messages_follow_their_closed_forms),
          TEST(each_port_of_a_torus_has_its_own_messages), TEST(no_root_costs_a_message_more),
          TEST(each_segment_is_a_message), TEST(a_doubling_tree_clears_the_highest_digit),
          TEST(logarithmic_schedules_stay_small_on_a_million_ranks))
