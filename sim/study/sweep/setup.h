/* Where a run's settings come from. Each of these wins over the one before: the defaults, the
 * platform's properties, the --rma preset, settings files, --set. */
#pragma once

#include "sim/study/sweep/sweep.h"

/* NULL-ended. */
extern const char *const rma_preset_names[];

/* The settings before any that the user gives. `rma` may be NULL. */
gboolean setup_base_settings(const NamedPlatform *platform, const char *rma, Settings *settings,
                             GError **error);

/* Whether loading a platform reads the setting. */
gboolean setting_shapes_platform(const Setting *setting);
/* FALSE if it cannot, whatever the other options are. */
gboolean setting_affects(const Setting *setting, const Scenario *scenario);
/* FALSE for what only describes the links of a shape, unless the platform is one. */
gboolean setting_applies(const Setting *setting, const NamedPlatform *platform);
/* Tells the user of each Assignment that does not apply. */
void setup_note_unapplied(const GPtrArray *assignments, const NamedPlatform *platform);
/* The loggops.* settings replace the costs of hosts, NICs and links, which the other models read.
 */
gboolean setting_is_read_under(const Setting *setting, const char *network);
/* Tells the user of the Assignments that none of the NULL-ended network models reads. */
void setup_note_unread(const GPtrArray *assignments, const char *const *networks);
