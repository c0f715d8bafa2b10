/* The flow model's times, to the picosecond, against max-min sharing worked by hand. */

#include "sim/platform/flows.h"
#include "tests/unit/platform/platform_support.h"

#define GIGABYTE_LINKS "link.bandwidth=1GB/s link.latency=1us"

typedef struct {
  int source, target;
  guint64 bytes;
  Time start, end;
} Transfer;

typedef struct {
  const char *platform, *settings;
  Transfer transfers[4]; /* by their starts */
} Traffic;

static void
note_end(gpointer end, Time when)
{
  *(Time *) end = when;
}

static void
check_traffic(gconstpointer data)
{
  const Traffic *traffic = data;
  Platform *platform = load_platform(traffic->platform, traffic->settings);
  Time ends[G_N_ELEMENTS(traffic->transfers)] = {0};
  int count = 0;

  CU_ASSERT(flows_prepare(platform, NULL));
  for (const Transfer *next = traffic->transfers; next->bytes > 0; next++, count++) {
    for (int stop = 0; stop <= count; stop++) /* it may stop at the end of each earlier one */
      flows_advance(platform, next->start);
    flows_start(platform, next->source, next->target, next->bytes, note_end, &ends[count]);
  }
  for (int i = 0; i < count; i++) {
    while (ends[i] == 0)
      flows_advance(platform, G_MAXINT64);
    ASSERT_INT(ends[i], traffic->transfers[i].end);
  }
}

#define US TIME_US
#define LATE (1000000 * TIME_S + 1)

/* clang-format off */
static void
flows_share_links_fairly(void)
{
  static const Traffic cases[] = {
    {"star:4", GIGABYTE_LINKS, {{0, 1, 1000, 0, US}, {1, 0, 1000, 0, US}}},
    {"star:4", GIGABYTE_LINKS, {{0, 1, 1000, 0, 2 * US}, {0, 2, 3000, 0, 4 * US}}},
    {"star:4", GIGABYTE_LINKS, {{0, 1, 1000, 0, 3 * US / 2}, {2, 1, 1000, US / 2, 2 * US}}},
    /* A route of one link and one of three get the same share. */
    {"torus:8", GIGABYTE_LINKS, {{0, 1, 1000, 0, 2 * US}, {0, 3, 1000, 0, 2 * US}}},
    {"fattree:2x2", GIGABYTE_LINKS " link.taper=2", {{0, 2, 1000, 0, 2 * US}, {1, 3, 1000, 0, 2 * US}}},
    {"fattree:2x2", GIGABYTE_LINKS " link.taper=4", {{0, 2, 1000, 0, 2 * US}}},
  };
  EACH_IN_CHILD(check_traffic, cases);
}

static void
times_are_exact(void)
{
  static const Traffic cases[] = {
    {"fattree.xml", "", {{0, 31, 1024, 7, 81927}, {1, 2, 1024, 8, 81928}}},
    {"star:2", "", {{0, 1, 1, 0, 80}, {0, 1, 1, LATE, LATE + 80}}},
    {"star:2", GIGABYTE_LINKS, {{0, 1, 1000000000000, 0, 1000 * TIME_S}}},
    {"star:2", "link.bandwidth=inf", {{0, 1, 1 << 30, 5, 5}}},
  };
  EACH_IN_CHILD(check_traffic, cases);
}

static void
degraded_links_are_slow(void)
{
  static const Traffic cases[] = {
    {"star:4", GIGABYTE_LINKS " link.degraded=star_link_1 link.slowdown=4",
     {{0, 1, 1000, 0, 4 * US}, {1, 2, 1000, 0, 4 * US}, {2, 3, 1000, 0, US}}},
    {"star:4", GIGABYTE_LINKS " link.degraded=*1_U?", {{0, 1, 1000, 0, US}, {1, 2, 1000, 0, 2 * US}}},
  };
  EACH_IN_CHILD(check_traffic, cases);
}

static void
a_files_config_changes_nothing(void)
{
  static const Traffic cases[] = {
    {PLATFORM("<config><prop id='network/model' value='SMPI'/>"
              "<prop id='network/bandwidth-factor' value='0.5'/></config>"
              CLUSTER("n", COSTS "radical='0-1'")), "", {{0, 1, 1000, 0, US}}},
  };
  EACH_IN_CHILD(check_traffic, cases);
}
/* clang-format on */

TEST_MAIN(TEST(flows_share_links_fairly), TEST(times_are_exact), TEST(degraded_links_are_slow),
          TEST(a_files_config_changes_nothing))
