/* The memory that a run's network takes, before any is built. */
#pragma once

#include "sim/platform/platform.h"

/* In bytes, beyond platform_source_memory. The source may be NULL if the model needs none. */
guint64 network_memory(const char *model, const PlatformSource *source, const Settings *settings);
