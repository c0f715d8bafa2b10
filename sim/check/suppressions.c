#include "sim/check/suppressions.h"

#include "sim/base/error.h"
#include "sim/base/text_file.h"
#include "sim/check/rules.h"
#include "sim/check/source_lines.h"

#define FILE_LIMIT ((gsize) 1 << 20)
#define ANY_KIND "*"

typedef struct {
  char *kind;
  char *name;      /* a pattern for a function or a file; NULL for any place */
  char *path_tail; /* the same, for the end of a file's path */
  int line;        /* or 0 */
} Suppression;

struct Suppressions {
  GArray *all;
};

static void
suppression_clear(gpointer data)
{
  Suppression *suppression = data;

  g_free(suppression->kind);
  g_free(suppression->name);
  g_free(suppression->path_tail);
}

void
suppressions_free(Suppressions *suppressions)
{
  g_array_unref(suppressions->all);
  g_free(suppressions);
}

static gboolean
check_kind(const char *kind, GError **error)
{
  const char *kinds[RULE_COUNT + 5] = {WARNING_UNSAFE, WARNING_LEAK, WARNING_THREADS};
  int count = 3;

  if (g_str_equal(kind, rule_info(RULE_DEADLOCK)->name))
    return error_input(error, "a deadlock ends the run, so it cannot be suppressed");
  for (Rule rule = 0; rule < RULE_COUNT; rule++)
    if (rule != RULE_DEADLOCK)
      kinds[count++] = rule_info(rule)->name;
  kinds[count] = ANY_KIND;
  return g_strv_contains(kinds, kind) || error_unknown_name(error, "rule", kind, kinds);
}

static void
read_place(Suppression *suppression, char *place)
{
  char *colon = strrchr(place, ':');
  guint64 line;

  if (colon != NULL && g_ascii_string_to_unsigned(colon + 1, 10, 1, G_MAXINT, &line, NULL)) {
    suppression->line = (int) line;
    *colon = '\0';
  }
  suppression->name = g_strdup(place);
  suppression->path_tail = g_strconcat("*/", place + (g_str_has_prefix(place, "./") ? 2 : 0), NULL);
}

static gboolean
read_line(Suppressions *suppressions, char *line, GError **error)
{
  char *comment = strstr(g_strchug(g_strdelimit(line, "\t", ' ')), " #");

  if (comment != NULL)
    *comment = '\0';
  if (*g_strchomp(line) == '\0' || *line == '#')
    return TRUE;

  const gsize length = strcspn(line, " :");
  char *place = line + length + strspn(line + length, " :");
  Suppression suppression = {.kind = g_ascii_strdown(line, (gssize) length)};
  if (*place != '\0')
    read_place(&suppression, place);
  g_array_append_val(suppressions->all, suppression);
  return check_kind(suppression.kind, error);
}

Suppressions *
suppressions_read(const char *path, GError **error)
{
  g_autofree char *text = text_file_read(path, FILE_LIMIT, error);
  if (text == NULL)
    return NULL;

  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  g_autoptr(Suppressions) suppressions = g_new(Suppressions, 1);
  suppressions->all = g_array_new(FALSE, FALSE, sizeof(Suppression));
  g_array_set_clear_func(suppressions->all, suppression_clear);
  for (int i = 0; lines[i] != NULL; i++)
    if (!read_line(suppressions, lines[i], error)) {
      g_prefix_error(error, "%s:%d: ", path, i + 1);
      return NULL;
    }
  return g_steal_pointer(&suppressions);
}

static gboolean
names_place(const Suppression *suppression, const SourcePlace *place)
{
  if (suppression->line != 0 && suppression->line != place->line->line)
    return FALSE;
  if (g_pattern_match_simple(suppression->name, place->line->file) ||
      (place->function != NULL && g_pattern_match_simple(suppression->name, place->function)))
    return TRUE;
  g_autofree char *path = g_canonicalize_filename(place->line->file, NULL);
  return g_pattern_match_simple(suppression->name, path) ||
         g_pattern_match_simple(suppression->path_tail, path);
}

static gboolean
names_party(const Suppression *suppression, const Party *party)
{
  const GArray *places = source_places(party->site);

  for (guint i = 0; suppression->name != NULL && i < places->len; i++)
    if (names_place(suppression, &g_array_index(places, SourcePlace, i)))
      return TRUE;
  return suppression->name == NULL;
}

gboolean
suppressions_match(const Suppressions *suppressions, const char *kind, const Party *parties,
                   int count)
{
  for (guint i = 0; i < suppressions->all->len; i++) {
    const Suppression *suppression = &g_array_index(suppressions->all, Suppression, i);
    if (!g_str_equal(suppression->kind, kind) && !g_str_equal(suppression->kind, ANY_KIND))
      continue;
    for (int j = 0; j < count; j++)
      if (names_party(suppression, &parties[j]))
        return TRUE;
  }
  return FALSE;
}

char *
suppression_for(const char *kind, const Party *party)
{
  const SourceLine *line = source_line(party->site);
  return line != NULL ? g_strdup_printf("%s %s:%d", kind, line->file, line->line) : g_strdup(kind);
}
