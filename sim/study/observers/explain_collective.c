/* The collective's part of --explain: what its schedules amount to, and the lower bound. */
#include "sim/nbc_schedules/analysis/profile.h"
#include "sim/study/observers/measured_call.h"
#include "sim/study/run/network_limits.h"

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
  const LowerBound bound =
      machine_lower_bound(config, &call.source, (call.algorithm->needs & NEEDS_SWITCHES) != 0);
  add_fields(context, &profile, bound);
  add_text(context, call.algorithm->name, &profile, bound);
  return TRUE;
}

const RunObserver collective_explainer = {.finish = finish};
