#include "sim/platform/quantity.h"

#include "sim/base/error.h"

#include <math.h>

typedef struct {
  const char *name;
  double scale;
} Unit;

static const Unit no_prefixes[] = {{"", 1}, {NULL, 0}};
static const Unit prefixes[] = {
    {"", 1},        {"k", 1e3},     {"M", 1e6},     {"G", 1e9},     {"T", 1e12},     {"P", 1e15},
    {"E", 1e18},    {"Z", 1e21},    {"Y", 1e24},    {"Ki", 0x1p10}, {"Mi", 0x1p20},  {"Gi", 0x1p30},
    {"Ti", 0x1p40}, {"Pi", 0x1p50}, {"Ei", 0x1p60}, {"kilo", 1e3},  {"mega", 1e6},   {"giga", 1e9},
    {"tera", 1e12}, {"peta", 1e15}, {"exa", 1e18},  {"zeta", 1e21}, {"yotta", 1e24}, {NULL, 0}};

static const struct {
  const Unit *prefixes;
  Unit units[10];
  const char *examples;
} quantities[] = {
    [QUANTITY_TIME] = {no_prefixes,
                       {{"ps", 1e-12},
                        {"ns", 1e-9},
                        {"us", 1e-6},
                        {"ms", 1e-3},
                        {"s", 1},
                        {"m", 60},
                        {"h", 3600},
                        {"d", 86400},
                        {"w", 604800}},
                       "ns, us, ms or s"},
    [QUANTITY_BANDWIDTH] = {prefixes, {{"Bps", 1}, {"bps", 0.125}}, "MBps, GBps, GiBps or Gbps"},
    [QUANTITY_SPEED] = {prefixes, {{"f", 1}, {"flops", 1}}, "Mf or Gf"},
};

/* 0 if there is no such unit. */
static double
unit_scale(Quantity quantity, const char *name)
{
  if (*name == '\0')
    return 1;
  for (const Unit *prefix = quantities[quantity].prefixes; prefix->name != NULL; prefix++)
    for (const Unit *unit = quantities[quantity].units; unit->name != NULL; unit++)
      if (g_str_has_prefix(name, prefix->name) &&
          strcmp(name + strlen(prefix->name), unit->name) == 0)
        return prefix->scale * unit->scale;
  return 0;
}

gboolean
quantity_parse(Quantity quantity, const char *text, double *value, GError **error)
{
  char *end;
  const double number = g_ascii_strtod(text, &end);
  if (end == text || isnan(number))
    return error_input(error, "this is not a number");

  g_autofree char *unit = g_strstrip(g_strdup(end));
  const double scale = unit_scale(quantity, unit);
  if (scale == 0)
    return error_input(error, "unknown unit '%s'; use one such as %s", unit,
                       quantities[quantity].examples);
  *value = number * scale;
  if (*value < 0 || isinf(*value))
    return error_input(error, *value < 0 ? "it may not be negative" : "it must be finite");
  return TRUE;
}
