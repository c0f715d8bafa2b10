#include "sim/program/compiler_run.h"

#include "sim/mpi/missing.h"

#include <stdio.h>
#include <unistd.h>

/* An MPI name, the rest of its clause, and the compiler's guess at what was meant. */
#define MENTION                                                                                    \
  "(P?MPI_[A-Za-z0-9_]+)([^;\\s]*(?: was not declared in this scope| undeclared "                  \
  "\\([^)\\n]*\\))?)(; did you mean "                                                              \
  "[^?\\n]*\\?)?"

static gboolean
note_mention(const GMatchInfo *match, GString *text, gpointer notes)
{
  g_autofree char *name = g_match_info_fetch(match, 1);
  const char *clause = mpi_missing_call(name);
  g_autofree char *whole = g_match_info_fetch(match, 0);

  if (clause != NULL) {
    g_autofree char *note = g_strdup_printf("note: %s is missing: %s\n", name, clause);
    if (strstr(((GString *) notes)->str, note) == NULL)
      g_string_append(notes, note);
    whole[strcspn(whole, ";")] = '\0';
  }
  g_string_append(text, whole);
  return FALSE;
}

static void
print_explained(const char *diagnostics)
{
  g_autoptr(GRegex) mention = g_regex_new(MENTION, G_REGEX_RAW, 0, NULL);
  g_autoptr(GString) notes = g_string_new(NULL);
  g_autofree char *text =
      g_regex_replace_eval(mention, diagnostics, -1, 0, 0, note_mention, notes, NULL);

  fprintf(stderr, "%s%s", text, notes->str);
}

gboolean
compiler_run(char **words, GSpawnFlags flags, int *status, GError **error)
{
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_autofree char *diagnostics = NULL;

  g_strv_builder_add(builder, words[0]);
  if (isatty(STDERR_FILENO)) /* as the compiler would, if it wrote there itself */
    g_strv_builder_add(builder, "-fdiagnostics-color");
  g_strv_builder_addv(builder, (const char **) words + 1);
  g_auto(GStrv) command = g_strv_builder_end(builder);
  if (!g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH | flags, NULL, NULL, NULL,
                    &diagnostics, status, error))
    return FALSE;
  print_explained(diagnostics);
  return TRUE;
}
