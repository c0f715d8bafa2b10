/* JSON as text. JSON-GLib holds and parses it, but its generator writes 1e-08 as "1e-08.0", and
 * Jansson's writes 2.5e-7 as 2.4999999999999999e-7. */
#pragma once

#include <json-glib/json-glib.h>

/* The shortest text that reads back as the same number. */
void json_text_append_real(GString *text, double value);
void json_text_append_number(GString *text, JsonNode *number);

/* Containers less than `spread` deep have a member per line; deeper ones stay on one. */
char *json_text_from_object(JsonObject *object, int spread);
/* On one line, with no line end. */
char *json_text_from_node(JsonNode *node);

/* Parses text that holds an object. Errors are ERROR_INPUT and begin with "NAME:LINE: ". */
JsonObject *json_text_parse(const char *name, const char *text, GError **error);

/* These give NULL or NAN for a member that is absent or of another type, or if the object is NULL.
 */
const char *member_string(JsonObject *object, const char *name);
double member_number(JsonObject *object, const char *name);
JsonObject *member_object(JsonObject *object, const char *name);
JsonArray *member_array(JsonObject *object, const char *name);
