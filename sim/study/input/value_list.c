#include "sim/study/input/value_list.h"

#include <math.h>

#include "sim/base/error.h"
#include "sim/study/messages.h"

/* How to read the numbers of one kind of list. */
typedef struct NumberKind NumberKind;
struct NumberKind {
  /* Gives a number that reads back as the same value when it is written with no unit. */
  gboolean (*parse)(const NumberKind *kind, const char *text, double *number, GError **error);
  gboolean counts;       /* 0 may begin a doubling range, and `1..10` makes sense */
  const char *bare_unit; /* if few users mean it: what a number with no unit is in */
  gint64 low, high;
  const Setting *setting;
};

static gboolean
too_long(GError **error)
{
  return error_input(error, "a list may have at most %d values", LIST_LIMIT);
}

static GStrv
finish(GPtrArray *items)
{
  g_ptr_array_add(items, NULL);
  return (GStrv) g_ptr_array_steal(items, NULL);
}

static GStrv
split_items(const char *text, GError **error)
{
  g_auto(GStrv) parts = g_strsplit(text, ",", -1);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);

  for (char **part = parts; *part != NULL; part++)
    if (*g_strstrip(*part) != '\0' && g_hash_table_add(seen, *part))
      g_ptr_array_add(items, g_strdup(*part));
  if (items->len == 0) {
    error_input(error, "no value is given");
    return NULL;
  }
  return finish(items);
}

GStrv
list_of_names(const char *text, GError **error)
{
  if (g_file_test(text, G_FILE_TEST_IS_REGULAR))
    return g_strdupv((char *[]){(char *) text, NULL});
  return split_items(text, error);
}

GArray *
list_of_choices(const char *text, const char *what, const char *const *names, GError **error)
{
  g_autofree char *lower = g_ascii_strdown(text, -1);
  g_auto(GStrv) items = split_items(lower, error);
  g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(gint64));

  if (items == NULL)
    return NULL;
  for (char **item = items; *item != NULL; item++) {
    gint64 index = 0;
    while (names[index] != NULL && !g_str_equal(names[index], *item))
      index++;
    if (names[index] == NULL) {
      error_unknown_name(error, what, *item, names);
      return NULL;
    }
    g_array_append_val(indices, index);
  }
  return g_steal_pointer(&indices);
}

/* ---- Numbers ---- */

static char *
number_text(double number)
{
  return g_strdup_printf("%.17g", number);
}

static gboolean
expand_range(const char *item, const char *separator, const NumberKind *kind, GPtrArray *values,
             GError **error)
{
  const gboolean doubles = *separator == ':';
  g_autofree char *first_text = g_strndup(item, separator - item);
  double first = 0;
  double last = 0;

  if (!doubles && !kind->counts)
    return error_input(error, "'%s': only whole numbers can be counted with '..'", item);
  if (!kind->parse(kind, first_text, &first, error) ||
      !kind->parse(kind, separator + (doubles ? 1 : 2), &last, error))
    return FALSE;
  if (first > last)
    return error_input(error, "the range '%s' ends before it begins", item);
  if (isinf(last) || (doubles && (first < 0 || (first == 0 && !kind->counts))))
    return error_input(error, "doubling never gets from one end of '%s' to the other", item);

  double value = first;
  /* The margin is for ends such as 0.1us and 0.8us, which are rounded. */
  while (value <= last * (kind->counts ? 1 : 1 + 1e-12)) {
    if (values->len >= LIST_LIMIT)
      return too_long(error);
    g_ptr_array_add(values, number_text(value));
    value = doubles && value > 0 ? 2 * value : value + 1;
  }
  return TRUE;
}

/* Commas part the values, though some write 1,024 or 1,5us for one, or 1,2,4us for three times. */
static gboolean
check_commas(const char *text, const NumberKind *kind, GError **error)
{
  if (g_regex_match_simple("[0-9],0[0-9][0-9]", text, G_REGEX_RAW, 0))
    return error_input(error, "in '%s', a comma parts two values; write a number without one",
                       text);
  if (kind->bare_unit != NULL && g_ascii_isalpha(text[strlen(text) - 1]) &&
      g_regex_match_simple("(^|,) *[1-9][0-9.]* *[,:]", text, G_REGEX_RAW, 0))
    say_warning("unit", "in the list '%s', a number with no unit of its own is in %s", text,
                kind->bare_unit);
  return TRUE;
}

/* The list's values as text, with its ranges written out. */
static GStrv
expand_numbers(const char *text, const NumberKind *kind, GError **error)
{
  g_auto(GStrv) items = split_items(text, error);
  g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);

  if (items == NULL || !check_commas(text, kind, error))
    return NULL;
  for (char **item = items; *item != NULL; item++) {
    const char *separator = strchr(*item, ':');
    if (separator == NULL)
      separator = strstr(*item, "..");
    if (separator == NULL)
      g_ptr_array_add(values, g_strdup(*item));
    else if (!expand_range(*item, separator, kind, values, error))
      return NULL;
  }
  return finish(values);
}

static gboolean
parse_integer(const NumberKind *kind, const char *text, double *number, GError **error)
{
  gint64 value = 0;
  const gboolean parsed = units_parse_integer(text, kind->low, kind->high, &value, error);
  *number = (double) value;
  return parsed;
}

static gboolean
parse_size(G_GNUC_UNUSED const NumberKind *kind, const char *text, double *number, GError **error)
{
  guint64 bytes = 0;
  const gboolean parsed = units_parse_bytes(text, &bytes, error);
  *number = (double) bytes;
  return parsed;
}

static gboolean
parse_time(G_GNUC_UNUSED const NumberKind *kind, const char *text, double *number, GError **error)
{
  Time time = 0;
  const gboolean parsed = units_parse_time(text, &time, error);
  *number = time_to_seconds(time);
  return parsed;
}

static GArray *
list_of_numbers(const char *text, const NumberKind *kind, GError **error)
{
  g_auto(GStrv) items = expand_numbers(text, kind, error);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(gint64));

  if (items == NULL)
    return NULL;
  for (char **item = items; *item != NULL; item++) {
    double number = 0;
    if (!kind->parse(kind, *item, &number, error))
      return NULL;
    const gint64 value = kind->counts ? (gint64) number : time_from_seconds(number);
    if (g_hash_table_add(seen, number_text(number)))
      g_array_append_val(values, value);
  }
  return g_steal_pointer(&values);
}

GArray *
list_of_integers(const char *text, gint64 low, gint64 high, GError **error)
{
  const NumberKind kind = {.parse = parse_integer, .counts = TRUE, .low = low, .high = high};
  return list_of_numbers(text, &kind, error);
}

GArray *
list_of_sizes(const char *text, GError **error)
{
  return list_of_numbers(text, &(NumberKind){.parse = parse_size, .counts = TRUE}, error);
}

GArray *
list_of_times(const char *text, GError **error)
{
  return list_of_numbers(text, &(NumberKind){.parse = parse_time, .bare_unit = "seconds"}, error);
}

/* ---- Settings ---- */

static gboolean
parse_setting(const NumberKind *kind, const char *text, double *number, GError **error)
{
  Settings settings = {0};
  const gboolean parsed = settings_set(&settings, kind->setting->name, text, error);
  *number = setting_get_number(kind->setting, &settings);
  return parsed;
}

static GStrv
expand_setting(const char *text, const Setting *setting, GError **error)
{
  const NumberKind kind = {
      .parse = parse_setting,
      .counts = setting->type == SETTING_BYTES || setting->type == SETTING_INTEGER,
      .bare_unit = setting->type == SETTING_TIME   ? "seconds"
                   : setting->type == SETTING_RATE ? "bytes per second"
                                                   : NULL,
      .setting = setting,
  };

  if (setting->type == SETTING_TEXT && *text == '\0')
    return g_strdupv((char *[]){"", NULL});
  if (setting->type == SETTING_TEXT || setting->type == SETTING_CHOICE)
    return split_items(text, error);
  return expand_numbers(text, &kind, error);
}

GStrv
list_of_setting_values(const char *text, const Setting *setting, GError **error)
{
  g_auto(GStrv) items = expand_setting(text, setting, error);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
  Settings settings = {0};

  if (items == NULL)
    return NULL;
  for (char **item = items; *item != NULL; item++) {
    if (!settings_set(&settings, setting->name, *item, error))
      return NULL;
    if (g_hash_table_add(seen, setting_get_text(setting, &settings)))
      g_ptr_array_add(values, g_strdup(*item));
  }
  return finish(values);
}
