/* How messages share links, against closed forms and the textbook. */

#include "tests/unit/network_models/traffic.h"

#define KIB ((guint64) 1024)
#define MIB (1024 * KIB)
#define PICOSECONDS_PER_BYTE 80

static const char *const models[] = {"fifo", "packet"};

/* Hosts 0 and 1 have one link to hosts 2 and 3. The probe starts while the stream is under way. */
static void
check_probe(const char *model, guint64 stream_bytes, guint64 probe_bytes)
{
  g_autoptr(Bench) bench = bench_new(model, "fattree:2x2", "link.taper=2");
  const Sent *stream = bench_send(bench, 1, 3, stream_bytes, 0);
  const Sent *probe = bench_send(bench, 0, 2, probe_bytes, 50 * TIME_US);
  const double alone = (double) probe_bytes * PICOSECONDS_PER_BYTE;

  bench_run(bench);
  /* It gets half of the link, and waits for a packet at most. */
  ASSERT_NEAR(probe->arrived - probe->start, 2 * alone + 700 * TIME_NS,
              0.15 * alone + 0.5 * TIME_US);
  CU_ASSERT(stream->arrived >= (Time) (stream_bytes + probe_bytes) * PICOSECONDS_PER_BYTE);
  CU_ASSERT(stream->arrived <=
            (Time) (stream_bytes + probe_bytes) * PICOSECONDS_PER_BYTE + 2 * TIME_US);
}

static void
a_message_beside_a_longer_one_gets_its_share(void)
{
  static const guint64 probes[] = {8, 4 * KIB, 64 * KIB, 100000, MIB};

  for (gsize i = 0; i < G_N_ELEMENTS(probes); i++) {
    check_probe("fifo", 256 * MIB, probes[i]);
    check_probe("fifo", 3 * MIB, probes[i]);
    check_probe("packet", 3 * MIB, probes[i]);
  }
}

static void
shorter_messages_do_not_starve_a_long_one(void)
{
  g_autoptr(Bench) bench = bench_new("fifo", "star:5", "");
  const Sent *stream = bench_send(bench, 0, 4, 4 * MIB, 0);

  for (int i = 0; i < 900; i++)
    bench_send(bench, 1 + i % 3, 4, 64 * KIB, i / 3 * 64 * KIB * PICOSECONDS_PER_BYTE * 4);
  bench_run(bench);
  const double fair = 4.0 * 4 * MIB * PICOSECONDS_PER_BYTE;
  ASSERT_NEAR(stream->arrived, fair, 0.25 * fair);
}

static void
a_port_serves_its_inputs_in_turn(void)
{
  /* Hosts 0 and 1 reach host 3 through one input of its leaf, and host 2 through another. */
  g_autoptr(Bench) bench = bench_new("packet", "fattree:2x2", "link.taper=2");
  const Sent *far = bench_send(bench, 0, 3, 2 * MIB, 0),
             *near = bench_send(bench, 2, 3, 2 * MIB, 0);
  const double alone = 2.0 * MIB * PICOSECONDS_PER_BYTE;

  bench_send(bench, 1, 3, 2 * MIB, 0);
  bench_run(bench);
  ASSERT_NEAR(near->arrived, 2 * alone, 0.01 * alone);
  ASSERT_NEAR(far->arrived, 3 * alone, 0.03 * alone);
}

static void
a_small_buffer_limits_a_long_link(void)
{
  g_autoptr(Bench) bench = bench_new("packet", "star:2", "link.latency=5us link.buffer=16KiB");
  const double round_trip = 10.0 * TIME_US + 4 * KIB * PICOSECONDS_PER_BYTE;

  bench_send(bench, 0, 1, 100 * 16 * KIB, 0);
  ASSERT_NEAR(bench_run(bench), 100 * round_trip, round_trip);
}

/* The time of a flow that shares a link, but not its target, with one of an incast's eight. */
static double
slowdown_beside_incast(const char *settings)
{
  g_autoptr(Bench) bench = bench_new("packet", "fattree:8x2", settings);
  const Sent *victim = bench_send(bench, 1, 9, MIB, 100 * TIME_US);

  for (int source = 0; source < 16; source++)
    if (source == 0 || source > 9)
      bench_send(bench, source, 8, 2 * MIB, 0);
  bench_run(bench);
  return (double) (victim->arrived - victim->start) / (MIB * PICOSECONDS_PER_BYTE);
}

static void
an_incast_slows_other_flows_unless_endpoints_control_it(void)
{
  CU_ASSERT(slowdown_beside_incast("link.taper=8") > 3);
  /* The incast's flow has a seventh of the link. */
  ASSERT_NEAR(slowdown_beside_incast("link.taper=8 link.congestion_control=endpoint"), 7.0 / 6,
              0.05);
}

/* Bytes per host and second, over a link's, on 9 groups of 4 routers with 2 hosts and 2 global
 * links each. */
static double
dragonfly_throughput(const char *model, const char *policy, gboolean is_uniform)
{
  g_autofree char *settings = g_strdup_printf("link.routing=%s", policy);
  g_autoptr(Bench) bench = bench_new(model, "dragonfly:2x4x9", settings);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  const int rounds = 192, hosts = 72, group = 8;
  const Time packet = 4 * KIB * PICOSECONDS_PER_BYTE;

  for (int i = 0; i < rounds * hosts; i++) {
    const int source = i % hosts;
    const int away = g_rand_int_range(random, 0, is_uniform ? hosts - group : group);
    bench_send(bench, source, (source / group * group + group + away) % hosts, 4 * KIB,
               i / hosts * packet);
  }
  return (double) (rounds * packet) / (double) bench_run(bench);
}

static void
dragonfly_routing_gives_the_textbooks_curves(void)
{
  for (gsize i = 0; i < G_N_ELEMENTS(models); i++) {
    const double minimal = dragonfly_throughput(models[i], "static", TRUE);
    const double valiant = dragonfly_throughput(models[i], "spray", FALSE);
    /* A group's eight hosts share one link. */
    ASSERT_NEAR(dragonfly_throughput(models[i], "static", FALSE), 1.0 / 8, 0.005);
    ASSERT_NEAR(dragonfly_throughput(models[i], "spray", TRUE) / minimal, 0.55, 0.1);
    CU_ASSERT(minimal > 0.7 && valiant > 2.0 / 8);
    CU_ASSERT(dragonfly_throughput(models[i], "adaptive", TRUE) > 0.85 * minimal);
    CU_ASSERT(dragonfly_throughput(models[i], "adaptive", FALSE) > 0.85 * valiant);
  }
}

/* Each of a leaf's hosts sends to another leaf's first, so that d-mod-k gives them one link up. */
static double
slowdown_of_colliding_flows(const char *model, const char *settings)
{
  g_autoptr(Bench) bench = bench_new(model, "fattree:4x5", settings);

  for (int source = 0; source < 4; source++)
    bench_send(bench, source, 4 * (source + 1), MIB, 0);
  return (double) bench_run(bench) / (MIB * PICOSECONDS_PER_BYTE);
}

static void
spray_and_adaptive_use_all_ways_up(void)
{
  for (gsize i = 0; i < G_N_ELEMENTS(models); i++) {
    ASSERT_NEAR(slowdown_of_colliding_flows(models[i], "link.routing=auto"), 4, 0.02);
    ASSERT_NEAR(slowdown_of_colliding_flows(models[i], "link.routing=spray"), 1, 0.02);
    ASSERT_NEAR(slowdown_of_colliding_flows(models[i], "link.routing=adaptive"), 1, 0.02);
  }
}

static void
ecmp_keeps_a_connection_on_one_route(void)
{
  g_autoptr(Bench) bench = bench_new("fifo", "fattree:8x2", "link.routing=ecmp");
  int used = 0;

  for (int i = 0; i < 20; i++)
    bench_send(bench, 0, 8, i * 10 * KIB, 0);
  bench_run(bench);
  g_autoptr(GArray) loads = network_link_loads(bench->network);
  for (guint i = 0; i < loads->len; i++)
    used += g_array_index(loads, LinkLoad, i).bytes > 0;
  ASSERT_INT(used, 4);
}

TEST_MAIN(TEST(a_message_beside_a_longer_one_gets_its_share),
          TEST(shorter_messages_do_not_starve_a_long_one), TEST(a_port_serves_its_inputs_in_turn),
          TEST(a_small_buffer_limits_a_long_link),
          TEST(an_incast_slows_other_flows_unless_endpoints_control_it),
          TEST(dragonfly_routing_gives_the_textbooks_curves),
          TEST(spray_and_adaptive_use_all_ways_up), TEST(ecmp_keeps_a_connection_on_one_route))
