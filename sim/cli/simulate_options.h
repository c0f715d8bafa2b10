/* Reading the options of a simulation. */
#pragma once

#include "sim/study/input/options.h"

/* `epilogue` ends the help. Clear the options whether or not this succeeds. */
gboolean options_parse(Options *options, char *const *arguments, const char *epilogue,
                       GError **error);
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)
