#include "sim/study/sweep/setup.h"

const char *const rma_preset_names[] = {"message", "rdma", NULL};

/* The values are in the order of rma_preset_names. */
static const struct {
  const char *setting, *values[2];
} presets[] = {
    {"rma.transfer", {"message", "rdma"}},
    {"rma.fence", {"counts", "barrier"}},
    {"rma.lock", {"piggyback", "atomic"}},
    {"rma.accumulate", {"software", "nic"}},
};

void
setup_apply_preset(const char *rma, Settings *settings)
{
  for (gsize i = 0; rma != NULL && i < G_N_ELEMENTS(presets); i++)
    settings_set(settings, presets[i].setting, presets[i].values[g_str_equal(rma, "rdma")], NULL);
}

gboolean
setup_base_settings(const NamedPlatform *platform, const char *rma, Settings *settings,
                    GError **error)
{
  settings_init(settings);
  setup_apply_preset(rma, settings);
  return platform->source == NULL || platform_source_apply(platform->source, settings, error);
}

gboolean
setting_shapes_platform(const Setting *setting)
{
  return g_str_has_prefix(setting->name, "link.") || g_str_equal(setting->name, "node.nics") ||
         g_str_equal(setting->name, "node.rails");
}

gboolean
setting_applies(const Setting *setting, const NamedPlatform *platform)
{
  static const char *const of_shapes[] = {"link.latency", "link.bandwidth", "link.taper", NULL};

  return !g_strv_contains(of_shapes, setting->name) ||
         (platform->source != NULL && platform_source_is_shape(platform->source));
}
