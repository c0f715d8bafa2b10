/* --timeline, and the critical path of --explain. */
#include "sim/base/error.h"
#include "sim/study/exploration/guided_run.h"
#include "sim/study/input/scenario_lookup.h"
#include "sim/study/input/value_list.h"
#include "sim/study/observers/explain_path.h"
#include "sim/study/sweep/parameters.h"
#include "sim/study/sweep/run_files.h"
#include "sim/trace/otf2/archive.h"
#include "sim/trace/profile/profiler.h"
#include "sim/trace/recorder.h"
#include "tools/plot/timeline/timeline.h"

/* ---- The options ---- */

static void
selection_clear(Selection *selection)
{
  g_clear_pointer(&selection->ranks, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, selection_clear)

static gboolean
read_time(const char *option, const char *text, Time *time, GError **error)
{
  if (text == NULL || units_parse_time(text, time, error))
    return TRUE;
  g_prefix_error(error, "%s: ", option);
  return FALSE;
}

static gboolean
read_selection(const Options *options, Selection *selection, GError **error)
{
  *selection = (Selection){.to = TIME_LIMIT};
  if (options->timeline_ranks != NULL) {
    selection->ranks = list_of_integers(options->timeline_ranks, 0, RANKS_LIMIT - 1, error);
    if (selection->ranks == NULL) {
      g_prefix_error(error, "--timeline-ranks: ");
      return FALSE;
    }
  }
  return read_time("--timeline-from", options->timeline_from, &selection->from, error) &&
         read_time("--timeline-to", options->timeline_to, &selection->to, error) &&
         (selection->from < selection->to ||
          error_input(error, "--timeline-to must be later than --timeline-from"));
}

/* In a sweep over ranks, a smaller run shows those of the chosen ranks that it has. */
static gboolean
check_ranks(const Sweep *sweep, const GArray *chosen, GError **error)
{
  int lowest = G_MAXINT, highest = 0, fewest = G_MAXINT, most = 0;

  for (guint i = 0; i < chosen->len; i++) {
    lowest = MIN(lowest, (int) g_array_index(chosen, gint64, i));
    highest = MAX(highest, (int) g_array_index(chosen, gint64, i));
  }
  for (guint i = 0; i < sweep->runs->len; i++) {
    fewest = MIN(fewest, sweep_run(sweep, i)->ranks);
    most = MAX(most, sweep_run(sweep, i)->ranks);
  }
  if (highest < most && lowest < fewest)
    return TRUE;
  return error_input(error, "--timeline-ranks: a run of %d ranks has no rank %d",
                     highest >= most ? most : fewest, highest >= most ? highest : lowest);
}

static gboolean
check_file(const Sweep *sweep, const char *pattern, GError **error)
{
  if (!timeline_check_name(pattern, error) || !sweep_check_run_files(sweep, pattern, error))
    return FALSE;
  if (timeline_kind(pattern) != TIMELINE_ARCHIVE)
    return TRUE;
  if (sweep->scenario->kind == SCENARIO_GOAL)
    return error_input(
        error, "an OTF2 archive holds MPI calls, and a GOAL file makes none; try .html or .json");
  for (guint i = sweep->shard; i < sweep->runs->len; i += sweep->shards) {
    g_autofree char *path = run_file_name(sweep, sweep_run(sweep, i), pattern);
    if (!otf2_check_path(path, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
prepare(const Sweep *sweep, GError **error)
{
  const Options *options = sweep->options;
  g_auto(Selection) selection = {0};

  if (options->timelines == NULL)
    return (options->timeline_ranks == NULL && options->timeline_from == NULL &&
            options->timeline_to == NULL) ||
           error_input(error, "--timeline-ranks, -from and -to choose a part of a timeline: give "
                              "--timeline FILE too");
  for (char **path = options->timelines; *path != NULL; path++)
    if (!check_file(sweep, *path, error))
      return FALSE;
  return read_selection(options, &selection, error) &&
         (selection.ranks == NULL || check_ranks(sweep, selection.ranks, error));
}

/* ---- A run ---- */

typedef struct {
  Selection selection;
  Recorder *shown; /* of the overlap run if --compute is given, else of the run that `time` is of */
  Recorder *pure;  /* of that run, if --explain needs it beside the other */
  Profiler *profiler; /* of a program, for a page */
  CallLogger *logger; /* for an archive */
} Tracing;

static gboolean
asks_for(const Options *options, TimelineKind kind)
{
  for (char **path = options->timelines; path != NULL && *path != NULL; path++)
    if (timeline_kind(*path) == kind)
      return TRUE;
  return FALSE;
}

static gpointer
attach(const RunContext *context)
{
  const Options *options = context->sweep->options;
  const MachineConfig *machine = job_config(context->job);
  RecorderConfig config = {.ranks = machine->ranks,
                           .thread_wakeup = machine->settings->thread_wakeup,
                           .finds_path = options->explain || asks_for(options, TIMELINE_PAGE) ||
                                         asks_for(options, TIMELINE_EXPORT)};

  if (options->timelines == NULL && !options->explain)
    return NULL;

  Tracing *tracing = g_new0(Tracing, 1);
  if (options->explain && options->compute != NULL)
    tracing->pure = recorder_new(machine->events, &config);
  if (options->timelines != NULL && read_selection(options, &tracing->selection, NULL))
    config.selection = &tracing->selection;
  config.overlap_run = options->compute != NULL;
  tracing->shown = recorder_new(machine->events, &config);
  if (asks_for(options, TIMELINE_PAGE) && context->sweep->scenario->kind == SCENARIO_PROGRAM)
    tracing->profiler = profiler_new(machine->events, machine->ranks);
  if (asks_for(options, TIMELINE_ARCHIVE))
    tracing->logger =
        call_logger_new(machine->events, &(LoggerConfig){machine->ranks, config.overlap_run,
                                                         context->sweep->scenario->axes & AXIS_ROOT
                                                             ? context->run->workload.root
                                                             : RECORD_NO_PEER});
  return tracing;
}

static void
explain(const Tracing *tracing, const RunContext *context)
{
  g_autoptr(CriticalPath) path =
      recorder_critical_path(tracing->pure != NULL ? tracing->pure : tracing->shown);

  if (path != NULL)
    explain_set_path_field(context, path);
  explain_path(context, "Critical path", path);
  if (recorder_holds_overlap_run(tracing->shown)) {
    g_autoptr(CriticalPath) overlapped = recorder_critical_path(tracing->shown);
    explain_path(context, "Critical path of the overlap run", overlapped);
  }
  explain_links(context);
}

/* A program goes by its file's name, without the folder. */
static char *
without_folder(const RunContext *context, const char *text)
{
  const char *scenario = context->sweep->scenario->name, *slash = strrchr(scenario, '/');
  GString *shorter = g_string_new(text);

  if (slash != NULL)
    g_string_replace(shorter, scenario, slash + 1, 0);
  return g_string_free(shorter, FALSE);
}

static const char *
title_of(Trace *trace, const Tracing *tracing, const RunContext *context)
{
  const gboolean is_auto = !scenario_is_builtin(context->sweep->scenario) &&
                           context->run->algorithm != NULL &&
                           g_str_equal(context->run->algorithm->label, "auto");
  const guint idle =
      (trace->has_windows ? 0 : 1U << PARAMETER_RMA) | (is_auto ? 1U << PARAMETER_ALGORITHM : 0);
  g_autofree char *run = run_title(context->sweep, context->run, idle);
  g_autofree char *title = without_folder(context, run);

  return trace_text(trace, "%s%s", title,
                    recorder_holds_overlap_run(tracing->shown) ? " (overlap run)" : "");
}

static void
add_profile(Trace *trace, const Profile *profile)
{
  g_autoptr(GPtrArray) sites = profile_sites(profile);
  g_autoptr(GHashTable) culprits = profile_culprits(profile);

  for (guint i = 0; i < sites->len; i++) {
    const CallSite *site = sites->pdata[i];
    const Culprit *culprit = g_hash_table_lookup(culprits, site);
    const SiteTotals totals = {
        site->call,
        site->line != NULL ? trace_text(trace, "%s:%d", site->line->file, site->line->line) : NULL,
        site->totals.calls,
        site->totals.time,
        totals_wait(&site->totals),
        culprit != NULL ? culprit->rank : NO_PEER};
    g_array_append_val(trace->sites, totals);
  }
}

static void
add_seats(Trace *trace, const RunContext *context)
{
  const Layout *layout = machine_endpoint(job_machine(context->job), 0)->layout;

  for (guint i = 0; job_config(context->job)->platform != NULL && i < trace->lanes->len; i++) {
    Lane *lane = &g_array_index(trace->lanes, Lane, i);
    const int host = layout->host_of_rank[lane->rank];
    lane->seat = layout->nic_of_rank != NULL && layout->nics_per_host > 1
                     ? trace_text(trace, "host %d, NIC %d", host,
                                  layout->nic_of_rank[lane->rank] % layout->nics_per_host)
                     : trace_text(trace, "host %d", host);
  }
}

/* Misuse has its findings. Any other failure of one rank gets a mark like theirs. */
static Trace *
take_trace(const Tracing *tracing, const RunContext *context)
{
  const GError *failure = context->failure;
  g_autofree char *reason = failure != NULL ? without_folder(context, failure->message) : NULL;
  const gboolean has_culprit =
      failure != NULL && failure->code != ERROR_MISUSE && job_culprit(context->job) >= 0;

  if (has_culprit)
    recorder_blame(tracing->shown, job_culprit(context->job), reason);

  Trace *trace = recorder_take_trace(tracing->shown);
  trace->title = title_of(trace, tracing, context);
  add_seats(trace, context);
  guided_run_mark_choices(trace);
  if (tracing->profiler != NULL)
    add_profile(trace, profiler_stop(tracing->profiler, trace->duration));
  if (failure != NULL && !has_culprit)
    g_ptr_array_add(trace->notes, (gpointer) trace_text(trace, "The run failed: %s.", reason));
  return trace;
}

static gboolean
write_timelines(const Tracing *tracing, const RunContext *context, GError **error)
{
  const Options *options = context->sweep->options;
  g_autoptr(Trace) trace = take_trace(tracing, context);
  const CallLog *log =
      tracing->logger != NULL
          ? call_logger_stop(tracing->logger, machine_now(job_machine(context->job)))
          : NULL;

  for (char **pattern = options->timelines; *pattern != NULL; pattern++) {
    g_autofree char *path = run_file_name(context->sweep, context->run, *pattern);
    if (timeline_kind(path) == TIMELINE_ARCHIVE
            ? !otf2_write(log, &tracing->selection, job_config(context->job)->host_of_rank, path,
                          error)
            : !timeline_write(trace, path, options->explain, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
finish(gpointer state, const RunContext *context, GError **error)
{
  const Tracing *tracing = state;
  const Options *options = context->sweep->options;

  if (tracing == NULL)
    return TRUE;

  const Time end = machine_now(job_machine(context->job));
  recorder_stop(tracing->shown, end, context->failure != NULL);
  if (tracing->pure != NULL)
    recorder_stop(tracing->pure, end, context->failure != NULL);
  if (options->explain && json_object_has_member(context->fields, "time"))
    explain(tracing, context);
  return options->timelines == NULL || write_timelines(tracing, context, error);
}

static void
release(gpointer state)
{
  Tracing *tracing = state;

  recorder_free(tracing->shown);
  g_clear_pointer(&tracing->pure, recorder_free);
  g_clear_pointer(&tracing->profiler, profiler_free);
  g_clear_pointer(&tracing->logger, call_logger_free);
  selection_clear(&tracing->selection);
  g_free(tracing);
}

const RunObserver trace_observer = {
    .prepare = prepare, .attach = attach, .finish = finish, .release = release};
