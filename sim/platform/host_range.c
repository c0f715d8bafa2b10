#include "sim/platform/host_range.h"

#include "sim/base/error.h"

#define BRACKET_LIMIT 16
#define DIGIT_LIMIT 18

typedef struct {
  const char *pattern;
  GString *name;
  HostRangeVisitor *visit;
  gpointer data;
} Expansion;

typedef struct {
  guint64 first, last;
  int width; /* of the first number, whose leading zeros all the others keep */
} Range;

/* Returns the number of digits, or 0 if there is no number. */
static int
read_number(const char **cursor, guint64 *number)
{
  const char *start = *cursor + strspn(*cursor, " ");
  const gsize digits = strspn(start, "0123456789");
  *number = g_ascii_strtoull(start, NULL, 10);
  *cursor = start + digits + strspn(start + digits, " ");
  return digits <= DIGIT_LIMIT ? (int) digits : 0;
}

/* Reads N or N-M, up to the comma or bracket that ends it. */
static gboolean
read_range(const char **cursor, Range *range)
{
  range->width = read_number(cursor, &range->first);
  range->last = range->first;
  if (**cursor == '-') {
    ++*cursor;
    if (read_number(cursor, &range->last) == 0)
      return FALSE;
  }
  return range->width > 0 && range->first <= range->last && (**cursor == ',' || **cursor == ']');
}

/* Visits the names that start with the name so far and go on as `rest` says. */
static gboolean
expand(const Expansion *expansion, const char *rest, int depth, GError **error)
{
  const char *cursor = rest + strcspn(rest, "[");
  const gsize stem = g_string_append_len(expansion->name, rest, cursor - rest)->len;
  if (*cursor == '\0')
    return expansion->visit(expansion->name->str, expansion->data, error);
  if (depth == BRACKET_LIMIT)
    return error_input(error, "a name may have at most %d ranges", BRACKET_LIMIT);

  const char *end = strchr(cursor, ']');
  while (cursor != end) {
    Range range;
    cursor++;
    if (end == NULL || !read_range(&cursor, &range))
      return error_input(error, "expected rising ranges such as [0-3,8] in '%.80s'",
                         expansion->pattern);
    for (guint64 number = range.first; number <= range.last; number++) {
      g_string_truncate(expansion->name, stem);
      g_string_append_printf(expansion->name, "%0*" G_GUINT64_FORMAT, range.width, number);
      if (!expand(expansion, end + 1, depth + 1, error))
        return FALSE;
    }
  }
  return TRUE;
}

gboolean
host_range_expand(const char *pattern, HostRangeVisitor *visit, gpointer data, GError **error)
{
  g_autoptr(GString) name = g_string_new(NULL);
  return expand(&(Expansion){pattern, name, visit, data}, pattern, 0, error);
}
