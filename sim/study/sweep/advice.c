#include "sim/study/sweep/advice.h"

#include "sim/study/input/assignments.h"
#include "sim/study/messages.h"
#include "sim/study/sweep/setup.h"

/* Each does nothing while its partner has its default. */
static const struct {
  const char *name, *partner;
} pairs[] = {{"noise.period", "noise.length"},
             {"noise.slowdown", "noise.slow_rank"},
             {"link.slowdown", "link.degraded"}};

static gboolean
is_assigned(const SweepAxes *axes, const char *name)
{
  for (guint i = 0; i < axes->assignments->len; i++)
    if (g_str_equal(((const Assignment *) axes->assignments->pdata[i])->setting->name, name))
      return TRUE;
  return FALSE;
}

static gboolean
keeps_default(const Sweep *sweep, const char *name)
{
  const Setting *setting = setting_find(name, NULL);
  Settings defaults;

  settings_init(&defaults);
  g_autofree char *usual = setting_get_text(setting, &defaults);
  for (guint i = 0; i < sweep->runs->len; i++) {
    g_autofree char *value = setting_get_text(setting, &sweep_run(sweep, i)->setup->settings);
    if (!g_str_equal(value, usual))
      return FALSE;
  }
  return TRUE;
}

static void
note_lone_settings(const Sweep *sweep)
{
  for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++)
    if (!keeps_default(sweep, pairs[i].name) && keeps_default(sweep, pairs[i].partner))
      say_note("%s has no effect without %s", pairs[i].name, pairs[i].partner);
}

/* Whoever gives seeds for noise or placement would take the jitter's spread for theirs. */
static void
note_jitter(const Sweep *sweep)
{
  for (guint i = 0; i < sweep->runs->len && !is_assigned(&sweep->axes, "seed.jitter"); i++) {
    const Run *run = sweep_run(sweep, i);
    const Settings *settings = &run->setup->settings;
    const gboolean is_noisy = settings->noise_length > 0 || settings->noise_skew > 0;
    if (run->seeded && settings->seed_jitter > 0 && sweep->options->explore == NULL &&
        (is_noisy || g_str_equal(run->placement.policy, "random"))) {
      say_note("--seed also delays every packet at random; for the effect of %s alone, add --set "
               "seed.jitter=0",
               is_noisy ? "noise" : "placement");
      return;
    }
  }
}

void
sweep_advise(const Sweep *sweep)
{
  const SweepAxes *axes = &sweep->axes;
  g_autofree const char **networks = g_new0(const char *, axes->networks->len + 1);

  for (guint i = 0; i < axes->networks->len; i++)
    networks[i] = network_names()[g_array_index(axes->networks, gint64, i)];
  setup_note_unread(axes->assignments, networks);
  for (guint i = 0; i < axes->platforms->len; i++)
    setup_note_unapplied(axes->assignments, axes->platforms->pdata[i]);
  note_lone_settings(sweep);
  note_jitter(sweep);
}
