/* Parsing the options of any command, with one-line errors. */
#pragma once

#include <glib.h>

/* Rows of a GOptionEntry table. Values stay the bytes that were typed, whatever the locale. */
#define OPTION_FLAG(name, target, help)                                                            \
  {                                                                                                \
    name, 0, 0, G_OPTION_ARG_NONE, target, help, NULL                                              \
  }
#define OPTION_VALUE(name, letter, target, value, help)                                            \
  {                                                                                                \
    name, letter, 0, G_OPTION_ARG_FILENAME, target, help, value                                    \
  }
#define OPTION_REPEATED(name, target, value, help)                                                 \
  {                                                                                                \
    name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, target, help, value                                   \
  }

typedef struct {
  const char *usage; /* what follows "simulate " */
  const char *summary;
  const char *epilogue;        /* may be NULL */
  const GOptionEntry *entries; /* ended by G_OPTION_ENTRY_NULL; may be NULL */
  guint max_operands;
} CommandSyntax;

/* Parses the NULL-ended arguments that follow the command's name, and returns those that are not
 * options, or NULL. On --help it prints the help and exits. */
GStrv command_line_parse(const CommandSyntax *syntax, char *const *arguments, GError **error);
