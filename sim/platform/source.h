/* What the loader needs of a PlatformSource. */
#pragma once

#include "sim/platform/description.h"

/* A new description of the platform under these settings, which change a shape's links. */
Description *platform_source_describe(const PlatformSource *source, const Settings *settings,
                                      GError **error);
