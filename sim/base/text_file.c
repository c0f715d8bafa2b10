#include "sim/base/text_file.h"

#include "sim/base/error.h"
#include "sim/base/output_file.h"
#include "sim/base/units.h"

#include <errno.h>
#include <stdio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

/* Reads piecewise, because a pipe or a device has no size to check beforehand. */
GString *
file_read_bytes(const char *path, gsize limit, GError **error)
{
  g_autoptr(GString) bytes = g_string_new(NULL);
  g_autoptr(FILE) file = fopen(path, "rbe");
  char piece[16384];
  gsize length = 0;

  while (file != NULL && bytes->len <= limit && (length = fread(piece, 1, sizeof piece, file)) > 0)
    g_string_append_len(bytes, piece, (gssize) length);
  if (file == NULL || ferror(file)) {
    error_input(error, "%s: %s", path,
                errno == EISDIR ? "is a folder, not a file" : g_strerror(errno));
    return NULL;
  }
  if (bytes->len > limit) {
    g_autofree char *size = units_format_bytes(limit);
    error_input(error, "%s: larger than the limit of %s", path, size);
    return NULL;
  }
  return output_file_spare(path, error) ? g_steal_pointer(&bytes) : NULL;
}

static void
normalise_line_ends(char *text)
{
  char *out = text;
  for (const char *in = text; *in != '\0'; in++)
    if (*in != '\r')
      *out++ = *in;
    else if (in[1] != '\n')
      *out++ = '\n';
  *out = '\0';
}

/* Excel's "Unicode text" and PowerShell's > write UTF-16, always with a byte-order mark. */
static gboolean
decode_utf16(const char *path, GString *text, GError **error)
{
  gsize length = 0;

  if (!g_str_has_prefix(text->str, "\xFF\xFE") && !g_str_has_prefix(text->str, "\xFE\xFF"))
    return TRUE;
  g_autofree char *decoded =
      g_convert(text->str, (gssize) text->len, "UTF-8", "UTF-16", NULL, &length, NULL);
  if (decoded == NULL)
    return error_input(error, "%s: its UTF-16 text is cut or damaged", path);
  g_string_append_len(g_string_truncate(text, 0), decoded, (gssize) length);
  return TRUE;
}

char *
text_file_read(const char *path, gsize limit, GError **error)
{
  g_autoptr(GString) text = file_read_bytes(path, limit, error);
  const char *end = NULL;

  if (text == NULL || !decode_utf16(path, text, error))
    return NULL;
  if (!g_utf8_validate_len(text->str, text->len, &end)) {
    int line = 1;
    for (const char *c = text->str; c < end; c++)
      line += *c == '\n';
    error_input(error, "%s:%d: not UTF-8 text; save the file as UTF-8", path, line);
    return NULL;
  }
  if (g_str_has_prefix(text->str, "\xEF\xBB\xBF"))
    g_string_erase(text, 0, 3);
  normalise_line_ends(text->str);
  return g_string_free(g_steal_pointer(&text), FALSE);
}
