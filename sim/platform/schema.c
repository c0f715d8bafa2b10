#include "sim/platform/schema.h"

#include "sim/base/error.h"
#include "sim/base/units.h"
#include "sim/platform/quantity.h"
#include "sim/platform/zones.h"

typedef enum {
  VALUE_TEXT,
  VALUE_NAME,
  VALUE_CHOICE,
  VALUE_LATENCY,
  VALUE_BANDWIDTH,
  VALUE_SPEEDS,
  VALUE_UNUSED,  /* means nothing to a network */
  VALUE_PROFILE, /* a file of changes over time */
} ValueKind;

typedef struct {
  const char *name;
  ValueKind kind;
  gboolean required;
  const char *choices; /* as SimGrid spells them, with a space between */
} AttributeRule;

typedef struct {
  const char *tag;
  const char *parents; /* with a space between */
  AttributeRule attributes[20];
} ElementRule;

/* clang-format off */
#define NEED(name, kind) {name, VALUE_##kind, TRUE, NULL}
#define MAY(name, kind) {name, VALUE_##kind, FALSE, NULL}
#define ONE_OF(name, choices) {name, VALUE_CHOICE, FALSE, choices}
#define ENDS NEED("src", NAME), NEED("dst", NAME)
#define GATEWAYS NEED("gw_src", NAME), NEED("gw_dst", NAME)
#define HOST_RANGE NEED("id", NAME), NEED("prefix", TEXT), NEED("suffix", TEXT), \
  NEED("radical", NAME), NEED("speed", SPEEDS), NEED("bw", BANDWIDTH), NEED("lat", LATENCY)
#define HOST_PROFILES MAY("speed_file", PROFILE), MAY("availability_file", PROFILE), \
  MAY("state_file", PROFILE)

static const ElementRule rules[] = {
  {"platform", "", {MAY("version", TEXT)}},
  {"config", "platform", {MAY("id", UNUSED)}},
  {"prop", "platform config zone cluster host link", {NEED("id", NAME), NEED("value", TEXT)}},
  {"zone", "platform zone", {NEED("id", NAME),
    {"routing", VALUE_CHOICE, TRUE, "Full Floyd Dijkstra DijkstraCache Cluster Vivaldi None Wifi"}}},
  {"cluster", "platform zone", {HOST_RANGE, MAY("core", UNUSED),
    ONE_OF("sharing_policy", "SHARED SPLITDUPLEX FULLDUPLEX FATPIPE"),
    ONE_OF("topology", "FLAT TORUS FAT_TREE DRAGONFLY"), MAY("topo_parameters", TEXT),
    MAY("bb_bw", BANDWIDTH), MAY("bb_lat", LATENCY), ONE_OF("bb_sharing_policy", "SHARED FATPIPE"),
    MAY("router_id", TEXT), MAY("limiter_link", BANDWIDTH),
    MAY("loopback_bw", UNUSED), MAY("loopback_lat", UNUSED)}},
  {"cabinet", "zone", {HOST_RANGE}},
  {"host", "zone", {NEED("id", NAME), NEED("speed", SPEEDS), MAY("core", UNUSED),
    MAY("pstate", UNUSED), MAY("coordinates", TEXT), HOST_PROFILES}},
  {"peer", "zone", {NEED("id", NAME), NEED("speed", SPEEDS), NEED("bw_in", BANDWIDTH),
    NEED("bw_out", BANDWIDTH), MAY("lat", UNUSED), MAY("coordinates", TEXT), HOST_PROFILES}},
  {"router", "zone", {NEED("id", NAME), MAY("coordinates", TEXT)}},
  {"link", "zone", {NEED("id", NAME),
    ONE_OF("sharing_policy", "SHARED SPLITDUPLEX FULLDUPLEX FATPIPE WIFI"),
    NEED("bandwidth", BANDWIDTH), MAY("latency", LATENCY), MAY("bandwidth_file", PROFILE),
    MAY("latency_file", PROFILE), MAY("state_file", PROFILE)}},
  {"backbone", "zone", {NEED("id", NAME), NEED("bandwidth", BANDWIDTH), NEED("latency", LATENCY)}},
  {"host_link", "zone", {NEED("id", NAME), NEED("up", NAME), NEED("down", NAME)}},
  {"route", "zone", {ENDS, ONE_OF("symmetrical", "YES NO")}},
  {"zoneRoute", "zone", {ENDS, GATEWAYS, ONE_OF("symmetrical", "YES NO")}},
  {"bypassRoute", "zone", {ENDS}},
  {"bypassZoneRoute", "zone", {ENDS, GATEWAYS}},
  {"link_ctn", "route zoneRoute bypassRoute bypassZoneRoute",
    {NEED("id", NAME), ONE_OF("direction", "UP DOWN NONE")}},
};
/* clang-format on */

static const char *const old_tags[][2] = {
    {"AS", "zone"}, {"ASroute", "zoneRoute"}, {"bypassASroute", "bypassZoneRoute"}};
static const char unused_tags[] =
    "actor process random disk storage storage_type mount trace trace_connect";

/* The word of the list that is `word` in any letter case, or NULL. */
static char *
find_word(const char *list, const char *word)
{
  for (const char *start = list; *start != '\0'; start += strspn(start, " ")) {
    const gsize length = strcspn(start, " ");
    if (length == strlen(word) && g_ascii_strncasecmp(start, word, length) == 0)
      return g_strndup(start, length);
    start += length;
  }
  return NULL;
}

static gboolean
has_word(const char *list, const char *word)
{
  g_autofree char *found = find_word(list, word);
  return found != NULL;
}

static void
warn(GPtrArray *warnings, const Element *element, const char *what, const char *why)
{
  g_autofree char *text = g_strdup_printf("%s is ignored: %s", what, why);
  element_warn(element, warnings, text);
}

static const char no_profiles[] = "hosts and links never fail or change speed";

/* ---- Attributes ---- */

static gboolean
clean_choice(Element *element, const AttributeRule *rule, GError **error)
{
  const char *text = element_get(element, rule->name);
  g_autofree char *choice = find_word(rule->choices, text);
  if (choice == NULL) {
    g_auto(GStrv) names = g_strsplit(rule->choices, " ", -1);
    return error_unknown_name(error, "value", text, (const char *const *) names);
  }
  element_set(element, rule->name, strcmp(choice, "FULLDUPLEX") == 0 ? "SPLITDUPLEX" : choice);
  return TRUE;
}

static void
set_quantity(Element *element, const char *name, double value, const char *unit)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *text =
      g_strconcat(g_ascii_formatd(number, sizeof number, "%.15g", value), unit, NULL);
  element_set(element, name, text);
}

static gboolean
clean_latency(Element *element, const char *name, GError **error)
{
  double seconds;
  if (!quantity_parse(QUANTITY_TIME, element_get(element, name), &seconds, error))
    return FALSE;
  set_quantity(element, name, (double) time_from_seconds(seconds) / (double) TIME_NS, "ns");
  return TRUE;
}

static gboolean
clean_bandwidth(Element *element, const AttributeRule *rule, GError **error)
{
  double rate;
  if (!quantity_parse(QUANTITY_BANDWIDTH, element_get(element, rule->name), &rate, error))
    return FALSE;
  if (rate == 0 && !rule->required) /* SimGrid's way to say that there is no such link */
    element_set(element, rule->name, NULL);
  else if (rate < 1)
    return error_input(error, rate == 0 ? "a bandwidth may not be zero"
                                        : "a bandwidth must be at least 1Bps");
  else
    set_quantity(element, rule->name, rate, "Bps");
  return TRUE;
}

/* A rank's computation is given in seconds, so any speed will do once it is known to be one. */
static gboolean
clean_speeds(Element *element, const char *name, GError **error)
{
  g_auto(GStrv) speeds = g_strsplit(element_get(element, name), ",", -1);
  double speed;
  for (char **text = speeds; *text != NULL; text++)
    if (!quantity_parse(QUANTITY_SPEED, *text, &speed, error))
      return FALSE;
  element_set(element, name, "1Gf");
  return TRUE;
}

static gboolean
clean_value(Element *element, const AttributeRule *rule, GPtrArray *warnings, GError **error)
{
  switch (rule->kind) {
  case VALUE_NAME:
    return *element_get(element, rule->name) != '\0' || error_input(error, "it may not be empty");
  case VALUE_CHOICE:
    return clean_choice(element, rule, error);
  case VALUE_LATENCY:
    return clean_latency(element, rule->name, error);
  case VALUE_BANDWIDTH:
    return clean_bandwidth(element, rule, error);
  case VALUE_SPEEDS:
    return clean_speeds(element, rule->name, error);
  case VALUE_PROFILE:
    warn(warnings, element, rule->name, no_profiles);
    G_GNUC_FALLTHROUGH;
  case VALUE_UNUSED:
    element_set(element, rule->name, NULL);
    break;
  case VALUE_TEXT:
    break;
  }
  return TRUE;
}

static gboolean
check_attribute_names(const Element *element, const ElementRule *rule, GError **error)
{
  const char *names[G_N_ELEMENTS(rule->attributes) + 1] = {NULL};
  for (gsize i = 0; i < G_N_ELEMENTS(rule->attributes); i++)
    names[i] = rule->attributes[i].name;

  for (guint i = 0; i < element->attributes->len; i++) {
    const char *name = g_array_index(element->attributes, Attribute, i).name;
    if (!g_strv_contains(names, name)) {
      error_unknown_name(error, "attribute", name, names);
      return element_blame(element, error);
    }
  }
  return TRUE;
}

static gboolean
clean_attributes(Element *element, const ElementRule *rule, GPtrArray *warnings, GError **error)
{
  if (!check_attribute_names(element, rule, error))
    return FALSE;
  for (const AttributeRule *attribute = rule->attributes; attribute->name != NULL; attribute++) {
    const char *name = attribute->name;
    if (attribute->required && !element_has(element, name))
      return element_fail(element, error, "<%s> needs the attribute %s", element->tag, name);
    if (!attribute->required && *element_get(element, name) == '\0') {
      element_set(element, name, NULL);
    } else if (!clean_value(element, attribute, warnings, error)) {
      g_prefix_error(error, "%s=\"%.80s\": ", name, element_get(element, name));
      return element_blame(element, error);
    }
  }
  return TRUE;
}

/* ---- Elements ---- */

static const ElementRule *
find_rule(Element *element, GError **error)
{
  const char *tags[G_N_ELEMENTS(rules) + 1] = {NULL};
  for (gsize i = 0; i < G_N_ELEMENTS(old_tags); i++) {
    if (element_is(element, old_tags[i][0])) {
      g_free(element->tag);
      element->tag = g_strdup(old_tags[i][1]);
    }
  }
  for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
    if (element_is(element, rules[i].tag))
      return &rules[i];
    tags[i] = rules[i].tag;
  }

  if (element_is(element, "include"))
    error_input(error, "SimGrid no longer reads <include>; paste that file's zones here");
  else
    error_unknown_name(error, "element", element->tag, tags);
  element_blame(element, error);
  return NULL;
}

/* SimGrid wants a zone's properties, then its members, then its routes. */
static int
stage(const Element *element)
{
  return element_is(element, "prop") ? 0 : element_has(element, "src") ? 2 : 1;
}

static int
compare_stages(gconstpointer a, gconstpointer b)
{
  return stage(*(Element *const *) a) - stage(*(Element *const *) b);
}

/* It lists a bandwidth for each quality of signal, and a station starts at the first. */
static void
share_wifi_link(Element *link, GPtrArray *warnings)
{
  const char *rates = element_get(link, "bandwidth");
  g_autofree char *first = g_strndup(rates, strcspn(rates, ",;"));

  element_set(link, "bandwidth", first);
  element_set(link, "sharing_policy", "SHARED");
  element_warn(link, warnings, "Wi-Fi is not modelled: this is a shared link at its first rate");
}

static gboolean
clean_element(Element *element, GPtrArray *warnings, GError **error)
{
  const ElementRule *rule = find_rule(element, error);
  if (rule == NULL)
    return FALSE;
  if (element->parent != NULL && !has_word(rule->parents, element->parent->tag))
    return element_fail(element, error, "<%s> cannot stand inside <%s>", element->tag,
                        element->parent->tag);
  if (element_is(element, "link") &&
      g_ascii_strcasecmp(element_get(element, "sharing_policy"), "WIFI") == 0)
    share_wifi_link(element, warnings);
  if (!clean_attributes(element, rule, warnings, error))
    return FALSE;
  if (element_is(element, "link") && !element_has(element, "latency"))
    element_set(element, "latency", "0ns"); /* the format's default, which SimGrid's parser lacks */
  if (element_is(element, "cluster") && !strcmp(element_get(element, "sharing_policy"), "FATPIPE"))
    warn(warnings, element, "FATPIPE", "SimGrid makes a cluster's own links SHARED instead");

  for (guint i = 0; i < element->children->len;) {
    Element *child = element->children->pdata[i];
    if (element_is(child, "trace_connect"))
      warn(warnings, child, "<trace_connect>", no_profiles);
    if (has_word(unused_tags, child->tag))
      g_ptr_array_remove_index(element->children, i);
    else if (clean_element(child, warnings, error))
      i++;
    else
      return FALSE;
  }
  if (element_is(element, "zone") && !zone_adapt_routing(element, warnings, error))
    return FALSE;
  g_ptr_array_sort(element->children, compare_stages);
  return TRUE;
}

/* ---- The top of the file ---- */

static gboolean
clean_version(Element *root, GError **error)
{
  const double version = g_ascii_strtod(element_get(root, "version"), NULL);
  if (element_has(root, "version") && !(version >= 4 && version < 5))
    return element_fail(
        root, error,
        "version=\"%.20s\": we read 4 and 4.1; simgrid_update_xml converts older files",
        element_get(root, "version"));
  element_set(root, "version", "4.1");
  return TRUE;
}

/* Hands the properties that stand outside the top zone to it. SimGrid's own options, which have a
 * slash or are no setting of ours, must not reach it: they would undo our exact network model. */
static void
adopt_properties(Element *top, Element *holder, GPtrArray *warnings)
{
  for (guint i = 0; i < holder->children->len;) {
    Element *property = holder->children->pdata[i];
    const char *id = element_get(property, "id");
    if (element_is(property, "prop") && strchr(id, '/') == NULL) {
      property->parent = top;
      g_ptr_array_insert(top->children, 0, g_ptr_array_steal_index(holder->children, i));
      continue;
    }
    if (element_is(property, "prop") &&
        (g_str_has_prefix(id, "network/") || g_str_has_prefix(id, "smpi/")))
      warn(warnings, property, id, "the network model is chosen by --network and the settings");
    i++;
  }
}

static gboolean
keep_only_top_zone(Element *root, GPtrArray *warnings, GError **error)
{
  Element *top = NULL;
  for (guint i = 0; i < root->children->len; i++) {
    Element *child = root->children->pdata[i];
    if (!element_is(child, "zone") && !element_is(child, "cluster"))
      continue;
    if (top != NULL)
      return element_fail(child, error,
                          "there is no route between '%s' and '%s': put both in one "
                          "<zone>, with a <zoneRoute>",
                          element_get(top, "id"), element_get(child, "id"));
    top = child;
  }
  if (top == NULL)
    return element_fail(root, error, "the platform has no hosts");

  adopt_properties(top, root, warnings);
  for (guint i = root->children->len; i-- > 0;) {
    if (root->children->pdata[i] != top) {
      adopt_properties(top, root->children->pdata[i], warnings);
      g_ptr_array_remove_index(root->children, i);
    }
  }
  return TRUE;
}

gboolean
schema_clean(Element *root, GPtrArray *warnings, GError **error)
{
  if (!element_is(root, "platform"))
    return element_fail(root, error, "a SimGrid platform begins with <platform>, not <%s>",
                        root->tag);
  return clean_version(root, error) && clean_element(root, warnings, error) &&
         keep_only_top_zone(root, warnings, error);
}
