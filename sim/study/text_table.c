#include "sim/study/text_table.h"

typedef struct {
  Alignment alignment;
  glong width;
  gboolean is_used;
} Column;

struct TextTable {
  GArray *columns;
  GPtrArray *cells; /* the titles are the first row */
  GHashTable *gaps; /* the cells that begin a row after a blank line */
};

TextTable *
text_table_new(void)
{
  TextTable *table = g_new(TextTable, 1);

  table->columns = g_array_new(FALSE, FALSE, sizeof(Column));
  table->cells = g_ptr_array_new_with_free_func(g_free);
  table->gaps = g_hash_table_new(NULL, NULL);
  return table;
}

void
text_table_free(TextTable *table)
{
  g_array_unref(table->columns);
  g_ptr_array_unref(table->cells);
  g_hash_table_unref(table->gaps);
  g_free(table);
}

static glong
text_width(const char *text)
{
  return g_utf8_strlen(text, (gssize) strlen(text));
}

void
text_table_add_column(TextTable *table, const char *title, Alignment alignment)
{
  const Column column = {.alignment = alignment, .width = text_width(title)};

  g_array_append_val(table->columns, column);
  g_ptr_array_add(table->cells, g_strdup(title));
}

void
text_table_take(TextTable *table, char *cell)
{
  Column *column = &g_array_index(table->columns, Column, table->cells->len % table->columns->len);

  if (cell == NULL)
    cell = g_strdup("");
  column->width = MAX(column->width, text_width(cell));
  column->is_used |= *cell != '\0';
  g_ptr_array_add(table->cells, cell);
}

void
text_table_add(TextTable *table, const char *cell)
{
  text_table_take(table, g_strdup(cell));
}

void
text_table_add_gap(TextTable *table)
{
  g_hash_table_add(table->gaps, GUINT_TO_POINTER(table->cells->len));
}

static void
print_row(const TextTable *table, guint first, FILE *stream)
{
  g_autoptr(GString) line = g_string_new(NULL);

  for (guint i = 0; i < table->columns->len; i++) {
    const Column *column = &g_array_index(table->columns, Column, i);
    const char *cell = table->cells->pdata[first + i];
    const int padding = (int) (column->width - text_width(cell));
    if (column->is_used && column->alignment == ALIGN_LEFT)
      g_string_append_printf(line, "%s%*s  ", cell, padding, "");
    else if (column->is_used)
      g_string_append_printf(line, "%*s%s  ", padding, "", cell);
  }
  fprintf(stream, "%s\n", g_strchomp(line->str));
}

void
text_table_print(const TextTable *table, FILE *stream)
{
  for (guint first = 0; first < table->cells->len; first += table->columns->len) {
    if (g_hash_table_contains(table->gaps, GUINT_TO_POINTER(first)))
      fputc('\n', stream);
    print_row(table, first, stream);
  }
}
