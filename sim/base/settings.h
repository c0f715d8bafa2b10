/* The one table of settings. Its rows are in settings/, a file per subject. */
#pragma once

#include "sim/base/settings/collectives.h"
#include "sim/base/settings/machine.h"
#include "sim/base/settings/network.h"
#include "sim/base/settings/program.h"
#include "sim/base/settings/rma.h"
#include "sim/base/units.h"

typedef enum {
  SETTING_TIME,
  SETTING_BYTE_TIME,
  SETTING_BYTES,
  SETTING_RATE,
  SETTING_INTEGER,
  SETTING_REAL,
  SETTING_CHOICE,
  SETTING_TEXT,
} SettingType;

#define SETTING_TEXT_SIZE 128
#define SETTINGS_DECLARED_LIMIT 32

/* Plain data, with a field per row: copy it by assignment. */
typedef struct {
#define TIME(field, name, initial, help) Time field;
#define BYTE_TIME(field, name, initial, help) double field; /* picoseconds, with their fraction */
#define BYTES(field, name, initial, least, help) guint64 field;
#define RATE(field, name, initial, help) double field;
#define INTEGER(field, name, initial, low, high, help) gint64 field;
#define REAL(field, name, initial, low, high, help) double field;
#define CHOICE(field, name, initial, choices, help) int field;
#define TEXT(field, name, initial, help) char field[SETTING_TEXT_SIZE];
#include "sim/base/settings/all.def"
  union {
    gint64 whole;
    double real;
  } declared[SETTINGS_DECLARED_LIMIT]; /* by settings_declare */
} Settings;

typedef struct {
  const char *name;
  SettingType type;
  gsize offset;        /* of its field in Settings */
  const char *initial; /* the default, as a user would type it */
  double low, high;    /* bounds of bytes, integers and reals */
  const char *choices; /* "a|b|c" */
  const char *help;
} Setting;

const Setting *settings_table(gsize *count);
/* Ignores letter case. An unknown name is an ERROR_INPUT that gives the nearest one. */
const Setting *setting_find(const char *name, GError **error);

/* Users' files extend the table, for the rest of the process. That must come before any Settings is
 * initialised. */

/* Adds the row OWNER.NAME. Its default tells its type: "8" is an integer that is not negative,
 * "0.5" a real, "100ns" a time, "4KiB" bytes. `help` may be NULL. */
const Setting *settings_declare(const char *owner, const char *name, const char *initial,
                                const char *help, GError **error);
/* Adds a last choice. */
gboolean settings_add_choice(const char *name, const char *choice, GError **error);

void settings_init(Settings *settings);
gboolean settings_set(Settings *settings, const char *name, const char *value, GError **error);

/* The value in seconds, bytes or bytes per second; a choice's index; NAN for text. */
double setting_get_number(const Setting *setting, const Settings *settings);
/* The value as text, with a unit, that settings_set reads back exactly. */
char *setting_get_text(const Setting *setting, const Settings *settings);
