#include "sim/study/calibration/knobs.h"

#include <math.h>

#include "sim/study/input/assignments.h"
#include "sim/study/sweep/relevance.h"

#define MICROSECOND 1e-6
#define TEN_GIGABYTES_A_SECOND 1e-10 /* as a cost */

/* What a row must do if it is to depend on a setting. */
typedef enum {
  ANY_ROW,
  COLLECTIVE,
  ONE_SIDED,
  STREAM,
  SHARED_HOST,
  SWITCHES, /* its ranks may have a choice of routes */
} Need;

#define TIME_COST(need) need, .knob = {.kind = KNOB_COST, .typical = MICROSECOND}
#define OPTIONAL_TIME(need)                                                                        \
  need, .knob = {.kind = KNOB_COST, .typical = MICROSECOND, .is_optional = TRUE}
#define SMALL_TIME_COST(need) need, .knob = {.kind = KNOB_COST, .typical = MICROSECOND / 10}
#define BYTE_COST(need) need, .knob = {.kind = KNOB_COST, .typical = TEN_GIGABYTES_A_SECOND}
#define EXTRA_LATENCY SWITCHES, .knob = {.kind = KNOB_EXTRA, .typical = MICROSECOND}
#define STEP(need, costs) need, .knob = {.kind = KNOB_STEP, .serves = (costs)}
#define ONE_OF(need, list) need, .knob = {.kind = KNOB_CHOICE, .values = (list)}

static const struct {
  const char *name;
  Need need;
  Knob knob;
} table[] = {
    {"host.overhead", TIME_COST(ANY_ROW)},
    {"host.copy", BYTE_COST(ANY_ROW)},
    {"host.reduce", BYTE_COST(ANY_ROW)},
    {"host.copy_miss", BYTE_COST(ANY_ROW)},
    {"host.reduce_miss", BYTE_COST(ANY_ROW)},
    {"host.first_touch", BYTE_COST(COLLECTIVE)},
    {"host.collective", OPTIONAL_TIME(COLLECTIVE)},
    {"host.block", SMALL_TIME_COST(COLLECTIVE)},
    {"host.rendezvous", TIME_COST(ANY_ROW)},
    {"nic.dma", OPTIONAL_TIME(ANY_ROW)},
    {"nic.gap", SMALL_TIME_COST(STREAM)},
    {"nic.atomic", SMALL_TIME_COST(ONE_SIDED)},
    {"link.latency", TIME_COST(ANY_ROW)},
    {"link.host_latency", EXTRA_LATENCY},
    {"link.global_latency", EXTRA_LATENCY},
    {"link.bandwidth", BYTE_COST(ANY_ROW)},
    {"node.latency", TIME_COST(SHARED_HOST)},
    {"node.bandwidth", BYTE_COST(SHARED_HOST)},
    {"node.memory_bandwidth", BYTE_COST(SHARED_HOST)},
    {"rma.call", SMALL_TIME_COST(ONE_SIDED)},
    {"p2p.eager", STEP(ANY_ROW, NULL)},
    {"p2p.rendezvous", ONE_OF(ANY_ROW, "clear-to-send|get|offloaded")},
    {"nic.inject", ONE_OF(ANY_ROW, "inf|16B|64B|128B|1KiB")},
    {"nic.inline", STEP(ANY_ROW, "nic.dma")},
    {"host.working_copies", COLLECTIVE,
     .knob = {.kind = KNOB_CHOICE, .values = "0|2", .serves = "host.first_touch"}},
    {"host.heap", STEP(COLLECTIVE, "host.first_touch")},
    {"host.cache", STEP(ANY_ROW, "host.copy_miss|host.reduce_miss")},
    {"nic.bandwidth", ANY_ROW, .knob = {.kind = KNOB_CAP, .typical = TEN_GIGABYTES_A_SECOND}},
    {"link.taper", STEP(ANY_ROW, NULL)},
    {"link.ties", ONE_OF(ANY_ROW, "upwards|split")},
    {"link.routing", ONE_OF(SWITCHES, "static|ecmp|adaptive")},
    {"node.nics", ONE_OF(SHARED_HOST, "1|2|4|8")},
    {"rma.bundle", ONE_OF(ONE_SIDED, "0|8KiB")},
    {"rma.transfer", ONE_OF(ONE_SIDED, RMA_CHOICES(RMA_TRANSFERS))},
    {"rma.accumulate", ONE_OF(ONE_SIDED, RMA_CHOICES(RMA_ACCUMULATES))},
    {"rma.fence", ONE_OF(ONE_SIDED, RMA_CHOICES(RMA_FENCES))},
    {"rma.lock", ONE_OF(ONE_SIDED, RMA_CHOICES(RMA_LOCKS))},
    {"loggops.L", TIME_COST(ANY_ROW)},
    {"loggops.o", TIME_COST(ANY_ROW)},
    {"loggops.g", TIME_COST(ANY_ROW)},
    {"loggops.G", BYTE_COST(ANY_ROW)},
    {"loggops.O", BYTE_COST(ANY_ROW)},
    {"loggops.S", STEP(ANY_ROW, NULL)},
};

G_STATIC_ASSERT(G_N_ELEMENTS(table) <= KNOBS_LIMIT);

static gboolean
replica_meets(const Replica *replica, Need need)
{
  switch (need) {
  case COLLECTIVE:
    return replica->scenario != NULL;
  case ONE_SIDED:
    return replica_is_one_sided(replica);
  case STREAM:
    return replica->scenario == NULL && replica->osu.test->figure != OSU_LATENCY;
  case SHARED_HOST:
    return replica->shares_hosts;
  case SWITCHES:
    return replica->source != NULL && replica->sample.ranks > 2 &&
           platform_source_layout(replica->source).group_of_host != NULL;
  default:
    return TRUE;
  }
}

static gboolean
some_row_meets(const Study *study, Need need)
{
  for (guint i = 0; i < study->replicas->len; i++)
    if (study_replica(study, i)->obstacle == NULL && replica_meets(study_replica(study, i), need))
      return TRUE;
  return FALSE;
}

static gboolean
platform_has(const Study *study, const Replica *replica, const Knob *knob)
{
  const NamedPlatform platform = {(char *) replica->platform, (PlatformSource *) replica->source};
  const Circumstances circumstances = {.network = study->network, .platform = &platform};

  return setting_idle_reason(knob->setting, &circumstances) == NULL &&
         (knob->kind != KNOB_EXTRA || platform_source_is_shape(replica->source));
}

static gboolean
study_has(const Study *study, const Knob *knob)
{
  const char *name = knob->setting->name, *asked = "";

  if (g_str_equal(study->network, "flow") &&
      (g_str_equal(name, "link.ties") || g_str_equal(name, "link.routing")))
    return FALSE;
  for (guint i = 0; i < study->replicas->len; i++) {
    const Replica *replica = study_replica(study, i);
    if (replica->obstacle != NULL || replica->platform == asked)
      continue;
    if (platform_has(study, replica, knob))
      return TRUE;
    asked = replica->platform;
  }
  return FALSE;
}

static gboolean
is_held(const GPtrArray *held, const Knob *knob, const Settings *settings)
{
  const double value = setting_get_number(knob->setting, settings);

  /* The two caps are fitted as one, and a class of links cannot be fitted as the faster. */
  return assignments_name(held, knob->setting->name) ||
         (knob->kind == KNOB_CAP && assignments_name(held, "nic.ejection")) ||
         (knob->kind == KNOB_EXTRA && value > 0 && value < time_to_seconds(settings->link_latency));
}

Knobs
knobs_of(const Study *study, const GPtrArray *held)
{
  Knobs knobs = {0};

  for (gsize i = 0; i < G_N_ELEMENTS(table); i++) {
    Knob knob = table[i].knob;
    knob.setting = setting_find(table[i].name, NULL);
    if (is_held(held, &knob, &study->settings) || !study_has(study, &knob))
      continue;
    knob.is_idle = !some_row_meets(study, table[i].need);
    knob.start = knob_cost(&knob, &study->settings);
    knob.is_optional |= knob.start == 0;
    knobs.items[knobs.count++] = knob;
  }
  return knobs;
}

/* ---- Costs ---- */

static double
cost_of(const Setting *setting, const Settings *settings)
{
  const double value = setting_get_number(setting, settings);
  return setting->type == SETTING_RATE ? 1 / value : value;
}

double
knob_cost(const Knob *knob, const Settings *settings)
{
  const double cost = cost_of(knob->setting, settings);
  return knob->kind == KNOB_EXTRA ? MAX(cost - time_to_seconds(settings->link_latency), 0) : cost;
}

/* A value outside the setting's bounds changes nothing, and gives FALSE. */
static gboolean
set_value(const Setting *setting, Settings *settings, const char *format, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  return settings_set(settings, setting->name, g_ascii_formatd(text, sizeof text, format, value),
                      NULL);
}

static void
set_extra(const Knob *knob, Settings *settings, double cost)
{
  set_value(knob->setting, settings, "%.4g",
            cost > 0 ? time_to_seconds(settings->link_latency) + cost : 0);
}

void
knob_set_cost(const Knobs *knobs, const Knob *knob, Settings *settings, double cost)
{
  const Settings before = *settings;

  if (knob->kind == KNOB_EXTRA) {
    set_extra(knob, settings, cost);
    return;
  }
  set_value(knob->setting, settings, "%.4g", knob->setting->type == SETTING_RATE ? 1 / cost : cost);
  if (knob->kind == KNOB_CAP && !isinf(settings->nic_ejection))
    settings->nic_ejection = settings->nic_bandwidth;
  for (int i = 0; i < knobs->count && settings->link_latency != before.link_latency; i++)
    if (knobs->items[i].kind == KNOB_EXTRA)
      set_extra(&knobs->items[i], settings, knob_cost(&knobs->items[i], &before));
}

/* ---- Trials ---- */

gboolean
knob_is_automatic(const Knob *knob, const Settings *settings)
{
  g_autofree char *value = setting_get_text(knob->setting, settings);
  return g_str_equal(value, "auto");
}

static int
choice_trials(const Knob *knob, const Settings *settings, Settings *trials)
{
  g_auto(GStrv) values = g_strsplit(knob->values, "|", 0);
  g_autofree char *present = setting_get_text(knob->setting, settings);
  int count = 0;

  for (char **value = values; *value != NULL && count < KNOB_MAX_TRIALS; value++) {
    trials[count] = *settings;
    settings_set(&trials[count], knob->setting->name, *value, NULL);
    g_autofree char *tried = setting_get_text(knob->setting, &trials[count]);
    count += !g_str_equal(tried, present);
  }
  return count;
}

gboolean
knob_serves(const Knob *knob, const Knob *effect)
{
  g_auto(GStrv) names = g_strsplit(knob->serves != NULL ? knob->serves : "", "|", 0);
  return g_strv_contains((const char *const *) names, effect->setting->name);
}

gboolean
knob_is_unused(const Knob *knob, const Settings *settings)
{
  if (knob->serves == NULL)
    return FALSE;
  g_auto(GStrv) names = g_strsplit(knob->serves, "|", 0);
  for (char **name = names; *name != NULL; name++)
    if (cost_of(setting_find(*name, NULL), settings) > 0)
      return FALSE;
  return TRUE;
}

void
knob_reset(const Knob *knob, Settings *settings)
{
  set_value(knob->setting, settings, "%.17g", knob->start);
}

/* Sizes are often measured eight times apart, and a smaller change may then alter nothing. */
static int
step_trials(const Knob *knob, const Settings *settings, Settings *trials)
{
  static const double factors[] = {2, 0.5, 8, 0.125};
  const gboolean is_size = knob->setting->type == SETTING_BYTES;
  int count = 0;

  for (int i = 0; i < (is_size ? 4 : 2); i++) {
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

  if (knob->is_idle)
    return 0;
  if (knob->kind == KNOB_CHOICE)
    return choice_trials(knob, settings, trials);
  if (knob->kind != KNOB_CAP)
    return knob->kind == KNOB_STEP ? step_trials(knob, settings, trials) : 0;
  for (int i = 0; i < knobs->count; i++)
    may_change_links |= g_str_equal(knobs->items[i].setting->name, "link.bandwidth");
  return cap_trials(settings, may_change_links, trials);
}
