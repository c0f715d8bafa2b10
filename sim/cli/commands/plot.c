/* `simulate plot`, and --plot. */
#include "sim/base/error.h"
#include "sim/cli/command_line.h"
#include "sim/cli/commands/commands.h"
#include "sim/study/results/results.h"
#include "tools/plot/study/metrics.h"
#include "tools/plot/study/study.h"

static gboolean
draw(JsonObject *results, const char *metric, const char *baseline, const char *path,
     GError **error)
{
  g_autoptr(Chart) chart = study_chart(results_runs(results), metric, baseline, error);
  return chart != NULL && chart_write(chart, path, error);
}

static gboolean
has_overlap_run(const Sweep *sweep)
{
  for (guint i = 0; i < sweep->runs->len; i++)
    if (sweep_run(sweep, i)->workload.compute != 0)
      return TRUE;
  return FALSE;
}

static gboolean
check_metric(const Sweep *sweep, GError **error)
{
  const ChartMetric *metric = chart_metric_find(sweep->options->metric, error);

  if (metric == NULL)
    return FALSE;
  if (g_regex_match_simple("^(critical_path|lower_bound|schedule)\\.", metric->name, 0, 0) &&
      !sweep->options->explain)
    return error_input(error, "--metric %s needs --explain", metric->name);
  if ((g_str_has_prefix(metric->name, "overlap.") && !(sweep->scenario->axes & AXIS_OVERLAP)) ||
      (g_str_equal(metric->name, "goodput") && !(sweep->scenario->axes & AXIS_SIZE)))
    return error_input(error, "%s has no %s to chart", sweep->scenario->name, metric->name);
  if (g_str_has_prefix(metric->name, "overlap.") && !has_overlap_run(sweep))
    return error_input(error, "--metric %s needs the overlap run, which --compute 0 skips",
                       metric->name);
  return TRUE;
}

/* Where algorithms are not what is compared, the baseline is known only from the results. */
static gboolean
check_baseline(const Sweep *sweep, GError **error)
{
  const GPtrArray *algorithms = sweep->axes.algorithms;
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);

  if (sweep->scenario->kind != SCENARIO_COLLECTIVE || algorithms->len < 2)
    return TRUE;
  for (guint i = 0; i < algorithms->len; i++) {
    const AlgorithmVariant *variant = algorithms->pdata[i];
    if (g_ascii_strcasecmp(variant->label, sweep->options->baseline) == 0)
      return TRUE;
    g_ptr_array_add(names, variant->label);
  }
  return error_unknown_name(error, "baseline", sweep->options->baseline,
                            (const char *const *) names->pdata);
}

gboolean
plot_option_prepare(const Sweep *sweep, GError **error)
{
  const Options *options = sweep->options;

  if (options->plot == NULL)
    return (options->metric == NULL && options->baseline == NULL) ||
           error_input(error, "--metric and --baseline are for a chart; add --plot FILE");
  return chart_check_path(options->plot, error) &&
         (options->metric == NULL || check_metric(sweep, error)) &&
         (options->baseline == NULL || check_baseline(sweep, error));
}

gboolean
plot_option_draw(const Sweep *sweep, JsonObject *results, GError **error)
{
  const Options *options = sweep->options;
  return options->plot == NULL ||
         draw(results, options->metric, options->baseline, options->plot, error);
}

int
command_plot(char *const *arguments, GError **error)
{
  g_autofree char *output = NULL;
  g_autofree char *metric = NULL;
  g_autofree char *baseline = NULL;
  const GOptionEntry entries[] = {
      OPTION_VALUE("output", 0, &output, "FILE", ".svg, .png or .pdf; .gp for the script and data"),
      OPTION_VALUE("metric", 0, &metric, "NAME", "goodput or a result field [time]"),
      OPTION_VALUE("baseline", 0, &baseline, "ALGORITHM", "chart the ratio to this one"),
      G_OPTION_ENTRY_NULL};
  const CommandSyntax syntax = {.usage = "plot RESULTS.json... --output FILE",
                                .summary = "Draws the chart that suits what the runs varied.",
                                .entries = entries,
                                .max_operands = G_MAXUINT};
  g_auto(GStrv) paths = command_line_parse(&syntax, arguments, error);

  if (paths != NULL && (paths[0] == NULL || output == NULL))
    error_input(error, "usage: simulate %s", syntax.usage);
  else if (paths != NULL && chart_check_path(output, error)) {
    g_autoptr(JsonObject) results = results_merge(paths, error);
    if (results != NULL && draw(results, metric, baseline, output, error))
      return 0;
  }
  return ERROR_INPUT;
}
