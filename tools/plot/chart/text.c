#include "tools/plot/chart/text.h"

/* Invisible, and keeps gnuplot from seeing "&#x" or "\U+" as the start of a character's code. */
#define WORD_JOINER "\u2060"

/* In DejaVu Sans, as a share of the font's size. */
static double
character_width(gunichar c)
{
  if (c < 128 && strchr(" .,:;'|!/()[]-fijlrt", (int) c) != NULL)
    return 0.37;
  if (g_unichar_iswide(c) || (c < 128 && strchr("mwMW%@", (int) c) != NULL))
    return 1;
  return g_unichar_islower(c) || g_unichar_isdigit(c) ? 0.64 : 0.78;
}

double
text_width(const char *text)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  double width = 0;

  for (const char *c = valid; *c != '\0'; c = g_utf8_next_char(c))
    width += character_width(g_utf8_get_char(c)) * FONT_SIZE;
  return width;
}

char *
text_fit(const char *text, double width)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  const glong length = g_utf8_strlen(valid, -1);
  char *fitted = g_strdup(valid);

  for (glong half = MIN(length, (glong) width) / 2; half > 0 && text_width(fitted) > width;
       half--) {
    g_autofree char *start = g_utf8_substring(valid, 0, half);
    g_free(fitted);
    fitted = g_strconcat(start, "…", g_utf8_offset_to_pointer(valid, length - half), NULL);
  }
  return fitted;
}

GStrv
text_wrap(const char *text, double width)
{
  g_auto(GStrv) words = g_strsplit(text, " ", -1);
  g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
  g_autoptr(GString) line = g_string_new(NULL);

  for (char **word = words; *word != NULL; word++) {
    g_autofree char *fitted = text_fit(*word, width);
    if (line->len > 0 && text_width(line->str) + text_width(" ") + text_width(fitted) > width) {
      g_strv_builder_add(lines, line->str);
      g_string_truncate(line, 0);
    }
    g_string_append_printf(line, "%s%s", line->len > 0 ? " " : "", fitted);
  }
  if (line->len > 0)
    g_strv_builder_add(lines, line->str);
  return g_strv_builder_end(lines);
}

/* gnuplot looks for `commands` and @macros before it reads a line, and pairs quotes in its own way
 * as it does. Octal escapes are decoded only after that. One that starts with 0 takes 4 digits. */
void
text_append_literal(GString *script, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);

  g_string_append_c(script, '"');
  for (const char *next = valid; *next != '\0'; next = g_utf8_next_char(next)) {
    const gunichar c = g_utf8_get_char(next);
    if (c < 128 && strchr("\"'`@\\", (int) c) != NULL)
      g_string_append_printf(script, "\\%04o", c);
    else
      g_string_append_unichar(script, g_unichar_isprint(c) ? c : ' ');
    if (g_str_has_prefix(next, "&#") || g_str_has_prefix(next, "\\U"))
      g_string_append(script, WORD_JOINER);
  }
  g_string_append_c(script, '"');
}
