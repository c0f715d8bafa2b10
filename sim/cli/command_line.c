#include "sim/cli/command_line.h"

#include <stdio.h>
#include <stdlib.h>

#include "sim/base/error.h"

#define HELP_COLUMN 28

static const GOptionEntry no_entries[] = {G_OPTION_ENTRY_NULL};

static void
print_help(const CommandSyntax *syntax, const GOptionEntry *entries)
{
  printf("Usage: simulate %s\n\n%s\n\nOptions:\n", syntax->usage, syntax->summary);
  for (const GOptionEntry *entry = entries; entry->long_name != NULL; entry++) {
    g_autoptr(GString) names = g_string_new("  ");
    if (entry->short_name != 0)
      g_string_append_printf(names, "-%c, ", entry->short_name);
    g_string_append_printf(names, "--%s %s", entry->long_name,
                           entry->arg_description != NULL ? entry->arg_description : "");
    printf("%-*s%s\n", HELP_COLUMN, names->str, entry->description);
  }
  printf("%-*s%s\n", HELP_COLUMN, "  -h, --help", "show this help");
  if (syntax->epilogue != NULL)
    printf("\n%s\n", syntax->epilogue);
}

static gboolean
unknown_option(const char *argument, const GOptionEntry *entries, GError **error)
{
  g_autofree char *name = g_strndup(argument, strcspn(argument, "="));
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

  for (const GOptionEntry *entry = entries; entry->long_name != NULL; entry++) {
    g_autofree char *known = g_strconcat("--", entry->long_name, NULL);
    g_strv_builder_add(builder, known);
  }
  g_strv_builder_add(builder, "--help");
  g_auto(GStrv) names = g_strv_builder_end(builder);
  const char *nearest = nearest_name(name, (const char *const *) names);
  if (nearest == NULL)
    return error_input(error, "unknown option '%s'; --help lists the options", name);
  return error_input(error, "unknown option '%s'; did you mean '%s'?", name, nearest);
}

static const GOptionEntry *
find_entry(const char *argument, const GOptionEntry *entries)
{
  const gsize length = strcspn(argument, "=");

  for (const GOptionEntry *entry = entries; entry->long_name != NULL; entry++) {
    if (argument[1] == '-' ? length == 2 + strlen(entry->long_name) &&
                                 g_str_has_prefix(argument + 2, entry->long_name)
                           : argument[1] == entry->short_name)
      return entry;
  }
  return NULL;
}

/* The value in `--ranks=16` or `-n16`, or NULL. mpirun's `-np` is `-n`. */
static const char *
attached_value(const char *argument)
{
  if (argument[1] != '-')
    return argument[2] == '\0' || g_str_equal(argument, "-np") ? NULL : argument + 2;
  const char *equals = strchr(argument, '=');
  return equals != NULL ? equals + 1 : NULL;
}

/* Writes the option at the cursor as `--name` or `--name=value`, and moves past it. GOption itself
 * would take the next option for a missing value, and cannot suggest a name. */
static char *
take_option(char *const **cursor, const GOptionEntry *entries, GError **error)
{
  const char *argument = *(*cursor)++;
  const GOptionEntry *entry = find_entry(argument, entries);
  const char *value = attached_value(argument);

  if (entry == NULL) {
    unknown_option(argument, entries, error);
  } else if (entry->arg == G_OPTION_ARG_NONE) {
    if (value == NULL)
      return g_strconcat("--", entry->long_name, NULL);
    error_input(error, "--%s takes no value", entry->long_name);
  } else {
    if (value == NULL && **cursor != NULL && !g_str_has_prefix(**cursor, "--"))
      value = *(*cursor)++;
    if (value != NULL && *value != '\0')
      return g_strconcat("--", entry->long_name, "=", value, NULL);
    error_input(error, "--%s needs a value: %s", entry->long_name, entry->arg_description);
  }
  return NULL;
}

static gboolean
store_options(GStrvBuilder *builder, const GOptionEntry *entries, GError **error)
{
  g_auto(GStrv) options = g_strv_builder_end(builder);
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);

  g_option_context_set_help_enabled(context, FALSE);
  g_option_context_add_main_entries(context, entries, NULL);
  return g_option_context_parse_strv(context, &options, error);
}

GStrv
command_line_parse(const CommandSyntax *syntax, char *const *arguments, GError **error)
{
  const GOptionEntry *entries = syntax->entries != NULL ? syntax->entries : no_entries;
  g_autoptr(GStrvBuilder) options = g_strv_builder_new();
  g_autoptr(GStrvBuilder) operands = g_strv_builder_new();
  guint operand_count = 0;

  g_strv_builder_add(options, "simulate");
  while (*arguments != NULL) {
    const char *argument = *arguments;
    if (g_str_equal(argument, "--help") || g_str_equal(argument, "-h")) {
      print_help(syntax, entries);
      exit(EXIT_SUCCESS);
    }
    if (argument[0] == '-' && argument[1] != '\0') {
      g_autofree char *option = take_option(&arguments, entries, error);
      if (option == NULL)
        return NULL;
      g_strv_builder_add(options, option);
    } else if (operand_count++ < syntax->max_operands) {
      g_strv_builder_add(operands, *arguments++);
    } else {
      error_input(error, "unexpected argument '%s'; usage: simulate %s", argument, syntax->usage);
      return NULL;
    }
  }
  return store_options(options, entries, error) ? g_strv_builder_end(operands) : NULL;
}
