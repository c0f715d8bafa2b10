#include "sim/study/sweep/duration.h"

#include <math.h>

#include "scenarios/volume.h"

#define SECONDS_PER_HOUR 3600.0
/* Round figures of one core, from docs/performance.md's runs. */
#define SECONDS_PER_MESSAGE 1e-6
#define SECONDS_PER_HOP 1e-7
/* Under flow, a message that starts or ends changes the shares of those under way. */
#define SECONDS_PER_FLOW_PAIR 2.5e-7

/* Of a route between two hosts taken at random. */
static double
typical_hops(const Run *run)
{
  const Layout layout = platform_source_layout(run->setup->platform->source);
  double hops = 0;

  for (int i = 0; i < layout.dimensions; i++)
    hops += layout.sides[i] / 4.0;
  return layout.dimensions > 0 ? hops : layout.group_of_host != NULL ? 4 : 2;
}

static double
seconds_under(const char *network, const Run *run, const Volume *volume)
{
  const Settings *settings = &run->setup->settings;
  const double packets = volume->bytes / (double) settings->link_chunk;
  double seconds = volume->packets * SECONDS_PER_MESSAGE;

  if (g_str_equal(network, "flow")) {
    seconds += volume->packets * volume->under_way / 2 * SECONDS_PER_FLOW_PAIR;
  } else if (network_needs_platform(network)) {
    const double chunks = g_str_equal(network, "packet")
                              ? packets
                              : fmin(packets, volume->packets * (double) settings->link_max_chunks);
    seconds += fmax(chunks, volume->packets) * typical_hops(run) * SECONDS_PER_HOP;
  }
  return run->workload.compute != 0 ? 2 * seconds : seconds;
}

static char *
format_duration(double seconds)
{
  if (seconds < 90)
    return g_strdup("a minute or less");
  if (seconds < 1.5 * SECONDS_PER_HOUR)
    return g_strdup_printf("about %.0f minutes", seconds / 60);
  if (seconds < 72 * SECONDS_PER_HOUR)
    return g_strdup_printf("about %.0f hours", seconds / SECONDS_PER_HOUR);
  return g_strdup_printf("about %.0f days", seconds / (24 * SECONDS_PER_HOUR));
}

/* Counting a collective's messages takes time too, so most are cleared by a generous bound. */
static gboolean
may_be_long(const Run *run)
{
  const double ranks = run->ranks;
  const double messages = 3 * ranks * (ranks + (double) run->workload.bytes / 1024 + 64);
  const Volume most = {.packets = messages,
                       .bytes = 16 * ranks * ranks * (double) run->workload.bytes,
                       .under_way = ranks * ranks};
  return seconds_under(run->network, run, &most) >= SECONDS_PER_HOUR;
}

char *
duration_warning(const Sweep *sweep, const Run *run)
{
  const RunOutline outline = {.workload = &run->workload,
                              .settings = &run->setup->settings,
                              .algorithms = run->algorithm != NULL ? &run->algorithm->choice : NULL,
                              .ranks = run->ranks};

  if (sweep->scenario->kind == SCENARIO_COLLECTIVE && !may_be_long(run))
    return NULL;
  const Volume volume = scenario_volume(sweep->scenario, &outline);
  if (seconds_under(run->network, run, &volume) < SECONDS_PER_HOUR)
    return NULL;

  g_autofree char *own = format_duration(seconds_under(run->network, run, &volume));
  if (!network_needs_platform(run->network))
    return g_strdup_printf("a run on %d ranks will take %s to simulate, and no model is cheaper; "
                           "take fewer ranks or fewer messages",
                           run->ranks, own);
  const char *cheaper = g_str_equal(run->network, "fifo") ? "loggops" : "fifo";
  g_autofree char *other = format_duration(seconds_under(cheaper, run, &volume));
  return g_strdup_printf("a run on %d ranks will take %s to simulate under --network %s; "
                         "--network %s would take %s",
                         run->ranks, own, run->network, cheaper, other);
}
