#include "sim/base/units.h"

#include "sim/base/error.h"

#include <math.h>

typedef struct {
  const char *name;
  double scale;
} Unit;

typedef struct {
  const char *noun;
  const char *examples;
  const Unit *units;
} Quantity;

static const Unit time_units[] = {
    {"", 1e12},       {"s", 1e12}, {"ms", 1e9}, {"us", 1e6}, {"\u00b5s", 1e6},
    {"\u03bcs", 1e6}, {"ns", 1e3}, {"ps", 1},   {NULL, 0},
};

static const Unit byte_units[] = {
    {"", 1},     {"B", 1},    {"KiB", 0x1p10}, {"MiB", 0x1p20}, {"GiB", 0x1p30}, {"TiB", 0x1p40},
    {"kB", 1e3}, {"MB", 1e6}, {"GB", 1e9},     {"TB", 1e12},    {NULL, 0},
};

static const Unit no_units[] = {{"", 1}, {NULL, 0}};

static const Quantity times = {"time", "ns, us, ms or s", time_units};
static const Quantity sizes = {"size", "B, KiB, MiB, GiB, kB, MB or GB", byte_units};
static const Quantity rates = {"rate", "GB/s, GBps, Gbps, MB/s and the like, or inf", byte_units};
static const Quantity numbers = {"number", "no unit", no_units};

static double
scale_of(const Unit *units, const char *name)
{
  for (; units->name != NULL; units++)
    if (g_ascii_strcasecmp(units->name, name) == 0)
      return units->scale;
  return 0;
}

/* Letter case matters only in the B that tells bytes from bits. */
static double
scale_of_rate(const char *name)
{
  const gsize length = strlen(name);
  if (length == 0)
    return 1;
  if (length < 3 || (g_ascii_strcasecmp(name + length - 2, "ps") != 0 &&
                     g_ascii_strcasecmp(name + length - 2, "/s") != 0))
    return 0;

  g_autofree char *amount = g_strndup(name, length - 2);
  /* "gb/s" may be a careless GB/s as easily as gigabits. */
  if (g_str_has_suffix(name, "b/s") && g_ascii_islower(name[0]))
    return 0;
  return scale_of(byte_units, amount) / (name[length - 3] == 'b' ? 8 : 1);
}

/* In this field K, KB and Mb mostly mean powers of two, and strictly they do not. */
static gboolean
check_size_unit(const char *text, const char *unit, GError **error)
{
  const char prefix = g_ascii_toupper(*unit);
  const char decimal[] = {prefix == 'K' ? 'k' : prefix, 'B', '\0'};
  const gboolean is_short = prefix != '\0' && strchr("KMGT", prefix) != NULL &&
                            (unit[1] == '\0' || g_ascii_strcasecmp(unit, decimal) == 0);
  const int digits = (int) strspn(text, "0123456789.eE+-");

  if (!is_short || g_str_equal(unit, decimal))
    return TRUE;
  return error_input(
      error,
      "'%s' is ambiguous; write %.*s%ciB for a power of 1,024, or %.*s%s for a power "
      "of 1,000",
      text, digits, text, prefix, digits, text, decimal);
}

static gboolean
parse_quantity(const char *text, const Quantity *quantity, double *value, GError **error)
{
  g_autofree char *copy = g_strstrip(g_strdup(text));
  char *unit = NULL;
  const double number = g_ascii_strtod(copy, &unit);

  if (unit == copy || isnan(number) || strpbrk(copy, "xX") != NULL)
    return error_input(error, "'%s' is not a %s", text, quantity->noun);
  if (*unit == ',')
    return error_input(error, "'%s' has a comma; write a decimal point and no separators", text);

  unit = g_strchug(unit);
  if (quantity == &sizes && !check_size_unit(copy, unit, error))
    return FALSE;
  const double scale = quantity == &rates ? scale_of_rate(unit) : scale_of(quantity->units, unit);
  if (scale == 0)
    return error_input(error, "'%s' has the unknown unit '%s'; a %s takes %s", text, unit,
                       quantity->noun, quantity->examples);
  if (number < 0 && quantity != &numbers)
    return error_input(error, "'%s' is a negative %s", text, quantity->noun);
  *value = number * scale;
  return TRUE;
}

gboolean
units_parse_picoseconds(const char *text, double *picoseconds, GError **error)
{
  if (!parse_quantity(text, &times, picoseconds, error))
    return FALSE;
  if (*picoseconds > (double) TIME_LIMIT)
    return error_input(error, "'%s' is above the limit of %ld s", text, TIME_LIMIT / TIME_S);
  return TRUE;
}

gboolean
units_parse_time(const char *text, Time *time, GError **error)
{
  double picoseconds = 0;
  if (!units_parse_picoseconds(text, &picoseconds, error))
    return FALSE;
  *time = time_from_picoseconds(picoseconds);
  return TRUE;
}

gboolean
units_parse_bytes(const char *text, guint64 *bytes, GError **error)
{
  double value = 0;
  if (!parse_quantity(text, &sizes, &value, error))
    return FALSE;
  if (value > (double) BYTES_LIMIT)
    return error_input(error, "'%s' is above the limit of %lu TiB", text, BYTES_LIMIT >> 40);
  if (fabs(value - round(value)) > value * 1e-15)
    return error_input(error, "'%s' is not a whole number of bytes", text);
  *bytes = (guint64) round(value);
  return TRUE;
}

gboolean
units_parse_rate(const char *text, double *rate, GError **error)
{
  double value = 0;
  if (!parse_quantity(text, &rates, &value, error))
    return FALSE;
  if (value == 0)
    return error_input(error, "'%s' is a rate of zero; write inf for no limit", text);
  if (value < 1)
    return error_input(error, "'%s' is below the least rate, 1 B/s", text);
  *rate = value;
  return TRUE;
}

gboolean
units_parse_real(const char *text, double low, double high, double *value, GError **error)
{
  double number = 0;
  if (!parse_quantity(text, &numbers, &number, error))
    return FALSE;
  if (number < low || number > high)
    return error_input(error, "'%s' is not between %g and %g", text, low, high);
  *value = number;
  return TRUE;
}

gboolean
units_parse_integer(const char *text, gint64 low, gint64 high, gint64 *value, GError **error)
{
  g_autofree char *digits = g_strstrip(g_strdup(text));
  if (!g_ascii_string_to_signed(digits, 10, low, high, value, NULL))
    return error_input(error, "'%s' is not a whole number from %ld to %ld", text, low, high);
  return TRUE;
}

/* `names` are units that grow by `step`. */
static char *
format_scaled(double value, double step, const char *const *names)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  for (; fabs(value) >= step - 0.05 && names[1] != NULL; names++)
    value /= step;
  g_ascii_formatd(digits, sizeof digits, fabs(value) < 1e4 ? "%.4g" : "%.0f", value);
  return g_strdup_printf("%s %s", digits, *names);
}

char *
units_format_time(Time time)
{
  static const char *const names[] = {"ns", "us", "ms", "s", NULL};
  return format_scaled((double) time / TIME_NS, 1000, names);
}

char *
units_format_bytes(guint64 bytes)
{
  static const char *const names[] = {"B", "KiB", "MiB", "GiB", "TiB", NULL};
  return format_scaled((double) bytes, 1024, names);
}

char *
units_format_rate(double rate)
{
  static const char *const names[] = {"B/s", "kB/s", "MB/s", "GB/s", "TB/s", NULL};
  return isinf(rate) ? g_strdup("inf") : format_scaled(rate, 1000, names);
}
