#include "sim/platform/flows.h"

#include "sim/base/error.h"
#include "sim/platform/handover.h"
#include "sim/platform/loaded.h"
#include "sim/platform/simgrid.h"
#include "sim/platform/size_limits.h"

typedef struct {
  void (*done)(gpointer data, Time when);
  gpointer data;
} Flow;

/* A host for each NIC, and bare links. SimGrid numbers them in the order of their names. It is told
 * a route when that is first used. */
static char *
write_graph(const Platform *platform, int nics)
{
  GString *xml = g_string_new("<?xml version='1.0'?>\n"
                              "<!DOCTYPE platform SYSTEM 'https://simgrid.org/simgrid.dtd'>\n"
                              "<platform version='4.1'><zone id='graph' routing='None'>\n");

  for (int nic = 0; nic < nics; nic++)
    g_string_append_printf(xml, "<host id='%d' speed='1Gf'/>\n", nic);
  for (guint32 link = 0; link < platform->links.count; link++) {
    char rate[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_dtostr(rate, sizeof rate, link_table_get(&platform->links, link)->bandwidth);
    g_string_append_printf(xml, "<link id='%08u' bandwidth='%sBps' latency='0ns'/>\n", link, rate);
  }
  return g_string_free(g_string_append(xml, "</zone></platform>\n"), FALSE);
}

static gboolean
hand_over_graph(const Platform *platform, GError **error)
{
  const int nics = platform->layout.hosts * platform->nics_per_host;

  if (nics > PLATFORM_HOST_LIMIT || platform->graph->cables > PLATFORM_LINK_LIMIT)
    return error_input(error,
                       "%s is too large for --network flow, whose limits are %d NICs and %d links; "
                       "use fifo",
                       platform->source.name, PLATFORM_HOST_LIMIT, PLATFORM_LINK_LIMIT);
  g_autofree char *xml = write_graph(platform, nics);
  g_autofree char *complaint = handover_xml(xml);
  if (complaint != NULL)
    return error_input(error, "SimGrid cannot load %s: %s", platform->source.name, complaint);
  for (int nic = 0; nic < nics; nic++) {
    char name[16];
    g_snprintf(name, sizeof name, "%d", nic);
    simgrid_number_host(name);
  }
  return TRUE;
}

gboolean
flows_prepare(Platform *platform, GError **error)
{
  if (platform->flows.ended != NULL)
    return TRUE;
  if (platform->has_simgrid_links && platform->splits_ties &&
      platform->source.description->has_torus)
    return error_input(error, "on a file, --network flow takes SimGrid's own routes, so it needs "
                              "link.ties=upwards");
  if (!platform->has_simgrid_links && !hand_over_graph(platform, error))
    return FALSE;
  platform->flows.ended = g_ptr_array_new();
  return TRUE;
}

void
flows_start(Platform *platform, int source, int target, guint64 bytes,
            void (*done)(gpointer data, Time when), gpointer data)
{
  FlowClock *clock = &platform->flows;
  Flow *flow = g_new(Flow, 1);

  *flow = (Flow){done, data};
  if (clock->under_way++ == 0)
    clock->origin = (FlowOrigin){clock->now, simgrid_clock()};
  if (platform->has_simgrid_links) {
    source /= platform->nics_per_host;
    target /= platform->nics_per_host;
  } else {
    const Route route = platform_route(platform, source, target);
    simgrid_add_route(source, target, route.links, route.length);
  }
  simgrid_start_flow(source, target, bytes, flow);
}

void
flows_advance(Platform *platform, Time limit)
{
  FlowClock *clock = &platform->flows;
  if (limit <= clock->now)
    return;
  if (clock->under_way == 0) {
    clock->now = limit;
    return;
  }

  const FlowOrigin origin = clock->origin;
  const double goal =
      limit == G_MAXINT64 ? -1 : origin.seconds + time_to_seconds(limit - origin.time);
  while (clock->ended->len == 0 && (goal < 0 || simgrid_clock() < goal))
    simgrid_step(goal, clock->ended);

  const Time reached = origin.time + time_from_seconds(simgrid_clock() - origin.seconds);
  clock->now = clock->ended->len == 0 ? limit : CLAMP(reached, clock->now, limit);
  clock->under_way -= clock->ended->len;
  for (guint i = 0; i < clock->ended->len; i++) {
    g_autofree Flow *flow = clock->ended->pdata[i];
    flow->done(flow->data, clock->now);
  }
  g_ptr_array_set_size(clock->ended, 0);
}
