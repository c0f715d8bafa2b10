#include "sim/platform/host_file.h"

#include "sim/base/error.h"
#include "sim/base/text_file.h"

#define HOST_FILE_LIMIT (32 << 20)
#define SLOT_LIMIT (1 << 20)

/* By its name in the platform, or else by its number. -1 if there is none. */
static int
find_host(const PlatformSource *source, const char *word)
{
  const int host = platform_source_find_host(source, word);
  guint64 number;
  if (host < 0 &&
      g_ascii_string_to_unsigned(word, 10, 0, platform_source_hosts(source) - 1, &number, NULL))
    return (int) number;
  return host;
}

/* What follows the host: "4" or "slots=4", and perhaps a "max_slots=8" that we have no use for. */
static gboolean
parse_slots(const char *text, int *slots, GError **error)
{
  g_auto(GStrv) words = g_strsplit_set(text, " \t:=", -1);
  gboolean has_count = FALSE, is_maximum = FALSE;

  for (char **word = words; *word != NULL; word++) {
    guint64 count;
    if (**word == '\0' || g_ascii_strcasecmp(*word, "slots") == 0)
      continue;
    if (g_ascii_strcasecmp(g_strdelimit(*word, "-", '_'), "max_slots") == 0) {
      is_maximum = TRUE;
      continue;
    }
    if ((has_count && !is_maximum) ||
        !g_ascii_string_to_unsigned(*word, 10, 1, SLOT_LIMIT, &count, NULL))
      return error_input(error, "expected HOST, HOST:N or HOST slots=N, with N from 1 to %d",
                         SLOT_LIMIT);
    if (!is_maximum || !has_count)
      *slots = (int) count;
    has_count = TRUE;
    is_maximum = FALSE;
  }
  return TRUE;
}

static gboolean
parse_line(const char *line, const PlatformSource *source, HostSlots *entry, GError **error)
{
  /* A host's name may have a space or a colon in it, so the whole line comes first. */
  entry->host = find_host(source, line);
  if (entry->host >= 0)
    return TRUE;

  g_autofree char *name = g_strndup(line, strcspn(line, " \t:"));
  entry->host = find_host(source, name);
  if (entry->host < 0)
    return error_input(error,
                       "the platform has no host '%.80s'; give one host per line, by its "
                       "name or its number from 0 to %d",
                       name, platform_source_hosts(source) - 1);
  return parse_slots(line + strlen(name), &entry->slots, error);
}

GArray *
host_file_read(const char *path, const PlatformSource *source, int default_slots, GError **error)
{
  g_autofree char *text = text_file_read(path, HOST_FILE_LIMIT, error);
  if (text == NULL)
    return NULL;

  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(HostSlots));
  char *rest = text;
  for (int number = 1; rest != NULL; number++) {
    char *line = strsep(&rest, "\n");
    HostSlots entry = {.slots = default_slots};
    line[strcspn(line, "#")] = '\0';
    if (*g_strstrip(line) == '\0')
      continue;
    if (!parse_line(line, source, &entry, error)) {
      g_prefix_error(error, "%s:%d: ", path, number);
      return NULL;
    }
    g_array_append_val(entries, entry);
  }
  if (entries->len == 0) {
    error_input(error, "%s:1: the host file names no host", path);
    return NULL;
  }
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
