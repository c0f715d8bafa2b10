/* Text on a chart: how much room it takes, and how to hand it to gnuplot. */
#pragma once

#include <glib.h>

/* Lengths on a chart are pixels of its SVG. */
#define FONT_SIZE 12.0
#define LINE_HEIGHT 17.0

/* An estimate, at FONT_SIZE, that errs on the wide side. */
double text_width(const char *text);
/* The text, without its middle if it is wider than that. */
char *text_fit(const char *text, double width);
/* NULL-ended lines that fit, broken at spaces. */
GStrv text_wrap(const char *text, double width);

/* Appends a string literal, for which gnuplot shows the text and runs nothing. */
void text_append_literal(GString *script, const char *text);
