/* --profile, and the waits with which --explain begins for a program. */
#include "sim/base/error.h"
#include "sim/study/observers/observers.h"
#include "sim/study/observers/profile_text.h"
#include "sim/trace/profile/profiler.h"

static gboolean
prepare(const Sweep *sweep, GError **error)
{
  return !sweep->options->profile || sweep->scenario->kind == SCENARIO_PROGRAM ||
         error_input(error, "--profile is by the lines of a program; for %s, try --explain",
                     sweep->scenario->name);
}

static gpointer
attach(const RunContext *context)
{
  const Options *options = context->sweep->options;

  if (context->sweep->scenario->kind != SCENARIO_PROGRAM || !(options->profile || options->explain))
    return NULL;
  return profiler_new(job_config(context->job)->events, context->run->ranks);
}

static void
set_seconds(JsonObject *object, const char *name, TimeSum time)
{
  json_object_set_double_member(object, name, time / (double) TIME_S);
}

static void
set_totals(JsonObject *object, const Totals *totals)
{
  JsonObject *waits = json_object_new();

  json_object_set_int_member(object, "calls", (gint64) totals->calls);
  json_object_set_int_member(object, "bytes", (gint64) totals->bytes);
  set_seconds(object, "time", totals->time);
  set_seconds(object, "wait", totals_wait(totals));
  for (WaitCause cause = 0; cause < WAIT_CAUSE_COUNT; cause++)
    set_seconds(waits, wait_causes[cause].field, totals->waits[cause]);
  json_object_set_object_member(object, "waits", waits);
}

static JsonObject *
place_new(const CallSite *site)
{
  JsonObject *object = json_object_new();

  json_object_set_string_member(object, "call", site->call);
  json_object_set_null_member(object, "file");
  json_object_set_null_member(object, "line");
  if (site->line != NULL) {
    json_object_set_string_member(object, "file", site->line->file);
    json_object_set_int_member(object, "line", site->line->line);
  }
  return object;
}

static JsonObject *
site_new(const CallSite *site, const Culprit *culprit)
{
  static const char *const optional[] = {"waited_for", "waited_for_site", "overlap"};
  JsonObject *object = place_new(site);

  set_totals(object, &site->totals);
  for (gsize i = 0; i < G_N_ELEMENTS(optional); i++)
    json_object_set_null_member(object, optional[i]);
  if (culprit != NULL)
    json_object_set_int_member(object, "waited_for", culprit->rank);
  if (culprit != NULL && culprit->site != NULL)
    json_object_set_object_member(object, "waited_for_site", place_new(culprit->site));
  if (site->hidden + site->exposed > 0)
    json_object_set_double_member(object, "overlap",
                                  100 * site->hidden / (site->hidden + site->exposed));
  return object;
}

static void
set_fields(JsonObject *fields, const Profile *profile, int ranks)
{
  g_autoptr(GPtrArray) sites = profile_sites(profile);
  g_autoptr(GHashTable) culprits = profile_culprits(profile);
  JsonArray *by_site = json_array_new();
  JsonArray *by_rank = json_array_new();

  for (guint i = 0; i < sites->len; i++)
    json_array_add_object_element(
        by_site, site_new(sites->pdata[i], g_hash_table_lookup(culprits, sites->pdata[i])));
  for (int rank = 0; rank < ranks; rank++) {
    JsonObject *object = json_object_new();
    set_totals(object, profile_rank(profile, rank));
    json_array_add_object_element(by_rank, object);
  }
  json_object_set_array_member(fields, "profile", by_site);
  json_object_set_array_member(fields, "rank_profile", by_rank);
}

static gboolean
finish(gpointer state, const RunContext *context, G_GNUC_UNUSED GError **error)
{
  const Options *options = context->sweep->options;
  const Time time = context->measurement->time;
  const int ranks = context->run->ranks;

  if (state == NULL || !json_object_has_member(context->fields, "time"))
    return TRUE;

  const Profile *profile = profiler_stop(state, time);
  if (options->explain)
    profile_explain(context->explanation, profile, ranks, time);
  if (options->profile) {
    profile_tabulate(context->explanation, profile, ranks, time);
    set_fields(context->fields, profile, ranks);
  }
  return TRUE;
}

const RunObserver profile_observer = {.prepare = prepare,
                                      .attach = attach,
                                      .finish = finish,
                                      .release = (GDestroyNotify) profiler_free};
