/* A trace in the formats of other viewers. */
#pragma once

#include "sim/trace/trace.h"

/* The JSON trace events that Perfetto and chrome://tracing read. */
GBytes *trace_to_perfetto(const Trace *trace);
GBytes *trace_to_paje(const Trace *trace);

/* Appends the text as a JSON string. */
void json_append_string(GString *json, const char *text);
