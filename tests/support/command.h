/* Runs the built commands as a user would. */
#pragma once

#include <json-glib/json-glib.h>

/* Links of 1 us and 1 GB/s and no other cost, so that times have closed forms. */
#define IDEAL_COSTS                                                                                \
  " --set link.latency=1us --set link.bandwidth=1GB/s --set compute=declared"                      \
  " --set host.overhead=0 --set host.collective=0 --set host.copy=inf --set host.reduce=inf"       \
  " --set host.poll=0 --set nic.gap=0 --set nic.header=0 --set nic.dma=0 --set nic.atomic=0"       \
  " --set nic.step=0 --set nic.reduce=inf --set thread.wakeup=0 --set thread.lock=0 "

typedef struct {
  int status; /* the exit status, or 128 plus the signal */
  char *out;
  char *err;
  JsonNode *json; /* set by the first command_runs */
} Command;

/* Runs a shell command line in the scratch folder, with the build folder first on PATH and the
 * checkout in $SOURCE: command_run("simulate --scenario \"$SOURCE/tests/programs/%s\"", name). */
Command *command_run(const char *format, ...) G_GNUC_PRINTF(1, 2);
void command_free(Command *command);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Command, command_free)

/* The runs that `--output -` printed. Ends the test case, showing the errors, if there are none. */
JsonArray *command_runs(Command *command);
JsonObject *command_result(Command *command, guint index);
double command_number(Command *command, guint index, const char *name);
double command_time(Command *command, guint index);

/* The time of the first run under IDEAL_COSTS. Asserts that the command succeeds. */
double ideal_microseconds(const char *options);

/* A folder of this test program's own, removed when it ends. */
const char *scratch_folder(void);
void scratch_write(const char *name, const char *text);
char *scratch_read(const char *name); /* NULL if there is no such file */
