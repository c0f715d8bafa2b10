#include "tools/plot/study/metrics.h"

#include <math.h>

#include "sim/base/error.h"

#define COST(name, label, unit)                                                                    \
  {                                                                                                \
    name, label, unit, TRUE, FALSE                                                                 \
  }
#define PART(name, label, unit)                                                                    \
  {                                                                                                \
    name, label, unit, FALSE, FALSE                                                                \
  }
#define GAIN(name, label, unit)                                                                    \
  {                                                                                                \
    name, label, unit, FALSE, TRUE                                                                 \
  }
#define PER_RANK(name, label, unit)                                                                \
  COST(name ".mean", label " per rank, mean", unit),                                               \
      COST(name ".max", label " per rank, most", unit)

static const ChartMetric metrics[] = {
    COST("time", "time", UNIT_SECONDS),
    {"goodput", "goodput (size over time)", UNIT_RATE, TRUE, TRUE},
    COST("messages", "messages", UNIT_COUNT),
    COST("wire_bytes", "bytes on the wire", UNIT_BYTES),
    COST("link_bytes.host", "bytes on host links", UNIT_BYTES),
    COST("link_bytes.local", "bytes on local links", UNIT_BYTES),
    COST("link_bytes.global", "bytes on global links", UNIT_BYTES),
    GAIN("overlap.osu", "overlap (OSU)", UNIT_PERCENT),
    GAIN("overlap.imb", "overlap (IMB)", UNIT_PERCENT),
    COST("overlap.pure", "mean time with no computation", UNIT_SECONDS),
    COST("overlap.compute", "computation", UNIT_SECONDS),
    COST("overlap.overall", "mean time with computation", UNIT_SECONDS),
    PART("critical_path.latency", "latency on the critical path", UNIT_SECONDS),
    PART("critical_path.transfer", "transfer on the critical path", UNIT_SECONDS),
    PART("critical_path.queueing", "queueing on the critical path", UNIT_SECONDS),
    PART("critical_path.overhead", "overhead on the critical path", UNIT_SECONDS),
    PART("critical_path.progress", "waiting for progress on the critical path", UNIT_SECONDS),
    PART("critical_path.compute", "computation on the critical path", UNIT_SECONDS),
    COST("lower_bound.time", "lower bound on the time", UNIT_SECONDS),
    COST("lower_bound.latency", "lower bound from latency", UNIT_SECONDS),
    COST("lower_bound.bandwidth", "lower bound from bandwidth", UNIT_SECONDS),
    PART("schedule.rounds", "rounds", UNIT_COUNT),
    PER_RANK("schedule.messages", "messages", UNIT_NUMBER),
    PER_RANK("schedule.bytes_sent", "bytes sent", UNIT_BYTES),
    PER_RANK("schedule.bytes_copied", "bytes copied", UNIT_BYTES),
    PER_RANK("schedule.bytes_reduced", "bytes reduced", UNIT_BYTES),
    PER_RANK("schedule.scratch", "scratch memory", UNIT_BYTES),
    GAIN("throughput", "operations per second", UNIT_NUMBER),
    COST("latency", "time per operation", UNIT_SECONDS),
    COST("time_unordered", "time with no accumulate ordering", UNIT_SECONDS),
    COST("wait_median", "median wait", UNIT_SECONDS),
    COST("wait_p99", "99th percentile of the wait", UNIT_SECONDS),
    GAIN("fairness", "fairness", UNIT_NUMBER),
};

/* A member's name alone will do, and so will its column's in a CSV file. */
static gboolean
is_called(const ChartMetric *metric, const char *name)
{
  const char *dot = strchr(metric->name, '.');
  g_autofree char *flat = g_strdelimit(g_strdup(metric->name), ".", '_');

  return g_ascii_strcasecmp(name, metric->name) == 0 || g_ascii_strcasecmp(name, flat) == 0 ||
         (g_str_has_prefix(metric->name, "overlap.") && g_ascii_strcasecmp(name, dot + 1) == 0);
}

const ChartMetric *
chart_metric_find(const char *name, GError **error)
{
  const char *names[G_N_ELEMENTS(metrics) + 1] = {NULL};

  for (gsize i = 0; i < G_N_ELEMENTS(metrics); i++) {
    names[i] = metrics[i].name;
    if (is_called(&metrics[i], g_str_equal(name, "overlap") ? "overlap.osu" : name))
      return &metrics[i];
  }
  error_unknown_name(error, "metric", name, names);
  return NULL;
}

double
number_in(JsonNode *node)
{
  const GType type = node != NULL ? json_node_get_value_type(node) : G_TYPE_INVALID;

  if (type != G_TYPE_INT64 && type != G_TYPE_DOUBLE)
    return NAN;
  return isfinite(json_node_get_double(node)) ? json_node_get_double(node) : NAN;
}

/* `name` is a path of members, with dots between them. */
static double
field_value(JsonObject *object, const char *name)
{
  g_auto(GStrv) path = g_strsplit(name, ".", 2);
  JsonNode *node = json_object_get_member(object, name);

  if (node != NULL || path[1] == NULL)
    return number_in(node);
  node = json_object_get_member(object, path[0]);
  return node != NULL && JSON_NODE_HOLDS_OBJECT(node)
             ? field_value(json_node_get_object(node), path[1])
             : NAN;
}

/* `time` is that of one collective, but of all the operations or exchanges of an RMA scenario. */
static double
operations_per_second(JsonObject *run)
{
  JsonNode *rma = json_object_get_member(run, "rma");

  if (!isnan(field_value(run, "throughput")))
    return field_value(run, "throughput");
  if (!isnan(field_value(run, "latency")))
    return 1 / field_value(run, "latency");
  const gboolean is_halo = rma != NULL && !JSON_NODE_HOLDS_NULL(rma);
  return (is_halo ? field_value(run, "settings.workload.exchanges") : 1) / field_value(run, "time");
}

double
chart_metric_value(const ChartMetric *metric, JsonObject *run)
{
  if (!g_str_equal(metric->name, "goodput"))
    return field_value(run, metric->name);

  const double goodput = field_value(run, "bytes") * operations_per_second(run);
  return isfinite(goodput) ? goodput : NAN;
}
