/* What holds of fifo and packet on every shape and policy. */

#include "tests/unit/network_models/traffic.h"

#define KIB 1024
#define FILE_OF(attributes) PLATFORM(CLUSTER("n", " bw='10GBps' lat='100ns' " attributes))

typedef struct {
  const char *platform, *settings;
  gboolean is_static_only;
} Case;

static const Case platforms[] = {
    {"star:6", "nic.bandwidth=9GB/s nic.ejection=7GB/s", FALSE},
    {"torus:7", "nic.header=0", FALSE},
    {"torus:4x3x2", "link.ties=split nic.bandwidth=30GB/s", FALSE},
    {"fattree:3x2x2", "link.taper=2", FALSE},
    {"fattree:2x3", "node.nics=2 node.rails=rail-optimised", FALSE},
    {"dragonfly:2x3x5", "link.global_latency=2us", FALSE},
    {"dragonfly+:2x2x4", "link.global_cables=1 link.degraded=local_g1*", FALSE},
    {FILE_OF("radical='0-17' topology='DRAGONFLY' topo_parameters='3,1;2,2;3,1;1'"), "node.nics=1",
     FALSE},
    {FILE_OF("radical='0-8' topology='FAT_TREE' topo_parameters='2;3,3;1,2;1,1' "
             "sharing_policy='SHARED'"),
     "node.nics=1", FALSE},
    {FILE_OF("radical='0-5' topology='TORUS' topo_parameters='6' limiter_link='8GBps'"),
     "node.nics=1", TRUE},
};

static const char *const policies[] = {"static", "ecmp", "spray", "adaptive"};

static Bench *
bench_for(const Case *tried, const char *model, const char *policy, const char *more)
{
  g_autofree char *settings =
      g_strdup_printf("%s link.routing=%s%s", tried->settings, policy, more);
  return bench_new(model, tried->platform, settings);
}

static void
send_at_random(Bench *bench, guint32 seed)
{
  static const int sizes[] = {0, 100, 4 * KIB, 9000, 64 * KIB, 300 * KIB, 1024 * KIB};
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  const int per_host = platform_nics_per_host(bench->platform), nics = bench->network->nics;

  for (int i = 0; i < 250; i++) {
    const int source = g_rand_int_range(random, 0, nics);
    /* Half go half way round, which is what closes circles. */
    const int away =
        i % 2 == 0 ? nics / 2 : g_rand_int_range(random, per_host, nics - per_host + 1);
    const int size = sizes[g_rand_int_range(random, 0, G_N_ELEMENTS(sizes) - (i % 8 != 0))];
    bench_send(bench, source, (source + away) % nics, size, i * 100 * TIME_NS);
  }
}

typedef struct {
  const Case *tried;
  const char *model, *policy, *more;
} Trial;

static void
check_load(gconstpointer data)
{
  const Trial *trial = data;
  g_autoptr(Bench) bench = bench_for(trial->tried, trial->model, trial->policy, trial->more);
  guint64 sent = 0, carried = 0;

  send_at_random(bench, 1);
  const Time end = bench_run(bench);
  g_autoptr(GArray) loads = network_link_loads(bench->network);
  for (guint i = 0; i < loads->len; i++) {
    CU_ASSERT(g_array_index(loads, LinkLoad, i).busy <= end);
    carried += g_array_index(loads, LinkLoad, i).bytes;
  }
  for (guint i = 0; i < bench->sent->len; i++)
    sent += ((const Sent *) bench->sent->pdata[i])->message.bytes;
  if (platform_layout(bench->platform).dimensions == 0)
    ASSERT_INT(bench->network->traffic.link_bytes[LINK_HOST], 2 * sent);
  CU_ASSERT(carried >= sent);
}

static void
under_load_all_arrives_in_order_and_no_link_is_overdriven(void)
{
  static const char *const variants[][2] = {
      {"fifo", ""},
      {"packet", " link.buffer=4KiB"},
      {"packet", " link.congestion_control=endpoint"},
  };

  scratch_folder();
  for (const Case *tried = platforms; tried < platforms + G_N_ELEMENTS(platforms); tried++)
    for (gsize p = 0; p < (tried->is_static_only ? 1 : G_N_ELEMENTS(policies)); p++)
      for (gsize v = 0; v < G_N_ELEMENTS(variants); v++)
        in_child(check_load, &(Trial){tried, variants[v][0], policies[p], variants[v][1]});
}

/* The route's latencies, and the bytes over its least bandwidth. */
static Time
idle_time(Bench *bench, const Message *message)
{
  const Route route = platform_route(bench->platform, message->source, message->target);
  double rate = MIN(bench->settings.nic_bandwidth, bench->settings.nic_ejection);
  Time latency = 0;

  for (int hop = 0; hop < route.length; hop++) {
    const Link *link = link_table_get(platform_links(bench->platform), route.links[hop]);
    latency += link->latency;
    rate = MIN(rate, link->bandwidth);
  }
  return latency + time_for_bytes(message->bytes, rate);
}

static void
check_idle(gconstpointer data)
{
  const Trial *trial = data;
  g_autoptr(Bench) bench = bench_for(trial->tried, trial->model, trial->policy, trial->more);
  static const int sizes[] = {0, 8, 4096, 4097, 100000, 1 << 20};

  for (int i = 0; i < 12; i++)
    bench_send(bench, i % 2, bench->network->nics - 1 - i / 6, sizes[i % 6], i * TIME_MS);
  bench_run(bench);
  for (guint i = 0; i < bench->sent->len; i++) {
    const Sent *sent = bench->sent->pdata[i];
    const Time expected = idle_time(bench, &sent->message);
    /* Where the way up is the slowest link, adaptive routing takes several at once. */
    const gboolean may_gain =
        g_str_equal(trial->policy, "adaptive") && bench->settings.link_taper > 1;
    const Time time = sent->arrived - sent->start;
    ASSERT_NEAR(may_gain ? MAX(time, expected) : time, expected, 1);
  }
}

static void
on_an_idle_network_both_models_take_the_closed_form(void)
{
  const Case fatpipe = {
      FILE_OF("radical='0-3' bb_bw='3GBps' bb_lat='1us' bb_sharing_policy='FATPIPE'"),
      "node.nics=1", TRUE};

  scratch_folder();
  for (gsize i = 0; i <= G_N_ELEMENTS(platforms); i++) {
    const Case *tried = i < G_N_ELEMENTS(platforms) ? &platforms[i] : &fatpipe;
    in_child(check_idle, &(Trial){tried, "fifo", "static", ""});
    in_child(check_idle, &(Trial){tried, "packet", "static", ""});
    in_child(check_idle, &(Trial){tried, "packet", "static", " link.congestion_control=endpoint"});
    if (!tried->is_static_only && strchr(tried->platform, '<') == NULL) {
      in_child(check_idle, &(Trial){tried, "fifo", "adaptive", ""});
      in_child(check_idle, &(Trial){tried, "packet", "adaptive", ""});
    }
  }
}

TEST_MAIN(TEST(under_load_all_arrives_in_order_and_no_link_is_overdriven),
          TEST(on_an_idle_network_both_models_take_the_closed_form))
