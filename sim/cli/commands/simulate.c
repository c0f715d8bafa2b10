/* `simulate --platform P --scenario S`: plan a sweep, run it, and report. */
#include "sim/base/error.h"
#include "sim/cli/commands/commands.h"
#include "sim/cli/simulate_options.h"
#include "sim/cli/summary/summary.h"
#include "sim/study/exploration/exploration.h"
#include "sim/study/messages.h"
#include "sim/study/results/json_text.h"
#include "sim/study/results/results.h"
#include "sim/study/run/execute.h"
#include "sim/study/run/provenance.h"
#include "sim/study/run/record.h"
#include "sim/study/run/saving.h"
#include "sim/study/sweep/plan.h"
#include "sim/study/workers/workers.h"

static const FinishedRun *
finished_run(const Campaign *campaign, guint index)
{
  return &g_array_index(campaign->finished, FinishedRun, index);
}

/* Bad input, or Ctrl-C before anything was done, must not replace the results of an earlier day.
 * A shard with no share of the runs still writes its file, for `merge` to find. */
static gboolean
has_results(const Campaign *campaign)
{
  for (guint i = 0; i < campaign->finished->len; i++)
    if (record_status(finished_run(campaign, i)->record) != ERROR_INPUT)
      return TRUE;
  return campaign->planned == 0;
}

static void
print_summary(const Campaign *campaign)
{
  const gboolean is_program = campaign->sweep->scenario->kind == SCENARIO_PROGRAM;
  const gboolean prints_json = g_strcmp0(campaign->sweep->options->output, "-") == 0;
  FILE *stream = is_program || prints_json ? stderr : stdout;

  fflush(stdout);
  if (is_program)
    fputc('\n', stream);
  if (is_program || !prints_json)
    summary_print_table(campaign, stream);
  summary_print_explanations(campaign, stream);
}

static void
print_exploration(const Campaign *campaign)
{
  const guint count = campaign->finished->len;

  if (campaign->status != 0) {
    const FinishedRun *failed = finished_run(campaign, count - 1);
    say_error("seed %u fails; to replay it:\n  %s", sweep_run(campaign->sweep, failed->index)->seed,
              member_string(failed->record, "command"));
  } else if (count == campaign->sweep->runs->len) {
    say_note("no failure with seeds 1 to %u", campaign->sweep->axes.seeds->len);
  }
}

static void
print_ending(const Campaign *campaign)
{
  guint failures = 0;

  for (guint i = 0; i < campaign->finished->len; i++)
    failures += record_status(finished_run(campaign, i)->record) != 0;
  if (campaign->sweep->options->explore != NULL && !exploration_is_asked(campaign->sweep->options))
    print_exploration(campaign);
  else if (failures > 0 && campaign->planned > 1)
    say_error("%u of %u runs failed", failures, campaign->finished->len);
}

static void
report(const Campaign *campaign, Journal *journal, JsonObject *results, GError **error)
{
  gboolean is_set_aside = FALSE;

  if (saving_write(campaign, journal, results, &is_set_aside, error) && !is_set_aside &&
      campaign->finished->len > 0)
    plot_option_draw(campaign->sweep, results, error);
  print_summary(campaign);
  print_ending(campaign);
}

static int
run_sweep(const Sweep *sweep, int jobs, const Exploration *exploration, GError **error)
{
  g_autoptr(JsonObject) results = provenance_begin(sweep, error);
  g_autoptr(Journal) journal = results != NULL ? journal_open(sweep, results, error) : NULL;
  g_autoptr(Campaign) campaign = journal != NULL ? campaign_run(sweep, jobs, journal, error) : NULL;
  const char *output = sweep->options->output;

  if (campaign == NULL)
    return ERROR_INPUT;
  if (exploration != NULL)
    exploration_add_to_results(exploration, results);
  if (has_results(campaign))
    report(campaign, journal, results, error);
  if (campaign->signal == 0)
    return campaign->status;
  say_error("interrupted, with %u of %u runs finished%s", campaign->finished->len,
            campaign->planned,
            output != NULL && !g_str_equal(output, "-") ? "; add --resume to go on" : "");
  return EXIT_STATUS_OF_SIGNAL(campaign->signal);
}

static int
explore(const Sweep *sweep, int jobs, GError **error)
{
  g_autoptr(Exploration) exploration = exploration_new(sweep, jobs, error);

  if (exploration == NULL)
    return ERROR_INPUT;
  const int status = exploration_has_run(exploration) ? run_sweep(sweep, 1, exploration, error) : 0;
  return *error != NULL ? status : exploration_conclude(exploration, status, error);
}

static int
simulate(const Options *options, GError **error)
{
  int jobs = 0;

  if (!workers_parse_jobs(options->jobs, &jobs, error) ||
      (options->output != NULL && !results_check_path(options->output, error)))
    return ERROR_INPUT;

  g_autoptr(Sweep) sweep = sweep_new(options, error);
  if (sweep == NULL || !execute_prepare(sweep, error) || !plot_option_prepare(sweep, error) ||
      !saving_check(sweep, error))
    return ERROR_INPUT;
  return exploration_is_asked(options) ? explore(sweep, jobs, error)
                                       : run_sweep(sweep, jobs, NULL, error);
}

int
command_simulate(char *const *arguments, const char *epilogue, GError **error)
{
  g_auto(Options) options = {0};

  if (!options_parse(&options, arguments, epilogue, error))
    return ERROR_INPUT;
  if (!options.version)
    return simulate(&options, error);
  puts("simulate (Fencepost) " FENCEPOST_VERSION);
  return 0;
}
