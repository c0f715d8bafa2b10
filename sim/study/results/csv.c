#include "sim/study/results/csv.h"

#include "sim/study/results/json_text.h"

void
csv_append_text(GString *csv, const char *text)
{
  g_autoptr(GString) field = g_string_new(text);

  if (*text != '\0' && strchr("=+-@\t\r", *text) != NULL)
    g_string_prepend_c(field, '\'');
  if (strpbrk(text, ",;\"\r\n") == NULL) {
    g_string_append(csv, field->str);
    return;
  }
  g_string_replace(field, "\"", "\"\"", 0);
  g_string_append_printf(csv, "\"%s\"", field->str);
}

typedef void (*CellVisitor)(const char *column, JsonNode *value, gpointer data);

/* Visits the values below a node. `column` holds the node's name, and is left as it was. */
static void
flatten(JsonNode *node, GString *column, CellVisitor visit, gpointer data)
{
  const gsize length = column->len;
  const char *dot = length > 0 ? "." : "";

  if (JSON_NODE_HOLDS_OBJECT(node)) {
    JsonObjectIter members;
    const char *name = NULL;
    JsonNode *value = NULL;
    json_object_iter_init_ordered(&members, json_node_get_object(node));
    while (json_object_iter_next_ordered(&members, &name, &value)) {
      flatten(value, g_string_append(g_string_append(column, dot), name), visit, data);
      g_string_truncate(column, length);
    }
  } else if (JSON_NODE_HOLDS_ARRAY(node)) {
    JsonArray *array = json_node_get_array(node);
    for (guint i = 0; i < json_array_get_length(array); i++) {
      g_string_append_printf(column, "%s%u", dot, i);
      flatten(json_array_get_element(array, i), column, visit, data);
      g_string_truncate(column, length);
    }
  } else {
    visit(column->str, node, data);
  }
}

typedef struct {
  GQueue order;      /* of names */
  GHashTable *links; /* by name, its link in `order` */
  GList *previous;   /* the column of the value before, in this row */
  GHashTable *cells; /* by name, the values of the row being written */
} Columns;

/* A new column goes after the one that came before it, which keeps an object's members together. */
static void
note_column(const char *column, G_GNUC_UNUSED JsonNode *value, gpointer data)
{
  Columns *columns = data;
  GList *link = g_hash_table_lookup(columns->links, column);

  if (link == NULL) {
    link = g_list_prepend(NULL, g_strdup(column));
    g_queue_insert_after_link(&columns->order, columns->previous, link);
    g_hash_table_insert(columns->links, link->data, link);
  }
  columns->previous = link;
}

/* A member that is null in some rows and an object in others needs no column of its own. */
static void
drop_null_objects(Columns *columns)
{
  g_autoptr(GHashTable) objects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (const GList *link = columns->order.head; link != NULL; link = link->next) {
    const char *name = link->data;
    const char *dot = strchr(name, '.');
    if (dot != NULL)
      g_hash_table_add(objects, g_strndup(name, dot - name));
  }
  for (GList *link = columns->order.head, *next = NULL; link != NULL; link = next) {
    next = link->next;
    if (g_hash_table_contains(objects, link->data))
      g_queue_delete_link(&columns->order, link);
  }
}

static void
note_cell(const char *column, JsonNode *value, gpointer data)
{
  g_hash_table_insert(((Columns *) data)->cells, g_strdup(column), value);
}

static void
append_cell(GString *csv, JsonNode *value)
{
  if (value == NULL || JSON_NODE_HOLDS_NULL(value))
    return;
  if (json_node_get_value_type(value) == G_TYPE_STRING)
    csv_append_text(csv, json_node_get_string(value));
  else if (json_node_get_value_type(value) == G_TYPE_BOOLEAN)
    g_string_append(csv, json_node_get_boolean(value) ? "true" : "false");
  else
    json_text_append_number(csv, value);
}

char *
csv_from_objects(JsonArray *objects)
{
  g_autoptr(GHashTable) links = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) cells = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GString) column = g_string_new(NULL);
  Columns columns = {.order = G_QUEUE_INIT, .links = links, .cells = cells};
  GString *csv = g_string_new(NULL);

  for (guint row = 0; row < json_array_get_length(objects); row++) {
    columns.previous = NULL;
    flatten(json_array_get_element(objects, row), column, note_column, &columns);
  }
  drop_null_objects(&columns);
  for (const GList *link = columns.order.head; link != NULL; link = link->next) {
    csv_append_text(csv, link->data);
    g_string_append_c(csv, link->next != NULL ? ',' : '\n');
  }
  for (guint row = 0; row < json_array_get_length(objects); row++) {
    g_hash_table_remove_all(cells);
    flatten(json_array_get_element(objects, row), column, note_cell, &columns);
    for (const GList *link = columns.order.head; link != NULL; link = link->next) {
      append_cell(csv, g_hash_table_lookup(cells, link->data));
      g_string_append_c(csv, link->next != NULL ? ',' : '\n');
    }
  }
  g_queue_clear(&columns.order);
  return g_string_free(csv, FALSE);
}

guint
csv_count_rows(const char *csv)
{
  gboolean is_quoted = FALSE;
  guint lines = 0;

  for (; *csv != '\0'; csv++) {
    is_quoted ^= *csv == '"';
    lines += *csv == '\n' && !is_quoted;
  }
  return MAX(lines, 1) - 1;
}
