#include "tools/plot/study/factors.h"

#include <math.h>

#include "sim/base/settings.h"
#include "tools/plot/study/metrics.h"

/* In the order in which they explain a difference: ranks that follow from ranks per host, or a
 * platform that follows from the ranks, is not a second thing varied. */
static const Factor fields[] = {
    {.field = "scenario", .label = "scenario"},
    {.field = "algorithm", .label = "algorithm"},
    {.field = "rma", .label = "rma"},
    {.field = "progress", .label = "progress"},
    {.field = "network", .label = "network"},
    {.field = "platform", .label = "platform", .is_family = TRUE},
    {.field = "bytes", .label = "size", .is_quantity = TRUE, .unit = UNIT_BYTES},
    {.field = "ranks_per_node", .label = "ranks per host", .is_quantity = TRUE, .unit = UNIT_COUNT},
    {.field = "ranks", .label = "ranks", .is_quantity = TRUE, .unit = UNIT_COUNT},
    {.field = "platform", .label = "platform"},
    {.field = "polls", .label = "polls", .is_quantity = TRUE, .unit = UNIT_COUNT},
    {.field = "compute", .label = "computation", .is_quantity = TRUE, .unit = UNIT_SECONDS},
    {.field = "placement", .label = "placement"},
    {.field = "root", .label = "root"},
    {.field = "arguments", .label = "arguments"},
};

static Factor
factor_of_setting(const Setting *setting)
{
  static const ChartUnit units[] = {
      [SETTING_TIME] = UNIT_SECONDS,  [SETTING_BYTE_TIME] = UNIT_SECONDS,
      [SETTING_BYTES] = UNIT_BYTES,   [SETTING_RATE] = UNIT_RATE,
      [SETTING_INTEGER] = UNIT_COUNT, [SETTING_TEXT] = UNIT_NUMBER};

  return (Factor){.field = setting->name,
                  .label = setting->name,
                  .is_quantity = setting->type != SETTING_CHOICE && setting->type != SETTING_TEXT,
                  .unit = units[setting->type],
                  .is_setting = TRUE};
}

static JsonNode *
node_of(const Factor *factor, JsonObject *run)
{
  if (factor->is_setting) {
    JsonNode *settings = json_object_get_member(run, "settings");
    return settings != NULL && JSON_NODE_HOLDS_OBJECT(settings)
               ? json_object_get_member(json_node_get_object(settings), factor->field)
               : NULL;
  }
  /* `auto` is one series, whichever algorithm it picks. */
  JsonNode *asked = g_str_equal(factor->field, "algorithm")
                        ? json_object_get_member(run, "requested_algorithm")
                        : NULL;
  const gboolean is_auto = asked != NULL && json_node_get_value_type(asked) == G_TYPE_STRING &&
                           g_str_equal(json_node_get_string(asked), "auto");
  return is_auto ? asked : json_object_get_member(run, factor->field);
}

double
factor_number(const Factor *factor, JsonObject *run)
{
  return number_in(node_of(factor, run));
}

/* A new string: "1 KiB", "polling"; "none" where the run has no value. */
static char *
factor_text(const Factor *factor, JsonObject *run)
{
  JsonNode *node = node_of(factor, run);

  if (node == NULL || JSON_NODE_HOLDS_NULL(node))
    return g_strdup("none");
  if (!isnan(number_in(node)))
    return chart_format(number_in(node), factor->is_quantity ? factor->unit : UNIT_COUNT);
  if (json_node_get_value_type(node) != G_TYPE_STRING)
    return json_to_string(node, FALSE);

  const char *text = json_node_get_string(node);
  return g_strndup(text, factor->is_family ? strcspn(text, ":") : strlen(text));
}

char *
factor_phrase(const Factor *factor, JsonObject *run)
{
  g_autofree char *text = factor_text(factor, run);

  if (factor->is_setting || g_str_equal(factor->field, "root") ||
      g_str_equal(factor->field, "compute"))
    return g_strdup_printf("%s %s", factor->label, text);
  if (factor->unit == UNIT_COUNT)
    return g_strdup_printf("%s %s", text, factor->label);
  return g_steal_pointer(&text);
}

/* Exact, where factor_text rounds. */
static char *
factor_key(const Factor *factor, JsonObject *run)
{
  const double number = factor_number(factor, run);
  return isnan(number) ? factor_text(factor, run) : g_strdup_printf("%a", number);
}

/* Splits the runs' groups further by the factor, and returns how many there then are. */
static guint
refine(guint *groups, GPtrArray *runs, const Factor *factor)
{
  g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < runs->len; i++) {
    g_autofree char *value = factor_key(factor, runs->pdata[i]);
    char *key = g_strdup_printf("%u %s", groups[i], value);
    gpointer number = NULL;
    if (!g_hash_table_lookup_extended(numbers, key, NULL, &number))
      number = GUINT_TO_POINTER(g_hash_table_size(numbers));
    g_hash_table_insert(numbers, key, number);
    groups[i] = GPOINTER_TO_UINT(number);
  }
  return g_hash_table_size(numbers);
}

static guint
count_values(GPtrArray *runs, const Factor *factor)
{
  g_autofree guint *groups = g_new0(guint, runs->len);
  return refine(groups, runs, factor);
}

/* The fields, the settings, and those settings that users' files declared when the runs were made.
 */
static GArray *
all_factors(GPtrArray *runs)
{
  GArray *all =
      g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Factor)), fields, G_N_ELEMENTS(fields));
  g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
  gsize count = 0;
  const Setting *settings = settings_table(&count);

  for (gsize i = 0; i < count; i++) {
    const Factor factor = factor_of_setting(&settings[i]);
    g_array_append_val(all, factor);
    g_hash_table_add(known, (gpointer) settings[i].name);
  }
  for (guint i = 0; i < runs->len; i++) {
    JsonNode *node = json_object_get_member(runs->pdata[i], "settings");
    g_autoptr(GList) names = node != NULL && JSON_NODE_HOLDS_OBJECT(node)
                                 ? json_object_get_members(json_node_get_object(node))
                                 : NULL;
    for (const GList *name = names; name != NULL; name = name->next) {
      const Factor factor = factor_of_setting(&(Setting){.name = name->data, .type = SETTING_REAL});
      if (!isnan(factor_number(&factor, runs->pdata[i])) && g_hash_table_add(known, name->data))
        g_array_append_val(all, factor);
    }
  }
  return all;
}

GArray *
factors_varied(GPtrArray *runs)
{
  GArray *varied = g_array_new(FALSE, FALSE, sizeof(Factor));
  g_autofree guint *groups = g_new0(guint, runs->len);
  g_autoptr(GArray) all = all_factors(runs);
  guint count = 1;

  for (guint i = 0; i < all->len; i++) {
    Factor factor = g_array_index(all, Factor, i);
    const guint refined = refine(groups, runs, &factor);
    if (refined <= count)
      continue;
    count = refined;
    factor.is_family &=
        count_values(runs, &factor) < count_values(runs, &(Factor){.field = factor.field});
    /* A rate of "inf" has no place on an axis. */
    for (guint run = 0; run < runs->len; run++)
      factor.is_quantity &=
          !isnan(factor_number(&factor, runs->pdata[run])) || factor.unit != UNIT_RATE;
    g_array_append_val(varied, factor);
  }
  return varied;
}

/* NULL unless all runs have this value. */
static char *
shared_text(GPtrArray *runs, const Factor *factor)
{
  JsonNode *node = node_of(factor, runs->pdata[0]);

  if (node == NULL || !JSON_NODE_HOLDS_VALUE(node) || count_values(runs, factor) > 1)
    return NULL;
  return factor_text(factor, runs->pdata[0]);
}

char *
factors_title(GPtrArray *runs)
{
  g_autofree char *scenario = shared_text(runs, &(Factor){.field = "scenario"});
  g_autofree char *platform = shared_text(runs, &(Factor){.field = "platform"});
  g_autofree char *family = shared_text(runs, &(Factor){.field = "platform", .is_family = TRUE});

  return g_strconcat(scenario != NULL ? scenario : "Several scenarios",
                     platform != NULL ? " on "
                     : family != NULL ? " on a "
                                      : NULL,
                     platform != NULL ? platform : family, NULL);
}

static gboolean
is_worth_saying(const Factor *factor, const char *text)
{
  static const char *const plain[][2] = {{"ranks_per_node", "1"},
                                         {"polls", "0"},
                                         {"placement", "block"},
                                         {"root", "0"},
                                         {"compute", "0"}};

  for (gsize i = 0; i < G_N_ELEMENTS(plain); i++)
    if (g_str_equal(factor->field, plain[i][0]) && g_str_equal(text, plain[i][1]))
      return FALSE;
  return !g_str_equal(factor->field, "scenario") && !g_str_equal(factor->field, "platform");
}

/* The --rma preset makes these choices, so they are news only if the command made them again. */
static gboolean
is_changed(const Setting *setting, const char *value, const char *initial, JsonObject *run)
{
  if (setting->type != SETTING_CHOICE || !g_str_has_prefix(setting->name, "rma."))
    return !g_str_equal(value, initial);

  g_autofree char *command = factor_text(&(Factor){.field = "command"}, run);
  g_autofree char *assignment = g_strconcat(setting->name, "=", NULL);
  return strstr(command, assignment) != NULL;
}

static void
append_changed_settings(GString *text, GPtrArray *runs)
{
  gsize count = 0;
  const Setting *settings = settings_table(&count);
  Settings defaults;

  settings_init(&defaults);
  for (gsize i = 0; i < count; i++) {
    const Factor factor = factor_of_setting(&settings[i]);
    g_autofree char *value = shared_text(runs, &factor);
    g_autofree char *initial =
        factor.is_quantity && isfinite(setting_get_number(&settings[i], &defaults))
            ? chart_format(setting_get_number(&settings[i], &defaults), factor.unit)
            : setting_get_text(&settings[i], &defaults);
    if (value != NULL && is_changed(&settings[i], value, initial, runs->pdata[0]))
      g_string_append_printf(text, "%s%s %s", text->len > 0 ? ", " : "", factor.label, value);
  }
}

char *
factors_subtitle(GPtrArray *runs)
{
  GString *text = g_string_new(NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(fields); i++) {
    g_autofree char *value = shared_text(runs, &fields[i]);
    if (value == NULL || !is_worth_saying(&fields[i], value))
      continue;
    g_autofree char *phrase = fields[i].is_quantity ? factor_phrase(&fields[i], runs->pdata[0])
                                                    : g_strjoin(" ", fields[i].label, value, NULL);
    g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "", phrase);
  }
  append_changed_settings(text, runs);
  return g_string_free(text, FALSE);
}
