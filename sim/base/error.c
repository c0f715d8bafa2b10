#include "sim/base/error.h"

#define NAMES_WORTH_LISTING 8
#define LONGEST_NAME 64

GQuark
fencepost_error_quark(void)
{
  return g_quark_from_static_string("fencepost-error");
}

gboolean
error_input(GError **error, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(FENCEPOST_ERROR, ERROR_INPUT, format, arguments));
  va_end(arguments);
  return FALSE;
}

static gboolean
same_letter(char a, char b)
{
  return g_ascii_tolower(a) == g_ascii_tolower(b);
}

/* Insertions, deletions, changes and swaps of neighbours, whatever the letter case. */
static int
edit_distance(const char *a, const char *b)
{
  const int rows = (int) strnlen(a, LONGEST_NAME);
  const int columns = (int) strnlen(b, LONGEST_NAME);
  int cost[LONGEST_NAME + 1][LONGEST_NAME + 1];

  for (int i = 0; i <= rows; i++)
    for (int j = 0; j <= columns; j++) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      int best = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
      best = MIN(best, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
        best = MIN(best, cost[i - 2][j - 2] + 1);
      cost[i][j] = best;
    }
  return cost[rows][columns];
}

const char *
nearest_name(const char *name, const char *const *names)
{
  const char *nearest = NULL;
  int least = MAX(2, (int) strnlen(name, LONGEST_NAME) / 3) + 1;

  for (const char *const *candidate = names; *candidate != NULL; candidate++) {
    const int distance = edit_distance(name, *candidate);
    if (distance < least) {
      least = distance;
      nearest = *candidate;
    }
  }
  /* Failing that, a name of which the user gave only a part. */
  for (; nearest == NULL && strlen(name) >= 3 && *names != NULL; names++)
    if (strcasestr(*names, name) != NULL)
      nearest = *names;
  return nearest;
}

gboolean
error_unknown_name(GError **error, const char *what, const char *name, const char *const *names)
{
  const char *nearest = nearest_name(name, names);
  if (nearest != NULL)
    return error_input(error, "unknown %s '%s'; did you mean '%s'?", what, name, nearest);

  const guint count = g_strv_length((char **) names);
  if (count == 0 || count > NAMES_WORTH_LISTING)
    return error_input(error, "unknown %s '%s'", what, name);

  g_autofree char *all = g_strjoinv(", ", (char **) names);
  return error_input(error, "unknown %s '%s'; choose from %s", what, name, all);
}
