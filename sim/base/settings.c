#include "sim/base/settings.h"

#include "sim/base/error.h"

#include <math.h>

#define ROW(field, name, type, initial, low, high, choices, help)                                  \
  {name, type, offsetof(Settings, field), initial, (double) (low), (double) (high), choices, help},

static const Setting built_in[] = {
#define TIME(field, name, initial, help) ROW(field, name, SETTING_TIME, initial, 0, 0, NULL, help)
#define BYTE_TIME(field, name, initial, help)                                                      \
  ROW(field, name, SETTING_BYTE_TIME, initial, 0, 0, NULL, help)
#define BYTES(field, name, initial, least, help)                                                   \
  ROW(field, name, SETTING_BYTES, initial, least, BYTES_LIMIT, NULL, help)
#define RATE(field, name, initial, help) ROW(field, name, SETTING_RATE, initial, 0, 0, NULL, help)
#define INTEGER(field, name, initial, low, high, help)                                             \
  ROW(field, name, SETTING_INTEGER, initial, low, high, NULL, help)
#define REAL(field, name, initial, low, high, help)                                                \
  ROW(field, name, SETTING_REAL, initial, low, high, NULL, help)
#define CHOICE(field, name, initial, choices, help)                                                \
  ROW(field, name, SETTING_CHOICE, initial, 0, 0, choices, help)
#define TEXT(field, name, initial, help) ROW(field, name, SETTING_TEXT, initial, 0, 0, NULL, help)
#include "sim/base/settings/all.def"
};

/* Integers above this have no exact double, in a table row or in JSON. */
#define LARGEST_INTEGER 0x1p53

static Setting table[G_N_ELEMENTS(built_in) + SETTINGS_DECLARED_LIMIT];
static gsize declared;

static gsize
row_count(void)
{
  if (table[0].name == NULL)
    memcpy(table, built_in, sizeof built_in);
  return G_N_ELEMENTS(built_in) + declared;
}

const Setting *
settings_table(gsize *count)
{
  *count = row_count();
  return table;
}

const Setting *
setting_find(const char *name, GError **error)
{
  const char *names[G_N_ELEMENTS(table) + 1] = {NULL};
  const Setting *similar = NULL;
  int similar_count = 0;

  for (gsize i = 0; i < row_count(); i++) {
    names[i] = table[i].name;
    if (g_str_equal(name, table[i].name))
      return &table[i];
    if (g_ascii_strcasecmp(name, table[i].name) == 0) {
      similar = &table[i];
      similar_count++;
    }
  }
  /* loggops.g and loggops.G differ only in the case of their last letter, which then decides. */
  for (gsize i = 0; similar_count > 1 && i < row_count(); i++)
    if (g_ascii_strcasecmp(name, table[i].name) == 0 &&
        g_str_has_suffix(table[i].name, name + strlen(name) - 1))
      similar = &table[i];
  if (similar == NULL)
    error_unknown_name(error, "setting", name, names);
  return similar;
}

static gboolean
parse_choice(const Setting *setting, const char *text, int *index, GError **error)
{
  g_auto(GStrv) choices = g_strsplit(setting->choices, "|", -1);
  /* Two files' names may differ in case alone. */
  const gboolean is_exact = g_strv_contains((const char *const *) choices, text);

  for (int i = 0; choices[i] != NULL; i++)
    if ((is_exact ? strcmp : g_ascii_strcasecmp)(choices[i], text) == 0) {
      *index = i;
      return TRUE;
    }
  return error_unknown_name(error, "value", text, (const char *const *) choices);
}

static gboolean
parse_size(const Setting *setting, const char *text, guint64 *field, GError **error)
{
  guint64 bytes = 0;
  /* A threshold that is off by default. */
  if (g_str_equal(setting->initial, "inf") && g_ascii_strcasecmp(text, "inf") == 0) {
    *field = G_MAXUINT64;
    return TRUE;
  }
  if (!units_parse_bytes(text, &bytes, error))
    return FALSE;
  if ((double) bytes < setting->low)
    return error_input(error, "'%s' is below the least value, %.0f B", text, setting->low);
  *field = bytes;
  return TRUE;
}

static gboolean
parse_text(const char *text, char *field, GError **error)
{
  if (strlen(text) >= SETTING_TEXT_SIZE || !g_utf8_validate(text, -1, NULL))
    return error_input(error, "the value must be UTF-8 text of under %d bytes", SETTING_TEXT_SIZE);
  /* Padded with zeros, so that equal settings are equal bytes. */
  memset(field, 0, SETTING_TEXT_SIZE);
  g_strlcpy(field, text, SETTING_TEXT_SIZE);
  return TRUE;
}

/* A bare number is in seconds, but whoever types loggops.L=2500 means nanoseconds. Only noise and
 * computation can well last for seconds. */
static gboolean
check_bare_time(const Setting *setting, const char *text, GError **error)
{
  const double least_absurd = setting->type == SETTING_BYTE_TIME ? 1e-3 : 1;
  char *unit = NULL;
  const double seconds = g_ascii_strtod(text, &unit);

  if (!isfinite(seconds) || seconds < least_absurd || *unit != '\0' ||
      g_str_has_prefix(setting->name, "noise.") || g_str_has_prefix(setting->name, "workload."))
    return TRUE;
  return error_input(error, "'%s' has no unit, and would be in seconds; write %sns, %sus or %ss",
                     text, text, text, text);
}

static gboolean
parse_value(const Setting *setting, const char *text, gpointer field, GError **error)
{
  switch (setting->type) {
  case SETTING_TIME:
    return check_bare_time(setting, text, error) && units_parse_time(text, field, error);
  case SETTING_BYTE_TIME:
    return check_bare_time(setting, text, error) && units_parse_picoseconds(text, field, error);
  case SETTING_BYTES:
    return parse_size(setting, text, field, error);
  case SETTING_RATE:
    return units_parse_rate(text, field, error);
  case SETTING_INTEGER:
    return units_parse_integer(text, (gint64) setting->low,
                               (gint64) MIN(setting->high, LARGEST_INTEGER), field, error);
  case SETTING_REAL:
    return units_parse_real(text, setting->low, setting->high, field, error);
  case SETTING_CHOICE:
    return parse_choice(setting, text, field, error);
  case SETTING_TEXT:
    return parse_text(text, field, error);
  }
  g_assert_not_reached();
}

static gboolean
is_word(const char *text)
{
  return *text != '\0' && text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-")] == '\0';
}

/* Takes the first type that reads the default. */
static gboolean
infer_type(Setting *setting)
{
  const char *text = setting->initial;
  char *unit = NULL;
  Settings scratch;

  g_ascii_strtod(text, &unit);
  const SettingType types[] = {*unit != '\0'                   ? SETTING_TIME
                               : strpbrk(text, ".-eE") == NULL ? SETTING_INTEGER
                                                               : SETTING_REAL,
                               SETTING_BYTES, SETTING_RATE};
  for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
    setting->type = types[i];
    setting->low = types[i] == SETTING_REAL ? -G_MAXDOUBLE : 0;
    if (parse_value(setting, text, scratch.declared, NULL))
      return TRUE;
  }
  return FALSE;
}

const Setting *
settings_declare(const char *owner, const char *name, const char *initial, const char *help,
                 GError **error)
{
  g_autofree char *whole = g_strconcat(owner, ".", name, NULL);
  const Setting *known = setting_find(whole, NULL);
  Setting row = {.name = g_intern_string(whole),
                 .offset = offsetof(Settings, declared) + declared * sizeof(gint64),
                 .initial = g_intern_string(initial),
                 .high = G_MAXDOUBLE,
                 .help = g_intern_string(help != NULL ? help : "")};

  if (known != NULL && known >= table + G_N_ELEMENTS(built_in) && known->initial == row.initial)
    return known;
  if (!is_word(owner) || !is_word(name))
    error_input(error, "'%s' cannot name a setting: each half may have letters, digits, - and _",
                whole);
  else if (known != NULL)
    error_input(error, "there is a setting %s already", known->name);
  else if (initial == NULL || !infer_type(&row))
    error_input(error, "%s needs a default such as \"8\", \"0.5\", \"100ns\" or \"4KiB\"", whole);
  else if (declared == SETTINGS_DECLARED_LIMIT)
    error_input(error, "the files may declare at most %d parameters", SETTINGS_DECLARED_LIMIT);
  else
    return memcpy(&table[G_N_ELEMENTS(built_in) + declared++], &row, sizeof row);
  return NULL;
}

gboolean
settings_add_choice(const char *name, const char *choice, GError **error)
{
  Setting *setting = &table[setting_find(name, NULL) - table];
  g_autofree char *choices = g_strconcat(setting->choices, "|", choice, NULL);

  if (strchr(choice, '|') != NULL || !g_utf8_validate(choice, -1, NULL))
    return error_input(error, "%s: a value must be UTF-8 text without a |", name);
  setting->choices = g_intern_string(choices);
  return TRUE;
}

void
settings_init(Settings *settings)
{
  memset(settings, 0, sizeof *settings);
  for (gsize i = 0; i < row_count(); i++) {
    g_autoptr(GError) error = NULL;
    if (!parse_value(&table[i], table[i].initial, G_STRUCT_MEMBER_P(settings, table[i].offset),
                     &error))
      g_error("the default of %s: %s", table[i].name, error->message);
  }
}

gboolean
settings_set(Settings *settings, const char *name, const char *value, GError **error)
{
  const Setting *setting = setting_find(name, error);
  if (setting == NULL)
    return FALSE;

  g_autofree char *text = g_strstrip(g_strdup(value));
  if (parse_value(setting, text, G_STRUCT_MEMBER_P(settings, setting->offset), error))
    return TRUE;
  g_prefix_error(error, "%s: ", setting->name);
  return FALSE;
}

double
setting_get_number(const Setting *setting, const Settings *settings)
{
  gconstpointer field = (const char *) settings + setting->offset;

  switch (setting->type) {
  case SETTING_TIME:
    return time_to_seconds(*(const Time *) field);
  case SETTING_BYTE_TIME:
    return *(const double *) field / (double) TIME_S;
  case SETTING_BYTES:
    return *(const guint64 *) field == G_MAXUINT64 ? INFINITY : (double) *(const guint64 *) field;
  case SETTING_INTEGER:
    return (double) *(const gint64 *) field;
  case SETTING_RATE:
  case SETTING_REAL:
    return *(const double *) field;
  case SETTING_CHOICE:
    return *(const int *) field;
  case SETTING_TEXT:
    return NAN;
  }
  g_assert_not_reached();
}

typedef struct {
  const char *name;
  double scale;
} Suffix;

/* The shortest digits that give the value back, in the largest unit in which any do. The last
 * suffix has a scale of 1. A whole value is rounded when it is read. */
static char *
format_exactly(double value, const Suffix *suffix, gboolean is_whole)
{
  for (;; suffix++) {
    const gboolean last = suffix->scale == 1;
    for (int digits = 6; digits <= (last ? 17 : 6) && (last || value >= suffix->scale); digits++) {
      g_autofree char *number = g_strdup_printf("%.*g", digits, value / suffix->scale);
      const double read = g_ascii_strtod(number, NULL) * suffix->scale;
      if ((is_whole ? round(read) : read) == value)
        return g_strconcat(number, value == 0 || isinf(value) ? "" : suffix->name, NULL);
    }
    g_assert(!last);
  }
}

char *
setting_get_text(const Setting *setting, const Settings *settings)
{
  static const Suffix times[] = {{"s", 1e12}, {"ms", 1e9}, {"us", 1e6}, {"ns", 1e3}, {"ps", 1}};
  static const Suffix sizes[] = {{"GiB", 0x1p30}, {"MiB", 0x1p20}, {"KiB", 0x1p10}, {"B", 1}};
  static const Suffix rates[] = {{"GB/s", 1e9}, {"MB/s", 1e6}, {"B/s", 1}};
  static const Suffix none[] = {{"", 1}};
  gconstpointer field = (const char *) settings + setting->offset;
  const double number = setting_get_number(setting, settings);

  switch (setting->type) {
  case SETTING_TIME:
    return format_exactly((double) *(const Time *) field, times, TRUE);
  case SETTING_BYTE_TIME:
    return format_exactly(*(const double *) field, times, FALSE);
  case SETTING_BYTES:
    return format_exactly(number, sizes, FALSE);
  case SETTING_RATE:
    return format_exactly(number, rates, FALSE);
  case SETTING_INTEGER:
    return g_strdup_printf("%.0f", number);
  case SETTING_REAL:
    return format_exactly(number, none, FALSE);
  case SETTING_CHOICE: {
    g_auto(GStrv) choices = g_strsplit(setting->choices, "|", -1);
    return g_strdup(choices[(int) number]);
  }
  case SETTING_TEXT:
    return g_strdup(field);
  }
  g_assert_not_reached();
}
