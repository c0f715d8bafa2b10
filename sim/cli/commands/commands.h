/* The commands of `simulate`. Each takes the NULL-ended arguments after its name and returns the
 * exit status. If it sets the error, that is printed and its code is the status. */
#pragma once

#include <json-glib/json-glib.h>

#include "sim/cli/command_line.h"
#include "sim/study/sweep/sweep.h"

/* What `simulate` does when no command is named. `epilogue` ends its help. */
int command_simulate(char *const *arguments, const char *epilogue, GError **error);

int command_calibrate(char *const *arguments, GError **error);
int command_compare(char *const *arguments, GError **error);
int command_lesson(char *const *arguments, GError **error);
int command_list(char *const *arguments, GError **error);
int command_measure(char *const *arguments, GError **error);
int command_merge(char *const *arguments, GError **error);
int command_platform(char *const *arguments, GError **error);
int command_plot(char *const *arguments, GError **error);
int command_tune(char *const *arguments, GError **error);
int command_verify(char *const *arguments, GError **error);

/* What `merge` does with the shards of a tuning. `plot` may be NULL. */
int command_merge_tuning(char *const *paths, const char *output, const char *plot, GError **error);

/* --plot: the first is called before any run, the second with the result file of those done. */
gboolean plot_option_prepare(const Sweep *sweep, GError **error);
gboolean plot_option_draw(const Sweep *sweep, JsonObject *results, GError **error);

/* The options that `calibrate` and `compare` share. */
#define STUDY_OPTION_ENTRIES(options)                                                              \
  OPTION_REPEATED("measurements", &(options).measurements, "FILE",                                 \
                  "a CSV file, or the output of an OSU benchmark; may repeat"),                    \
      OPTION_REPEATED("algorithm", &(options).algorithms, "FILE.c",                                \
                      "your own algorithms, if rows name them; may repeat"),                       \
      OPTION_VALUE("platform", 0, &(options).platform, "PLATFORM",                                 \
                   "for all rows, in place of their shapes"),                                      \
      OPTION_VALUE("network", 0, &(options).network, "MODEL", "fifo, flow or loggops [fifo]"),     \
      OPTION_VALUE("jobs", 0, &(options).jobs, "N", "simulations at once [the number of cores]")
