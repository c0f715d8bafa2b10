#include "sim/study/run/record.h"

#include <math.h>

#include "scenarios/user_program.h"
#include "sim/nbc_schedules/selection/select.h"
#include "sim/study/messages.h"
#include "sim/study/results/json_text.h"
#include "sim/study/sweep/run_command.h"
#include "sim/study/sweep/setup.h"

const char *const link_class_names[LINK_CLASS_COUNT] = {"host", "local", "global"};

/* A NULL string and a number that does not apply become null. */
static void
set_string(JsonObject *object, const char *name, const char *value)
{
  if (value != NULL)
    json_object_set_string_member(object, name, value);
  else
    json_object_set_null_member(object, name);
}

static void
set_integer(JsonObject *object, const char *name, gboolean applies, gint64 value)
{
  if (applies)
    json_object_set_int_member(object, name, value);
  else
    json_object_set_null_member(object, name);
}

/* ---- What happened ---- */

static JsonObject *
overlap_new(const Overlap *overlap)
{
  JsonObject *object = json_object_new();

  json_object_set_double_member(object, "pure", overlap->pure);
  json_object_set_double_member(object, "compute", overlap->compute);
  json_object_set_double_member(object, "overall", overlap->overall);
  json_object_set_int_member(object, "polls", overlap->polls);
  json_object_set_double_member(object, "osu", overlap->osu);
  json_object_set_double_member(object, "imb", overlap->imb);
  return object;
}

void
record_set_measurement(JsonObject *fields, const Measurement *measurement)
{
  const Traffic *traffic = &measurement->traffic;
  JsonObject *link_bytes = json_object_new();

  if (measurement->algorithm != NULL)
    json_object_set_string_member(fields, "algorithm", measurement->algorithm);
  json_object_set_double_member(fields, "time", time_to_seconds(measurement->time));
  json_object_set_int_member(fields, "messages", (gint64) traffic->messages);
  json_object_set_int_member(fields, "wire_bytes", (gint64) traffic->wire_bytes);
  if (measurement->verified != VERIFIED_NOTHING)
    json_object_set_boolean_member(fields, "verified", measurement->verified == VERIFIED_RIGHT);
  for (int i = 0; i < LINK_CLASS_COUNT; i++)
    json_object_set_int_member(link_bytes, link_class_names[i], (gint64) traffic->link_bytes[i]);
  json_object_set_object_member(fields, "link_bytes", link_bytes);
  if (measurement->overlap.measured)
    json_object_set_object_member(fields, "overlap", overlap_new(&measurement->overlap));
  for (int i = 0; i < measurement->metric_count; i++)
    json_object_set_double_member(fields, measurement->metrics[i].name,
                                  measurement->metrics[i].value);
}

static JsonArray *
callers_new(const DiagnosticSite *site)
{
  JsonArray *callers = json_array_new();

  for (int i = 0; i < site->caller_count; i++) {
    JsonObject *caller = json_object_new();
    set_string(caller, "file", site->callers[i].line->file);
    json_object_set_int_member(caller, "line", site->callers[i].line->line);
    set_string(caller, "function", site->callers[i].function);
    json_array_add_object_element(callers, caller);
  }
  return callers;
}

static JsonObject *
diagnostic_new(const Diagnostic *diagnostic, const char *name_of_kind)
{
  JsonObject *object = json_object_new();
  JsonArray *sites = json_array_new();

  for (int i = 0; i < diagnostic->site_count; i++) {
    const DiagnosticSite *where = &diagnostic->sites[i];
    JsonObject *site = json_object_new();
    json_object_set_int_member(site, "rank", where->rank);
    set_string(site, "file", where->file);
    set_integer(site, "line", where->file != NULL, where->line);
    set_string(site, "text", where->text);
    json_object_set_array_member(site, "callers", callers_new(where));
    json_array_add_object_element(sites, site);
  }
  set_string(object, name_of_kind, diagnostic->kind);
  set_string(object, "message", diagnostic->message);
  json_object_set_array_member(object, "sites", sites);
  set_string(object, "remedy", diagnostic->remedy);
  json_object_set_double_member(object, "time", time_to_seconds(diagnostic->time));
  json_object_set_int_member(object, "count", (gint64) diagnostic->count);
  return object;
}

void
record_set_findings(JsonObject *fields, const Findings *findings)
{
  JsonArray *diagnostics = json_array_new();

  for (guint i = 0; i < findings_count(findings); i++)
    json_array_add_object_element(diagnostics, diagnostic_new(findings_get(findings, i), "rule"));
  json_object_set_array_member(fields, "diagnostics", diagnostics);
}

static void
add_warning(JsonArray *warnings, const char *kind, const char *message)
{
  const Diagnostic warning = {.kind = kind, .message = (char *) message, .count = 1};
  json_array_add_object_element(warnings, diagnostic_new(&warning, "kind"));
}

void
record_set_warnings(JsonObject *fields, const Sweep *sweep, const Run *run,
                    const Findings *findings)
{
  JsonArray *warnings = json_array_new();
  const char *caveat = selection_caveat(&run->setup->settings);

  for (guint i = 0; said_warning(i) != NULL; i++)
    add_warning(warnings, said_warning(i)->kind, said_warning(i)->message);
  if (caveat != NULL)
    add_warning(warnings, "tuning-file", caveat);
  for (guint i = 0; i < sweep->warnings->len; i++) {
    const SweepWarning *given = &g_array_index(sweep->warnings, SweepWarning, i);
    if (given->platform == NULL || given->platform == run->setup->platform)
      add_warning(warnings, given->kind, given->message);
  }
  for (guint i = 0; i < findings_warning_count(findings); i++)
    json_array_add_object_element(warnings, diagnostic_new(findings_warning(findings, i), "kind"));
  json_object_set_array_member(fields, "warnings", warnings);
}

void
record_set_status(JsonObject *fields, int status, const char *message)
{
  json_object_set_int_member(fields, "status", status);
  set_string(fields, "error", message);
}

int
record_status(JsonObject *record)
{
  return (int) json_object_get_int_member(record, "status");
}

/* ---- What was asked for ---- */

JsonObject *
record_settings_new(const Setup *setup)
{
  JsonObject *object = json_object_new();
  gsize count = 0;
  const Setting *table = settings_table(&count);

  for (const Setting *setting = table; setting < table + count; setting++) {
    const double number = setting_get_number(setting, &setup->settings);
    if (!setting_applies(setting, setup->platform)) {
      json_object_set_null_member(object, setting->name);
    } else if (setting->type == SETTING_CHOICE || !isfinite(number)) {
      g_autofree char *text = setting_get_text(setting, &setup->settings);
      json_object_set_string_member(object, setting->name, text);
    } else {
      json_object_set_double_member(object, setting->name, number);
    }
  }
  return object;
}

static void
set_identity(JsonObject *record, const Sweep *sweep, const Run *run)
{
  set_string(record, "scenario", sweep->scenario->name);
  set_string(record, "platform", run->setup->platform->name);
  json_object_set_int_member(record, "ranks", run->ranks);
  set_integer(record, "bytes", (sweep->scenario->axes & AXIS_SIZE) != 0,
              (gint64) run->workload.bytes);
  set_string(record, "algorithm", run->algorithm != NULL ? run->algorithm->label : NULL);
  set_string(record, "progress", progress_names[run->progress]);
  set_string(record, "rma", run->setup->rma);
  set_string(record, "network", run->network);
  set_integer(record, "seed", run->seeded, run->seed);
}

static void
set_other_options(JsonObject *record, const Sweep *sweep, const Run *run)
{
  const gboolean overlaps = (sweep->scenario->axes & AXIS_OVERLAP) != 0;
  const char *model =
      sweep->scenario->kind == SCENARIO_PROGRAM
          ? user_program_compute_model(sweep->scenario, &run->setup->settings, run->seeded)
          : NULL;
  JsonArray *arguments = json_array_new();

  set_string(record, "requested_algorithm", run->algorithm != NULL ? run->algorithm->label : NULL);
  json_object_set_int_member(record, "ranks_per_node", run->placement.ranks_per_node);
  set_string(record, "placement", run->placement.policy);
  set_integer(record, "root", (sweep->scenario->axes & AXIS_ROOT) != 0, run->workload.root);
  if (overlaps && run->workload.compute != COMPUTE_AS_PURE)
    json_object_set_double_member(record, "compute", time_to_seconds(run->workload.compute));
  else
    json_object_set_null_member(record, "compute");
  set_integer(record, "polls", overlaps, run->workload.polls);
  json_object_set_boolean_member(record, "no_data", run->workload.no_data);
  set_string(record, "check", check_names[sweep->check]);
  for (char **argument = sweep->options->program_arguments; *argument != NULL; argument++)
    json_array_add_string_element(arguments, *argument);
  json_object_set_array_member(record, "arguments", arguments);
  set_string(record, "compute_model", model);
  json_object_set_boolean_member(record, "deterministic", g_strcmp0(model, "measured") != 0);
}

/* These come last, and are never null. */
static const char *const lists[] = {"diagnostics", "warnings", NULL};

static void
copy_field(G_GNUC_UNUSED JsonObject *fields, const char *name, JsonNode *value, gpointer record)
{
  if (!g_strv_contains(lists, name))
    json_object_set_member(record, name, json_node_ref(value));
}

JsonObject *
record_new(const Sweep *sweep, const Run *run, JsonObject *settings, JsonObject *fields)
{
  static const char *const measured[] = {"time",       "messages", "wire_bytes",   "verified",
                                         "link_bytes", "overlap",  "critical_path"};
  JsonObject *record = json_object_new();
  g_autofree char *command = run_command(sweep, run);

  set_identity(record, sweep, run);
  for (gsize i = 0; i < G_N_ELEMENTS(measured); i++)
    json_object_set_null_member(record, measured[i]);
  json_object_foreach_member(fields, copy_field, record);
  set_other_options(record, sweep, run);
  set_string(record, "command", command);
  json_object_set_object_member(record, "settings", json_object_ref(settings));
  for (const char *const *name = lists; *name != NULL; name++) {
    JsonArray *list = member_array(fields, *name);
    json_object_set_array_member(record, *name,
                                 list != NULL ? json_array_ref(list) : json_array_new());
  }
  return record;
}
