/* Columns of text, aligned for a terminal. */
#pragma once

#include <stdio.h>

#include <glib.h>

typedef struct TextTable TextTable;

typedef enum {
  ALIGN_LEFT,
  ALIGN_RIGHT,
} Alignment;

TextTable *text_table_new(void);
void text_table_free(TextTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TextTable, text_table_free)

/* All columns come before the first cell. One whose cells are all empty is not printed. */
void text_table_add_column(TextTable *table, const char *title, Alignment alignment);
/* Cells fill the rows from left to right. NULL is an empty one. */
void text_table_add(TextTable *table, const char *cell);
void text_table_take(TextTable *table, char *cell);
/* A blank line, between two rows. */
void text_table_add_gap(TextTable *table);
void text_table_print(const TextTable *table, FILE *stream);
