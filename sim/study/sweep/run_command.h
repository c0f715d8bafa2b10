/* Repeating a run. */
#pragma once

#include "sim/study/sweep/sweep.h"

/* The command line that does this run alone. It needs no settings file. */
char *run_command(const Sweep *sweep, const Run *run);
/* `left_out` has the bit 1 << kind for each Parameter that is to keep its default. */
char *run_command_without(const Sweep *sweep, const Run *run, guint left_out);

/* Appends a space and the word, quoted if a shell would not take it as it is. */
void command_line_append(GString *line, const char *word);
