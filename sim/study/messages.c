#include "sim/study/messages.h"

#include <stdio.h>

static void
say(const char *prefix, const char *text)
{
  /* Keeps the order of the two streams when they go to one file. */
  fflush(stdout);
  fprintf(stderr, "simulate: %s%s\n", prefix, text);
}

void
say_error(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  say("", g_strchomp(text));
}

void
say_note(const char *format, ...)
{
  static GHashTable *given;
  va_list arguments;
  va_start(arguments, format);
  char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  if (given == NULL)
    given = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  if (g_hash_table_add(given, text))
    say("note: ", text);
}

static GArray *warnings;

void
say_warning(const char *kind, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  const SaidWarning warning = {kind, g_intern_string(text)};

  for (guint i = 0; said_warning(i) != NULL; i++)
    if (said_warning(i)->message == warning.message)
      return;
  if (warnings == NULL)
    warnings = g_array_new(FALSE, FALSE, sizeof(SaidWarning));
  g_array_append_val(warnings, warning);
  say_note("%s", text);
}

const SaidWarning *
said_warning(guint index)
{
  return warnings != NULL && index < warnings->len ? &g_array_index(warnings, SaidWarning, index)
                                                   : NULL;
}
