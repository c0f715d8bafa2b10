#include "sim/study/results/json_text.h"

#include <float.h>
#include <math.h>

#include "sim/base/error.h"

/* JSON-GLib's parser recurses without a limit of its own. */
#define DEPTH_LIMIT 32

/* ---- Writing ---- */

void
json_text_append_real(GString *text, double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  for (int precision = DBL_DIG; precision <= DBL_DECIMAL_DIG; precision++) {
    g_snprintf(digits, sizeof digits, "%.*g", precision, value);
    if (g_ascii_strtod(digits, NULL) == value)
      break;
  }
  g_string_append(text, isfinite(value) ? digits : "null");
}

void
json_text_append_number(GString *text, JsonNode *number)
{
  if (json_node_get_value_type(number) == G_TYPE_INT64)
    g_string_append_printf(text, "%" G_GINT64_FORMAT, json_node_get_int(number));
  else
    json_text_append_real(text, json_node_get_double(number));
}

static void
append_string(GString *text, const char *string)
{
  g_autofree char *valid = g_utf8_make_valid(string, -1);

  g_string_append_c(text, '"');
  for (const char *at = valid; *at != '\0'; at++) {
    if (*at == '"' || *at == '\\')
      g_string_append_printf(text, "\\%c", *at);
    else if (*at == '\n')
      g_string_append(text, "\\n");
    else if (g_ascii_iscntrl(*at))
      g_string_append_printf(text, "\\u%04x", (guint) *at);
    else
      g_string_append_c(text, *at);
  }
  g_string_append_c(text, '"');
}

static void
begin_member(GString *text, guint index, int depth, int spread)
{
  if (index > 0)
    g_string_append(text, depth < spread ? "," : ", ");
  if (depth < spread)
    g_string_append_printf(text, "\n%*s", 2 * (depth + 1), "");
}

static void
end_container(GString *text, char bracket, guint members, int depth, int spread)
{
  if (members > 0 && depth < spread)
    g_string_append_printf(text, "\n%*s", 2 * depth, "");
  g_string_append_c(text, bracket);
}

static void append_node(GString *text, JsonNode *node, int depth, int spread);

static void
append_object(GString *text, JsonObject *object, int depth, int spread)
{
  JsonObjectIter members;
  const char *name = NULL;
  JsonNode *value = NULL;
  guint count = 0;

  g_string_append_c(text, '{');
  json_object_iter_init_ordered(&members, object);
  while (json_object_iter_next_ordered(&members, &name, &value)) {
    begin_member(text, count++, depth, spread);
    append_string(text, name);
    g_string_append(text, ": ");
    append_node(text, value, depth + 1, spread);
  }
  end_container(text, '}', count, depth, spread);
}

static void
append_array(GString *text, JsonArray *array, int depth, int spread)
{
  const guint count = json_array_get_length(array);

  g_string_append_c(text, '[');
  for (guint i = 0; i < count; i++) {
    begin_member(text, i, depth, spread);
    append_node(text, json_array_get_element(array, i), depth + 1, spread);
  }
  end_container(text, ']', count, depth, spread);
}

static void
append_node(GString *text, JsonNode *node, int depth, int spread)
{
  if (JSON_NODE_HOLDS_OBJECT(node))
    append_object(text, json_node_get_object(node), depth, spread);
  else if (JSON_NODE_HOLDS_ARRAY(node))
    append_array(text, json_node_get_array(node), depth, spread);
  else if (JSON_NODE_HOLDS_NULL(node))
    g_string_append(text, "null");
  else if (json_node_get_value_type(node) == G_TYPE_STRING)
    append_string(text, json_node_get_string(node));
  else if (json_node_get_value_type(node) == G_TYPE_BOOLEAN)
    g_string_append(text, json_node_get_boolean(node) ? "true" : "false");
  else
    json_text_append_number(text, node);
}

char *
json_text_from_object(JsonObject *object, int spread)
{
  GString *text = g_string_new(NULL);

  append_object(text, object, 0, spread);
  g_string_append_c(text, '\n');
  return g_string_free(text, FALSE);
}

char *
json_text_from_node(JsonNode *node)
{
  GString *text = g_string_new(NULL);

  append_node(text, node, 0, 0);
  return g_string_free(text, FALSE);
}

/* ---- Reading ---- */

/* Refuses at once, however long the text is, what is cut short or nested too deeply. */
static gboolean
check_outline(const char *name, const char *text, GError **error)
{
  gboolean in_string = FALSE;
  int depth = 0;
  int line = 1;

  for (const char *at = text; *at != '\0'; at++) {
    if (*at == '\n')
      line += at[1] != '\0';
    else if (in_string && *at == '\\' && at[1] != '\0')
      at++;
    else if (*at == '"')
      in_string = !in_string;
    else if (!in_string && (*at == '\'' || *at == '/' || *at == '#'))
      return error_input(error, "%s:%d: not valid JSON: unexpected %c", name, line, *at);
    else if (!in_string && (*at == '}' || *at == ']') && --depth <= 0 &&
             at[1 + strspn(at + 1, " \t\n")] != '\0')
      return error_input(error, "%s:%d: more text follows the end of the JSON", name, line);
    else if (!in_string && (*at == '{' || *at == '[') && ++depth > DEPTH_LIMIT)
      return error_input(error, "%s:%d: nested more than %d deep", name, line, DEPTH_LIMIT);
  }
  return depth <= 0 || error_input(error, "%s:%d: the file is cut short", name, line);
}

JsonObject *
json_text_parse(const char *name, const char *text, GError **error)
{
  g_autoptr(JsonParser) parser = json_parser_new();
  g_autoptr(GError) cause = NULL;
  const char first = text[strspn(text, " \t\n")];

  if (first != '{') {
    error_input(error, "%s:1: %s", name, first == '\0' ? "the file is empty" : "not a JSON object");
    return NULL;
  }
  if (!check_outline(name, text, error))
    return NULL;
  if (!json_parser_load_from_data(parser, text, -1, &cause)) {
    const char *place = strchr(cause->message, ':'); /* after "<data>" */
    error_input(error, "%s%s", name, place != NULL ? place : ":1: not valid JSON");
    return NULL;
  }
  return json_node_dup_object(json_parser_get_root(parser));
}

static JsonNode *
member_of_type(JsonObject *object, const char *name, GType type)
{
  JsonNode *node = object != NULL ? json_object_get_member(object, name) : NULL;
  return node != NULL && json_node_get_value_type(node) == type ? node : NULL;
}

const char *
member_string(JsonObject *object, const char *name)
{
  JsonNode *node = member_of_type(object, name, G_TYPE_STRING);
  return node != NULL ? json_node_get_string(node) : NULL;
}

double
member_number(JsonObject *object, const char *name)
{
  JsonNode *node = member_of_type(object, name, G_TYPE_DOUBLE);

  if (node == NULL)
    node = member_of_type(object, name, G_TYPE_INT64);
  return node != NULL ? json_node_get_double(node) : NAN;
}

JsonObject *
member_object(JsonObject *object, const char *name)
{
  JsonNode *node = member_of_type(object, name, JSON_TYPE_OBJECT);
  return node != NULL ? json_node_get_object(node) : NULL;
}

JsonArray *
member_array(JsonObject *object, const char *name)
{
  JsonNode *node = member_of_type(object, name, JSON_TYPE_ARRAY);
  return node != NULL ? json_node_get_array(node) : NULL;
}
