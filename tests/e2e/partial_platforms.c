/* Platform files whose routes are incomplete or are no ordinary chains of links. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define HOST(id) "<host id='" id "' speed='1Gf'/>"
#define HOSTS HOST("a") HOST("b") HOST("c") HOST("d")
#define LINK "<link id='l' bandwidth='1GBps' latency='1us' sharing_policy='FATPIPE'/>"
#define ROUTE(from, to) "<route src='" from "' dst='" to "'><link_ctn id='l'/></route>"
#define CLUSTER(id)                                                                                \
  "<cluster id='" id "' prefix='" id "' suffix='' radical='0-1' speed='1Gf' bw='1GBps' "           \
  "lat='500ns'/>"

#define EXCHANGE "--scenario ialltoall --algorithm linear "
#define BROADCAST "--scenario ibcast --algorithm linear "

static void
write_zone(const char *routing, const char *body)
{
  g_autofree char *text = g_strdup_printf(
      "<platform version='4.1'>\n<zone id='z' routing='%s'>%s</zone></platform>", routing, body);
  scratch_write("p.xml", text);
}

static Command *
simulate(const char *options)
{
  return command_run("simulate --platform p.xml --size 1000 --network fifo,flow --progress polling"
                     " --output - " IDEAL_COSTS "%s",
                     options);
}

static void
expect_time(const char *options, double microseconds)
{
  g_autoptr(Command) command = simulate(options);

  ASSERT_INT(command->status, 0);
  for (guint run = 0; run < 2; run++)
    ASSERT_NEAR(json_object_get_double_member(command_result(command, run), "time") * 1e6,
                microseconds, 1e-5);
}

static void
expect_refusal(const char *options, const char *hosts)
{
  g_autoptr(Command) command = simulate(options);

  ASSERT_INT(command->status, 2);
  ASSERT_CONTAINS(command->err, "p.xml:2: there is no route from ");
  ASSERT_CONTAINS(command->err, hosts);
  CU_ASSERT(strstr(command->err, "no route") == g_strrstr(command->err, "no route"));
}

static void
ranks_in_one_part_of_a_split_platform_run(void)
{
  static const char *const routings[] = {"Full", "Floyd", "Dijkstra", "DijkstraCache"};

  for (gsize i = 0; i < G_N_ELEMENTS(routings); i++) {
    write_zone(routings[i], HOSTS LINK ROUTE("a", "b") ROUTE("c", "d"));
    expect_time(EXCHANGE "-n 2", 1 + 1);
    expect_refusal(EXCHANGE, "'a' to host 'c'");
  }
}

static void
ranks_in_one_of_two_unjoined_clusters_run(void)
{
  static const char *const routings[] = {"Full", "None", "Vivaldi"};

  for (gsize i = 0; i < G_N_ELEMENTS(routings); i++) {
    write_zone(routings[i], CLUSTER("a") CLUSTER("b"));
    expect_time(EXCHANGE "-n 2", 1 + 1);
    expect_refusal(EXCHANGE, "'a0' to host 'b0'");
  }
}

static void
only_a_route_that_a_packet_takes_is_needed(void)
{
  write_zone("Full", HOSTS LINK ROUTE("a", "b") ROUTE("a", "c"));
  expect_time(BROADCAST "-n 3", 1 + 1);
  expect_refusal(EXCHANGE "-n 3", "'b' to host 'c'");

  write_zone("Dijkstra",
             HOSTS LINK "<route src='a' dst='b' symmetrical='NO'><link_ctn id='l'/></route>");
  expect_time(BROADCAST "-n 2", 1 + 1);
  expect_refusal(EXCHANGE "-n 2", "'b' to host 'a'");
}

static void
a_zone_with_no_routing_can_be_described(void)
{
  write_zone("None", HOSTS);
  g_autoptr(Command) command = command_run("simulate platform p.xml");
  ASSERT_INT(command->status, 0);
  ASSERT_CONTAINS(command->out, "hosts     4\n");
  ASSERT_CONTAINS(command->out, "missing is from a to b");
  expect_refusal(EXCHANGE, "'a' to host 'b'");
}

static void
a_route_may_be_a_latency_alone(void)
{
  write_zone("Vivaldi", "<host id='a' speed='1f' coordinates='0 0 0'/>"
                        "<host id='b' speed='1f' coordinates='3 4 0'/>");
  expect_time(EXCHANGE, 5000);
  expect_time(EXCHANGE "--set nic.bandwidth=1GB/s", 5000 + 1);
  g_autoptr(Command) command = command_run("simulate platform p.xml");
  ASSERT_CONTAINS(command->err, "set nic.bandwidth");
}

static void
wifi_is_a_shared_link(void)
{
  write_zone("Wifi", HOST("a") HOST("b") "<prop id='access_point' value='a'/>"
                                         "<link id='air' bandwidth='8Mbps,4Mbps' latency='1us' "
                                         "sharing_policy='WIFI'/>");
  expect_time(EXCHANGE, 2 * 1000 + 1);
  g_autoptr(Command) command = command_run("simulate platform p.xml");
  ASSERT_CONTAINS(command->err, "p.xml:2: warning: Wi-Fi is not modelled");
}

TEST_MAIN(TEST(ranks_in_one_part_of_a_split_platform_run),
          TEST(ranks_in_one_of_two_unjoined_clusters_run),
          TEST(only_a_route_that_a_packet_takes_is_needed),
          TEST(a_zone_with_no_routing_can_be_described), TEST(a_route_may_be_a_latency_alone),
          TEST(wifi_is_a_shared_link))
