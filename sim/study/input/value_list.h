/* The LISTs of the command line: `a,b,c`, and for numbers `8:1MiB` (doubling) and `1..10`. */
#pragma once

#include "sim/base/settings.h"

#define LIST_LIMIT 100000

/* Each returns the values in order, without repeats, or NULL. */

/* Of names or files, as strings. A file that has a comma in its name is a list of one. */
GStrv list_of_names(const char *text, GError **error);
/* Of indices into the NULL-ended `names`, as gint64. `what` is for errors: "progress model". */
GArray *list_of_choices(const char *text, const char *what, const char *const *names,
                        GError **error);
/* Of gint64. */
GArray *list_of_integers(const char *text, gint64 low, gint64 high, GError **error);
GArray *list_of_sizes(const char *text, GError **error);
GArray *list_of_times(const char *text, GError **error);
/* Of strings that settings_set accepts for this setting. */
GStrv list_of_setting_values(const char *text, const Setting *setting, GError **error);
