#include "sim/study/sweep/advice.h"

#include "sim/study/input/assignments.h"
#include "sim/study/messages.h"
#include "sim/study/sweep/duration.h"
#include "sim/study/sweep/relevance.h"
#include "sim/study/sweep/run_schedule.h"

static void
warn(Sweep *sweep, const NamedPlatform *platform, const char *kind, const char *message)
{
  const SweepWarning warning = {platform, kind, g_intern_string(message)};

  g_array_append_val(sweep->warnings, warning);
  say_note("%s", message);
}

/* No table could say which algorithms read a coll.* setting, since users write their own. */
static gboolean
leaves_schedules_alone(const Sweep *sweep, const Run *run, const Assignment *assignment)
{
  const Setting *setting = assignment->setting;
  Setup usual = *run->setup;
  Run with_default = *run;

  if (!g_str_has_prefix(setting->name, "coll.") || sweep->scenario->kind != SCENARIO_COLLECTIVE)
    return FALSE;
  settings_set(&usual.settings, setting->name, setting->initial, NULL);
  with_default.setup = &usual;

  g_autofree char *given = setting_get_text(setting, &run->setup->settings);
  g_autofree char *initial = setting_get_text(setting, &usual.settings);
  if (g_str_equal(given, initial))
    return assignment->values[1] != NULL;
  return runs_share_schedules(sweep, run, &with_default);
}

/* Why the setting affects none of the runs, or NULL if it may affect one. */
static const char *
idle_in_all(const Sweep *sweep, const Assignment *assignment, guint first, guint end)
{
  const char *reason = NULL;

  for (guint i = first; i < end && (i == first || reason != NULL); i++) {
    const Run *run = sweep_run(sweep, i);
    reason = setting_idle_reason(
        assignment->setting,
        &(Circumstances){sweep->scenario, run->setup->platform, run->network, run});
    if (reason == NULL && leaves_schedules_alone(sweep, run, assignment))
      reason = "{idle} on these algorithms' schedules";
  }
  return reason;
}

/* The runs from `first` to before `end` are those on one platform. */
static void
warn_of_idle_settings(Sweep *sweep, guint first, guint end)
{
  const GPtrArray *assignments = sweep->axes.assignments;
  const Circumstances known = {sweep->scenario, sweep_run(sweep, first)->setup->platform, NULL,
                               NULL};
  g_autofree const char **reasons = g_new(const char *, assignments->len);

  for (guint i = 0; i < assignments->len; i++)
    reasons[i] = idle_in_all(sweep, assignments->pdata[i], first, end);

  g_autoptr(GPtrArray) notes = idle_notes_new(assignments, reasons, &known);
  for (guint i = 0; i < notes->len; i++)
    warn(sweep, known.platform, "no-effect", notes->pdata[i]);
}

/* Whoever gives seeds for noise or placement would take the jitter's spread for theirs. */
static void
warn_of_jitter(Sweep *sweep)
{
  for (guint i = 0;
       i < sweep->runs->len && !assignments_name(sweep->axes.assignments, "seed.jitter"); i++) {
    const Run *run = sweep_run(sweep, i);
    const Settings *settings = &run->setup->settings;
    const gboolean is_noisy = settings->noise_length > 0 || settings->noise_skew > 0;
    if (run->seeded && settings->seed_jitter > 0 && sweep->options->explore == NULL &&
        (is_noisy || g_str_equal(run->placement.policy, "random"))) {
      g_autofree char *message = g_strdup_printf(
          "--seed also delays every packet at random; for the effect of %s alone, add --set "
          "seed.jitter=0",
          is_noisy ? "noise" : "placement");
      warn(sweep, NULL, "jitter", message);
      return;
    }
  }
}

void
sweep_advise(Sweep *sweep)
{
  for (guint first = 0, end = 0; first < sweep->runs->len; first = end) {
    const NamedPlatform *platform = sweep_run(sweep, first)->setup->platform;
    while (end < sweep->runs->len && sweep_run(sweep, end)->setup->platform == platform)
      end++;
    warn_of_idle_settings(sweep, first, end);
  }
  warn_of_jitter(sweep);

  g_autofree char *note = NULL;
  for (guint i = sweep->runs->len; i > 0 && note == NULL; i--)
    note = duration_warning(sweep, sweep_run(sweep, i - 1));
  if (note != NULL)
    say_note("%s", note);
}
