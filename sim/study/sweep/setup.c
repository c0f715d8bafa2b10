#include "sim/study/sweep/setup.h"

#include "sim/study/input/assignments.h"
#include "sim/study/messages.h"

const char *const rma_preset_names[] = {"message", "rdma", NULL};

static void
apply_rma_preset(const char *name, Settings *settings)
{
  const gboolean rdma = g_str_equal(name, "rdma");

  settings->rma_transfer = rdma ? RMA_TRANSFER_RDMA : RMA_TRANSFER_MESSAGE;
  settings->rma_fence = rdma ? RMA_FENCE_BARRIER : RMA_FENCE_COUNTS;
  settings->rma_lock = rdma ? RMA_LOCK_ATOMIC : RMA_LOCK_PIGGYBACK;
  settings->rma_accumulate = rdma ? RMA_ACCUMULATE_NIC : RMA_ACCUMULATE_SOFTWARE;
}

gboolean
setup_base_settings(const NamedPlatform *platform, const char *rma, Settings *settings,
                    GError **error)
{
  settings_init(settings);
  if (platform->source != NULL && !platform_source_apply(platform->source, settings, error))
    return FALSE;
  if (rma != NULL)
    apply_rma_preset(rma, settings);
  return TRUE;
}

gboolean
setting_shapes_platform(const Setting *setting)
{
  return g_str_has_prefix(setting->name, "link.");
}

gboolean
setting_affects(const Setting *setting, const Scenario *scenario)
{
  if (g_str_has_prefix(setting->name, "rma."))
    return (scenario->axes & AXIS_RMA) != 0;
  if (g_str_equal(setting->name, "compute") || g_str_has_prefix(setting->name, "stack."))
    return scenario->kind == SCENARIO_PROGRAM;
  return TRUE;
}

gboolean
setting_applies(const Setting *setting, const NamedPlatform *platform)
{
  static const char *const of_shapes[] = {"link.latency", "link.bandwidth", "link.taper", NULL};

  return !g_strv_contains(of_shapes, setting->name) ||
         (platform->source != NULL && platform_source_is_shape(platform->source));
}

void
setup_note_unapplied(const GPtrArray *assignments, const NamedPlatform *platform)
{
  for (guint i = 0; i < assignments->len; i++) {
    const Setting *setting = ((const Assignment *) assignments->pdata[i])->setting;
    if (setting_applies(setting, platform))
      continue;
    if (platform->name == NULL)
      say_note("%s has no effect without a platform", setting->name);
    else
      say_note("%s has no effect on %s, which describes its own links; edit the file, or use a "
               "shape such as fattree:8x4",
               setting->name, platform->name);
  }
}

gboolean
setting_is_read_under(const Setting *setting, const char *network)
{
  static const char *const replaced[] = {"host.", "nic.", "node.", "link.", "p2p."};
  const gboolean is_loggops = !network_needs_platform(network);

  for (gsize i = 0; i < G_N_ELEMENTS(replaced); i++)
    if (g_str_has_prefix(setting->name, replaced[i]))
      return !is_loggops;
  return is_loggops || !g_str_has_prefix(setting->name, "loggops.");
}

void
setup_note_unread(const GPtrArray *assignments, const char *const *networks)
{
  g_autoptr(GString) names = g_string_new(NULL);

  for (guint i = 0; i < assignments->len; i++) {
    const Setting *setting = ((const Assignment *) assignments->pdata[i])->setting;
    const char *const *network = networks;
    while (*network != NULL && !setting_is_read_under(setting, *network))
      network++;
    if (*network == NULL)
      g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", setting->name);
  }
  if (names->len > 0)
    say_note(network_needs_platform(networks[0]) ? "only --network loggops reads %s"
                                                 : "--network loggops does not read %s",
             names->str);
}
