/* The collective's part of --explain: what its schedules amount to, and the lower bound. */
#include <math.h>

#include "sim/cli/run/measured_call.h"
#include "sim/nbc_schedules/analysis/profile.h"

/* ---- The network at its best ---- */

static int
host_of(const MachineConfig *config, int rank)
{
  return config->host_of_rank != NULL ? config->host_of_rank[rank] : rank;
}

static Time
route_latency(gpointer data, int from, int to)
{
  const MachineConfig *config = data;
  int count = 0;

  if (host_of(config, from) == host_of(config, to))
    return from == to ? 0 : config->settings->node_latency;
  if (!network_needs_platform(config->network))
    return config->settings->loggops_L;

  const Link *links = platform_links(config->platform, &count);
  const Route route = platform_route(config->platform, host_of(config, from), host_of(config, to));
  Time latency = route.extra_latency;
  for (int i = 0; i < route.length; i++)
    latency = MIN(latency + links[route.links[i]].latency, TIME_LIMIT);
  return latency;
}

/* Over the links by which the routes from one rank's host to the others leave it. */
static double
injection_bandwidth(const MachineConfig *config, int rank, const Link *links)
{
  g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
  double bandwidth = 0;

  for (int peer = 0; peer < config->ranks; peer++) {
    if (host_of(config, peer) == host_of(config, rank))
      continue;
    const Route route =
        platform_route(config->platform, host_of(config, rank), host_of(config, peer));
    if (route.is_missing)
      continue;
    if (route.length == 0 || links[route.links[0]].is_fatpipe)
      return INFINITY;
    if (g_hash_table_add(used, GUINT_TO_POINTER(route.links[0])))
      bandwidth += links[route.links[0]].bandwidth;
  }
  return bandwidth > 0 ? bandwidth : INFINITY;
}

/* That of the best connected host. Of a large machine, evenly spaced ranks stand for all. */
static double
host_bandwidth(const MachineConfig *config)
{
  const gint64 route_budget = 1 << 18;
  const Settings *settings = config->settings;
  int count = 0;
  double best = 0;

  if (!network_needs_platform(config->network))
    return settings->loggops_G > 0 ? (double) TIME_S / settings->loggops_G : INFINITY;

  const Link *links = platform_links(config->platform, &count);
  const gint64 stride = 1 + (gint64) config->ranks * config->ranks / route_budget;
  for (gint64 rank = 0; rank < config->ranks; rank += stride)
    best = fmax(best, injection_bandwidth(config, (int) rank, links));
  return fmin(best, settings->nic_bandwidth);
}

/* ---- Reporting ---- */

static void
set_tally(JsonObject *object, const char *name, RankTally tally, int ranks)
{
  JsonObject *per_rank = json_object_new();

  json_object_set_double_member(per_rank, "mean", (double) tally.total / ranks);
  json_object_set_int_member(per_rank, "max", (gint64) tally.most);
  json_object_set_object_member(object, name, per_rank);
}

static void
add_fields(const RunContext *context, const CollectiveProfile *profile, LowerBound bound)
{
  JsonObject *schedule = json_object_new();
  JsonObject *lower_bound = json_object_new();
  const int ranks = context->run->ranks;

  json_object_set_int_member(schedule, "rounds", profile->rounds);
  set_tally(schedule, "messages", profile->messages, ranks);
  set_tally(schedule, "bytes_sent", profile->bytes_sent, ranks);
  set_tally(schedule, "bytes_copied", profile->bytes_copied, ranks);
  set_tally(schedule, "bytes_reduced", profile->bytes_reduced, ranks);
  set_tally(schedule, "scratch", profile->scratch, ranks);
  json_object_set_object_member(context->fields, "schedule", schedule);

  json_object_set_double_member(lower_bound, "time", time_to_seconds(bound.bound));
  json_object_set_double_member(lower_bound, "latency", time_to_seconds(bound.latency));
  json_object_set_double_member(lower_bound, "bandwidth", time_to_seconds(bound.bandwidth));
  json_object_set_object_member(context->fields, "lower_bound", lower_bound);
}

static void
append_bytes(GString *text, const char *what, RankTally tally, int ranks)
{
  g_autofree char *mean = units_format_bytes(tally.total / ranks);
  g_autofree char *most = units_format_bytes(tally.most);

  if (tally.most > 0)
    g_string_append_printf(text, "  %-18s %s per rank, at most %s\n", what, mean, most);
}

static void
add_text(const RunContext *context, const char *algorithm, const CollectiveProfile *profile,
         LowerBound bound)
{
  GString *text = context->explanation;
  const int ranks = context->run->ranks;
  g_autofree char *whole = units_format_time(bound.bound);
  g_autofree char *latency = units_format_time(bound.latency);
  g_autofree char *bandwidth = units_format_time(bound.bandwidth);

  g_string_append_printf(text, "Schedule of %s\n  %-18s %d\n", algorithm, "rounds",
                         profile->rounds);
  g_string_append_printf(text, "  %-18s %.6g per rank, at most %" G_GUINT64_FORMAT "\n", "messages",
                         (double) profile->messages.total / ranks, profile->messages.most);
  append_bytes(text, "bytes sent", profile->bytes_sent, ranks);
  append_bytes(text, "bytes copied", profile->bytes_copied, ranks);
  append_bytes(text, "bytes reduced", profile->bytes_reduced, ranks);
  append_bytes(text, "scratch memory", profile->scratch, ranks);
  g_string_append_printf(text, "  %-18s %s (latency %s, bandwidth %s)", "lower bound", whole,
                         latency, bandwidth);
  if (bound.bound > 0)
    g_string_append_printf(text, "; the run took %.3g times that",
                           (double) context->measurement->time / (double) bound.bound);
  g_string_append_c(text, '\n');
}

static gboolean
finish(G_GNUC_UNUSED gpointer state, const RunContext *context, GError **error)
{
  const MachineConfig *config = job_config(context->job);
  CollectiveProfile profile;

  if (!context->sweep->options->explain || context->sweep->scenario->kind != SCENARIO_COLLECTIVE ||
      context->failure != NULL)
    return TRUE;

  g_auto(MeasuredCall) call = measured_call_of(context);
  if (!collective_profile(call.algorithm, &call.source, &profile, error))
    return FALSE;
  const NetworkLimits network = {route_latency, (gpointer) config, host_bandwidth(config)};
  const LowerBound bound = collective_lower_bound(&call.source, &network);
  add_fields(context, &profile, bound);
  add_text(context, call.algorithm->name, &profile, bound);
  return TRUE;
}

const RunObserver collective_explainer = {.finish = finish};
