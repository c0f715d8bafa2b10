/* A trace and its viewer as one HTML file that needs no other. */
#pragma once

#include "sim/trace/trace.h"

GBytes *trace_to_html(const Trace *trace);
