/* A line is one or more lists of hosts, each followed by its options:
 *
 *   list:    [USER@]NAME[:N | *N], ...      a NAME may have ranges
 *   options: N | KEY=VALUE ...
 */

#include "sim/platform/host_file.h"

#include "sim/base/error.h"
#include "sim/base/text_file.h"
#include "sim/platform/host_range.h"

#define HOST_FILE_LIMIT (32 << 20)
#define ENTRY_LIMIT (1 << 22)
#define SLOT_LIMIT (1 << 20)
#define BLANKS " \t"

typedef struct {
  const PlatformSource *source;
  GArray *entries; /* HostSlots, with 0 slots until a count is given */
  const char *cursor;
  char *domain;                    /* that was taken off names to find them */
  gboolean has_names, has_numbers; /* in the current list */
} Reader;

/* Open MPI's and MPICH's keys, in lower case and with '_' for '-'. */
static const char *const count_keys[] = {"slots", "cpu", "count", "ncpus", NULL};
static const char *const maximum_keys[] = {"max_slots", "slots_max", "max_cpu", "cpu_max",
                                           "max_count", "count_max", NULL};
/* These say how to reach a host or where in it a rank runs, and not which host. */
static const char *const ignored_keys[] = {"ifhn",      "binding", "user", "username",
                                           "user_name", "port",    NULL};

/* ---- Hosts ---- */

/* Schedulers write full names, where a platform may have short ones. Under a second domain, the
 * same short name would be another machine. */
static int
find_without_domain(Reader *reader, const char *name)
{
  const char *domain = strchr(name, '.');
  if (domain == NULL || g_ascii_isdigit(*name) ||
      (reader->domain != NULL && strcmp(domain, reader->domain) != 0))
    return -1;

  g_autofree char *short_name = g_strndup(name, domain - name);
  const int host = platform_source_find_host(reader->source, short_name);
  if (host >= 0 && reader->domain == NULL)
    reader->domain = g_strdup(domain);
  return host;
}

static gboolean
add_host(const char *name, gpointer data, GError **error)
{
  Reader *reader = data;
  const int last = platform_source_hosts(reader->source) - 1;
  HostSlots entry = {.host = platform_source_find_host(reader->source, name)};
  guint64 number;

  if (entry.host < 0)
    entry.host = find_without_domain(reader, name);
  if (entry.host >= 0) {
    reader->has_names = TRUE;
  } else if (g_ascii_string_to_unsigned(name, 10, 0, last, &number, NULL)) {
    entry.host = (int) number;
    reader->has_numbers = TRUE;
  } else {
    return error_input(
        error, "the platform has no host '%.80s'; give hosts by name, or by number from 0 to %d",
        name, last);
  }
  if (reader->entries->len == ENTRY_LIMIT)
    return error_input(error, "a host file may name hosts at most %d times", ENTRY_LIMIT);
  g_array_append_val(reader->entries, entry);
  return TRUE;
}

/* ---- Words ---- */

static gboolean
skip_mark(Reader *reader, char mark)
{
  reader->cursor += strspn(reader->cursor, BLANKS);
  if (*reader->cursor != mark)
    return FALSE;
  reader->cursor++;
  return TRUE;
}

/* Up to one of `ends` that is not in brackets. */
static char *
take_word(Reader *reader, const char *ends)
{
  const char *start = reader->cursor + strspn(reader->cursor, BLANKS), *end = start;
  for (gboolean in_brackets = FALSE; *end != '\0' && (in_brackets || !strchr(ends, *end)); end++)
    in_brackets = *end == '[' || (in_brackets && *end != ']');
  reader->cursor = end;
  return g_strndup(start, end - start);
}

static gboolean
fail_syntax(GError **error)
{
  return error_input(error, "expected HOST, HOST:N, HOST*N or HOST slots=N, with N from 1 to %d",
                     SLOT_LIMIT);
}

static gboolean
take_count(Reader *reader, int *count, GError **error)
{
  g_autofree char *word = take_word(reader, BLANKS ",");
  guint64 number;
  if (*count != 0 || !g_ascii_string_to_unsigned(word, 10, 1, SLOT_LIMIT, &number, NULL))
    return fail_syntax(error);
  *count = (int) number;
  return TRUE;
}

/* ---- Lines ---- */

/* Gives the entries from `first` on that have no count this one. FALSE if some had one. */
static gboolean
give_slots(GArray *entries, guint first, int slots)
{
  gboolean all = TRUE;
  for (guint i = first; i < entries->len; i++) {
    HostSlots *entry = &g_array_index(entries, HostSlots, i);
    if (entry->slots == 0)
      entry->slots = slots;
    else
      all = FALSE;
  }
  return all;
}

static gboolean
read_item(Reader *reader, GError **error)
{
  const guint first = reader->entries->len;
  g_autofree char *word = take_word(reader, BLANKS ",:*");
  const char *at = strchr(word, '@');
  int count = 0;

  if (*word == '\0')
    return fail_syntax(error);
  if (platform_source_find_host(reader->source, word) >= 0
          ? !add_host(word, reader, error)
          : !host_range_expand(at != NULL ? at + 1 : word, add_host, reader, error))
    return FALSE;
  if ((skip_mark(reader, ':') || skip_mark(reader, '*')) && !take_count(reader, &count, error))
    return FALSE;
  give_slots(reader->entries, first, count);
  return TRUE;
}

static gboolean
read_list(Reader *reader, GError **error)
{
  reader->has_names = reader->has_numbers = FALSE;
  do {
    if (!read_item(reader, error))
      return FALSE;
  } while (skip_mark(reader, ',') && *reader->cursor != '\0');

  if (reader->has_names && reader->has_numbers)
    return error_input(error, "a number in a list of names could be a host or a count; write "
                              "HOST:N for a count, or give every host by name");
  return TRUE;
}

static gboolean
read_value(Reader *reader, const char *key, int *count, int *maximum, GError **error)
{
  g_autofree char *known = g_ascii_strdown(key, -1);
  g_strdelimit(known, "-", '_');
  if (g_strv_contains(count_keys, known))
    return take_count(reader, count, error);
  if (g_strv_contains(maximum_keys, known))
    return take_count(reader, maximum, error);
  if (!g_strv_contains(ignored_keys, known))
    return error_input(error, "unknown option '%.80s='; a count is slots=N", key);
  g_free(take_word(reader, BLANKS));
  return TRUE;
}

/* Reads up to the next list, and applies the count to the list that began at entry `first`. */
static gboolean
read_options(Reader *reader, guint first, GError **error)
{
  int count = 0, maximum = 0;
  for (gboolean good = TRUE;;) {
    const char *start = reader->cursor;
    g_autofree char *word = take_word(reader, BLANKS "=,");
    if (skip_mark(reader, '=')) {
      good = read_value(reader, word, &count, &maximum, error);
    } else {
      reader->cursor = start + strspn(start, BLANKS);
      if (*word == '\0' || word[strspn(word, "0123456789")] != '\0')
        break;
      good = take_count(reader, &count, error);
    }
    if (!good)
      return FALSE;
  }
  const gboolean is_only_count = give_slots(reader->entries, first, count != 0 ? count : maximum);
  return is_only_count || count == 0 || fail_syntax(error);
}

static gboolean
read_line(Reader *reader, const char *line, GError **error)
{
  /* A host's name may have a space or a colon in it, so the whole line comes first. */
  if (platform_source_find_host(reader->source, line) >= 0)
    return add_host(line, reader, error);

  for (reader->cursor = line; *reader->cursor != '\0';) {
    const guint first = reader->entries->len;
    if (!read_list(reader, error) || !read_options(reader, first, error))
      return FALSE;
  }
  return TRUE;
}

/* Takes off comments, and the last columns of Grid Engine's "HOST N QUEUE@HOST CORES". */
static char *
without_extras(const char *text)
{
  g_autoptr(GRegex) extras = g_regex_new("(?:#|//).*"
                                         "|^[^\\s@#]++\\h++\\d++\\K\\h++[^\\s@]++@.*",
                                         G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  return g_regex_replace_literal(extras, text, -1, 0, "", 0, NULL);
}

GArray *
host_file_read(const char *path, const PlatformSource *source, int default_slots, GError **error)
{
  g_autofree char *whole = text_file_read(path, HOST_FILE_LIMIT, error);
  if (whole == NULL)
    return NULL;

  g_autofree char *text = without_extras(whole);
  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(HostSlots));
  Reader reader = {.source = source, .entries = entries};
  char *rest = text;
  int number = 0;
  gboolean good = TRUE;
  for (; good && rest != NULL; number++) {
    char *line = strsep(&rest, "\n");
    good = *g_strstrip(line) == '\0' || read_line(&reader, line, error);
  }
  g_free(reader.domain);

  if (!good) {
    g_prefix_error(error, "%s:%d: ", path, number);
    return NULL;
  }
  if (entries->len == 0) {
    error_input(error, "%s:1: the host file names no host", path);
    return NULL;
  }
  give_slots(entries, 0, default_slots);
  return g_steal_pointer(&entries);
}

gint64
host_file_slots(const GArray *lines)
{
  gint64 slots = 0;
  for (guint i = 0; i < lines->len; i++)
    slots += g_array_index(lines, HostSlots, i).slots;
  return slots;
}
