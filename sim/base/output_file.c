#include "sim/base/output_file.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sim/base/error.h"

int
output_file_format(const char *path, const char *const *extensions, GError **error)
{
  const char *extension = strrchr(path, '.');

  for (int i = 0; extension != NULL && extensions[i] != NULL; i++)
    if (g_ascii_strcasecmp(extension, extensions[i]) == 0)
      return i;
  g_autofree char *known = g_strjoinv(" or ", (char **) extensions);
  error_input(error, "cannot write '%s': its name must end in %s", path, known);
  return -1;
}

static char *
follow_links(const char *path)
{
  char *target = realpath(path, NULL);
  return target != NULL ? target : g_strdup(path);
}

static gboolean
cannot_write(const char *path, const char *cause, GError **error)
{
  return error_input(error, "cannot write '%s': %s", path, cause);
}

gboolean
output_file_check(const char *path, GError **error)
{
  g_autofree char *target = follow_links(path);
  struct stat status;

  if (stat(target, &status) == 0) {
    if (!S_ISREG(status.st_mode))
      return cannot_write(path, S_ISDIR(status.st_mode) ? "it is a folder" : "not a regular file",
                          error);
    if (access(target, W_OK) != 0)
      return cannot_write(path, g_strerror(errno), error);
  }

  /* Replacing it takes a temporary file beside it. */
  g_autofree char *probe = g_strconcat(target, ".XXXXXX", NULL);
  const int descriptor = g_mkstemp(probe);
  if (descriptor < 0)
    return cannot_write(path, g_strerror(errno), error);
  close(descriptor);
  unlink(probe);
  return TRUE;
}

gboolean
output_file_check_apart(const char *path, char *const *inputs, GError **error)
{
  g_autofree char *target = follow_links(path);

  for (; *inputs != NULL; inputs++) {
    g_autofree char *input = follow_links(*inputs);
    if (g_str_equal(input, target))
      return cannot_write(path, "it is also an input of this command", error);
  }
  return TRUE;
}

gboolean
output_file_write(const char *path, const char *contents, gssize length, GError **error)
{
  g_autofree char *target = follow_links(path);
  g_autoptr(GError) cause = NULL;
  struct stat status;
  const int mode = stat(target, &status) == 0 ? (int) (status.st_mode & 0777) : 0666;

  if (!g_file_set_contents_full(target, contents, length,
                                G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                mode, &cause))
    return cannot_write(path, cause->message, error);
  return TRUE;
}
