#include "sim/study/calibration/knobs.h"

#include <math.h>

#include "sim/study/input/assignments.h"
#include "sim/study/sweep/relevance.h"
#include "sim/study/sweep/setup.h"

#define MICROSECOND 1e-6
#define GIGABYTE_PER_SECOND 1e-9 /* as a cost */

static const struct {
  const char *name;
  KnobKind kind;
  double typical;
} table[] = {
    {"host.overhead", KNOB_COST, MICROSECOND},
    {"host.copy", KNOB_COST, GIGABYTE_PER_SECOND / 10},
    {"host.reduce", KNOB_COST, GIGABYTE_PER_SECOND / 10},
    {"host.copy_miss", KNOB_COST, GIGABYTE_PER_SECOND / 10},
    {"host.reduce_miss", KNOB_COST, GIGABYTE_PER_SECOND / 10},
    {"host.cache", KNOB_STEP, 0},
    {"host.collective", KNOB_COST, MICROSECOND},
    {"host.rendezvous", KNOB_COST, MICROSECOND},
    {"p2p.eager", KNOB_STEP, 0},
    {"nic.dma", KNOB_COST, MICROSECOND},
    {"nic.inline", KNOB_STEP, 0},
    {"nic.bandwidth", KNOB_CAP, GIGABYTE_PER_SECOND / 10},
    {"link.latency", KNOB_COST, MICROSECOND},
    {"link.bandwidth", KNOB_COST, GIGABYTE_PER_SECOND / 10},
    {"link.taper", KNOB_STEP, 0},
    {"link.ties", KNOB_STEP, 0},
    {"node.latency", KNOB_COST, MICROSECOND},
    {"node.bandwidth", KNOB_COST, GIGABYTE_PER_SECOND / 10},
    {"loggops.L", KNOB_COST, MICROSECOND},
    {"loggops.o", KNOB_COST, MICROSECOND},
    {"loggops.g", KNOB_COST, MICROSECOND},
    {"loggops.G", KNOB_COST, GIGABYTE_PER_SECOND / 10},
    {"loggops.O", KNOB_COST, GIGABYTE_PER_SECOND / 10},
    {"loggops.S", KNOB_STEP, 0},
};

static gboolean
replica_has_use_for(const Replica *replica, const Setting *setting)
{
  const NamedPlatform platform = {(char *) replica->platform, (PlatformSource *) replica->source};

  if (g_str_has_prefix(setting->name, "node."))
    return replica->sample.ranks_per_node > 1;
  if (g_str_equal(setting->name, "link.taper"))
    return g_str_has_prefix(replica->platform, "fattree:");

  if (g_str_equal(setting->name, "link.ties"))
    return g_str_has_prefix(replica->platform, "torus:");
  return setting_applies(setting, &platform);
}

static gboolean
study_has_use_for(const Study *study, const Setting *setting)
{
  if (setting_idle_reason(setting, &(Circumstances){.network = study->network}) != NULL)
    return FALSE;
  if (g_str_equal(setting->name, "link.ties") && g_str_equal(study->network, "flow"))
    return FALSE;
  for (guint i = 0; i < study->replicas->len; i++) {
    const Replica *replica = study_replica(study, i);
    if (replica->obstacle == NULL && replica_has_use_for(replica, setting))
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_held(const GPtrArray *held, const Setting *setting)
{
  for (guint i = 0; i < held->len; i++) {
    const Setting *named = ((const Assignment *) held->pdata[i])->setting;
    /* The two caps are fitted as one. */
    if (named == setting ||
        (g_str_equal(named->name, "nic.ejection") && g_str_equal(setting->name, "nic.bandwidth")))
      return TRUE;
  }
  return FALSE;
}

Knobs
knobs_of(const Study *study, const GPtrArray *held)
{
  Knobs knobs = {0};

  for (gsize i = 0; i < G_N_ELEMENTS(table); i++) {
    Knob knob = {setting_find(table[i].name, NULL), table[i].kind, 0, table[i].typical};
    if (is_held(held, knob.setting) || !study_has_use_for(study, knob.setting))
      continue;
    knob.start = knob_cost(&knob, &study->settings);
    knobs.items[knobs.count++] = knob;
  }
  return knobs;
}

double
knob_cost(const Knob *knob, const Settings *settings)
{
  const double value = setting_get_number(knob->setting, settings);
  return knob->setting->type == SETTING_RATE ? 1 / value : value;
}

/* A value outside the setting's bounds changes nothing, and gives FALSE. */
static gboolean
set_value(const Setting *setting, Settings *settings, const char *format, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  return settings_set(settings, setting->name, g_ascii_formatd(text, sizeof text, format, value),
                      NULL);
}

void
knob_set_cost(const Knob *knob, Settings *settings, double cost)
{
  set_value(knob->setting, settings, "%.4g", knob->setting->type == SETTING_RATE ? 1 / cost : cost);
  if (knob->kind == KNOB_CAP && !isinf(settings->nic_ejection))
    settings->nic_ejection = settings->nic_bandwidth;
}

/* ---- Trials ---- */

static int
ties_trial(const Settings *settings, Settings *trial)
{
  *trial = *settings;
  trial->link_ties = settings->link_ties == LINK_TIES_SPLIT ? LINK_TIES_UPWARDS : LINK_TIES_SPLIT;
  return 1;
}

/* Sizes are often measured eight times apart, and a smaller change may then alter nothing. */
static int
step_trials(const Knob *knob, const Settings *settings, Settings *trials)
{
  static const double factors[KNOB_MAX_TRIALS] = {2, 0.5, 8, 0.125};
  const gboolean is_size = knob->setting->type == SETTING_BYTES;
  int count = 0;

  for (int i = 0; i < (is_size ? KNOB_MAX_TRIALS : 2); i++) {
    const double value = knob_cost(knob, settings) * factors[i];
    trials[count] = *settings;
    count += set_value(knob->setting, &trials[count], "%.17g", is_size ? floor(value) : value);
  }
  return count;
}

static Settings
with_rates(Settings settings, double injection, double ejection, double link)
{
  settings.nic_bandwidth = injection;
  settings.nic_ejection = ejection;
  settings.link_bandwidth = link;
  return settings;
}

/* One stream's rate is the lesser of the link's and the cap, and every trial keeps it. */
static int
cap_trials(const Settings *settings, gboolean may_change_links, Settings *trials)
{
  const double cap = settings->nic_bandwidth, link = settings->link_bandwidth;
  const double stream = MIN(cap, link);
  int count = 0;

  if (isinf(cap)) {
    trials[count++] = with_rates(*settings, 2 * link, 2 * link, link);
    trials[count++] = with_rates(*settings, 4 * link, 4 * link, link);
  } else {
    trials[count++] = with_rates(*settings, INFINITY, INFINITY, may_change_links ? stream : link);
    trials[count++] =
        with_rates(*settings, cap, isinf(settings->nic_ejection) ? cap : INFINITY, link);
  }
  if (cap >= link) {
    const double wider = may_change_links ? 2 * link : link;
    trials[count++] = with_rates(*settings, stream, stream, wider);
    trials[count++] = with_rates(*settings, stream, INFINITY, wider);
  }
  return count;
}

int
knob_trials(const Knobs *knobs, const Knob *knob, const Settings *settings, Settings *trials)
{
  gboolean may_change_links = FALSE;

  if (knob->setting->type == SETTING_CHOICE)
    return ties_trial(settings, trials);
  if (knob->kind != KNOB_CAP)
    return knob->kind == KNOB_STEP ? step_trials(knob, settings, trials) : 0;
  for (int i = 0; i < knobs->count; i++)
    may_change_links |= g_str_equal(knobs->items[i].setting->name, "link.bandwidth");
  return cap_trials(settings, may_change_links, trials);
}
