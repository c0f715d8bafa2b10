/* The settings that the user gives: --settings FILE.ini and --set NAME=LIST. */
#pragma once

#include "sim/base/settings.h"

#define SETTINGS_FILE_LIMIT (1 << 20)

typedef struct {
  const Setting *setting;
  GStrv values; /* all valid; more than one only from --set */
} Assignment;

/* Reads the files and then the NAME=LISTs; either may be NULL. Returns an Assignment for each
 * setting that is named, in which the last mention wins. Loads the protocols that they name. */
GPtrArray *assignments_read(char *const *files, char *const *sets, GError **error);

/* Whether one of them is to the setting with this name. */
gboolean assignments_name(const GPtrArray *assignments, const char *name);

/* Gives each setting its value. One that has several is an error. */
gboolean assignments_apply(const GPtrArray *assignments, Settings *settings, GError **error);
