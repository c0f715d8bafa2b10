/* Results as CSV. */
#pragma once

#include <json-glib/json-glib.h>

/* Appends text as one field: quoted as RFC 4180 asks, and never a spreadsheet's formula. */
void csv_append_text(GString *csv, const char *text);

/* A header and a row for each object. Nested members become columns such as `overlap.osu`. */
char *csv_from_objects(JsonArray *objects);
/* The rows of such a text, without its header. */
guint csv_count_rows(const char *csv);
