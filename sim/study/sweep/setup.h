/* Where a run's settings come from. Each of these wins over the one before: the defaults, a preset
 * that nobody named, the platform's properties, the --rma preset, settings files, --set. */
#pragma once

#include "sim/study/sweep/sweep.h"

/* NULL-ended. */
extern const char *const rma_preset_names[];

/* `rma` may be NULL for none. */
void setup_apply_preset(const char *rma, Settings *settings);
/* The settings before any that the user gives. `rma` may be NULL. */
gboolean setup_base_settings(const NamedPlatform *platform, const char *rma, Settings *settings,
                             GError **error);

/* Whether loading a platform reads the setting. */
gboolean setting_shapes_platform(const Setting *setting);
/* FALSE for what only describes the links of a shape, unless the platform is one. */
gboolean setting_applies(const Setting *setting, const NamedPlatform *platform);
