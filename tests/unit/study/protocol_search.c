/* The search must reach every class of orders that random ones do. */
#include "sim/base/hash.h"
#include "sim/study/protocols/programs.h"
#include "sim/study/protocols/search.h"
#include "tests/support/suite.h"

static void
name_step(const Event *event, gpointer name)
{
  const gboolean is_local = event->packet.label[0] == 'b' || event->packet.label[0] == 's';
  *(guint64 *) name = (guint64) g_str_hash(event->packet.label) << 8 |
                      (is_local ? 0 : event->rank) << 4 | event->packet.target;
}

/* Returns a hash of its class: for each object, the order of its writers, with the readers between
 * them as a set. Without a search, the order is random. */
static guint64
execute(World *world, const WorldSpec *spec, Search *search, GRand *random)
{
  guint64 histories[64] = {0}, name, hash = 0;
  const GArray *enabled;

  events_observe(world_new_events(world), EVENT_BIT(EVENT_PACKET), name_step, &name);
  world_begin(world, spec);
  while ((enabled = world_enabled(world))->len > 0) {
    guint item = g_array_index(enabled, guint, g_rand_int_range(random, 0, (int) enabled->len));
    if (search != NULL)
      CU_ASSERT_FATAL(search_pick(search, enabled, &item));
    name = 1;
    const WorldStep step = world_step(world, item);
    if (search != NULL)
      search_note(search, &step);
    for (int bit = 0; bit < 64 && !step.is_retry; bit++)
      if (step.writes >> bit & 1)
        histories[bit] = (histories[bit] ^ histories[bit] >> 29 ^ name) * HASH_MULTIPLIER;
      else if (step.reads >> bit & 1)
        histories[bit] += name * HASH_MULTIPLIER;
  }
  world_end(world);
  for (int bit = 0; bit < 64; bit++)
    hash += histories[bit] * (2 * bit + 1);
  return hash;
}

/* Returns the number of classes. */
static guint
search_covers_random_orders(const char *setting, const char *protocol, const char *scripts)
{
  static const int hosts[] = {0, 1, 2};
  g_auto(GStrv) split = g_strsplit(scripts, "/", -1);
  const TestProgram program = {.ranks = (int) g_strv_length(split), .scripts = split};
  ProgramRun run = {.program = &program};
  Settings settings;
  const WorldSpec spec = {&settings, hosts, 1, program_run_rank, &run};
  g_autoptr(World) world = world_new(program.ranks);
  g_autoptr(Search) search = search_new();
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(GHashTable) classes = g_hash_table_new(NULL, NULL);
  int missed = 0;

  settings_init(&settings);
  settings_set(&settings, setting, protocol, NULL);
  do
    g_hash_table_add(classes, GSIZE_TO_POINTER(execute(world, &spec, search, random)));
  while (search_next(search));
  for (int i = 0; i < 1000; i++)
    missed +=
        !g_hash_table_contains(classes, GSIZE_TO_POINTER(execute(world, &spec, NULL, random)));
  ASSERT_INT(missed, 0);
  return g_hash_table_size(classes);
}

/* Rank 0's start and the two requests reach its CPU in 3! orders, and nothing else can differ. */
static void
independent_steps_add_no_orders(void)
{
  ASSERT_INT(search_covers_random_orders("rma.lock", "piggyback", "/X0 P0 U0/X0 P0 U0"), 6);
}

static void
locks_are_covered(void)
{
  CU_ASSERT(search_covers_random_orders("rma.lock", "mcs", "/X0 P0 U0/S0 G0 U0") > 10);
  CU_ASSERT(search_covers_random_orders("rma.lock", "atomic", "/X0 P0 U0/A P0 Z") > 10);
  CU_ASSERT(search_covers_random_orders("rma.lock", "request", "X0 w U0/X0 P0 U0/S0 G0 U0") > 10);
}

static void
fences_are_covered(void)
{
  CU_ASSERT(search_covers_random_orders("rma.fence", "counts", "< P1 | >/< G2 | P0 >/< | P0 >") >
            10);
}

TEST_MAIN(TEST(independent_steps_add_no_orders), TEST(locks_are_covered), TEST(fences_are_covered))
