/* The rules that coll.select names: a library's own, or a tuning file's on top of those. */
#pragma once

#include "sim/nbc_schedules/selection/library.h"

#define TUNING_FILE_LIMIT ((gsize) 16 << 20)

/* "mpich" or "openmpi", in any letter case; else NULL. */
const Library *library_named(const char *name);

/* A file's rules go between these two calls. */
CollRules *selection_begin(const Library *library);
CollRules *selection_end(CollRules *rules, const Library *library);

/* The text of a file of either library, which `path` names in errors. */
CollRules *selection_parse(const char *text, const char *path, GError **error);

/* A file is read the first time, and its rules last for the process. Else ERROR_INPUT. */
const CollRules *selection_in_force(const Settings *settings, GError **error);
/* What the user should know of the file that is in force, or NULL. */
const char *selection_caveat(const Settings *settings);
/* Takes the rules, which `name` then stands for in coll.select. */
void selection_define(const char *name, CollRules *rules);
