#include "sim/base/output_file.h"

#include <errno.h>
#include <signal.h>
#include <stdint.h>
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

/* ---- No file is both an input and an output ---- */

typedef enum {
  ROLE_INPUT = 1,
  ROLE_OUTPUT,
} Role;

static gboolean
give_role(const char *path, Role role, GError **error)
{
  static GHashTable *roles; /* by device and inode */
  struct stat status;

  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
    return TRUE;
  if (roles == NULL)
    roles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  g_autofree char *file =
      g_strdup_printf("%ju:%ju", (uintmax_t) status.st_dev, (uintmax_t) status.st_ino);
  const Role earlier = GPOINTER_TO_UINT(g_hash_table_lookup(roles, file));
  if (earlier != 0 && earlier != role)
    return cannot_write(path, "it is also an input of this command", error);
  g_hash_table_insert(roles, g_steal_pointer(&file), GUINT_TO_POINTER(role));
  return TRUE;
}

gboolean
output_file_spare(const char *input, GError **error)
{
  return give_role(input, ROLE_INPUT, error);
}

/* ---- A closed pipe ends only the printing ---- */

static volatile sig_atomic_t pipe_was_closed;

/* Unlike SIG_IGN, a handler is not passed on to the commands that a user's program starts. */
static void
on_closed_pipe(G_GNUC_UNUSED int number)
{
  pipe_was_closed = TRUE;
}

gboolean
output_pipe_was_closed(void)
{
  return pipe_was_closed;
}

/* ---- Writing ---- */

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
  signal(SIGPIPE, on_closed_pipe);
  return give_role(path, ROLE_OUTPUT, error);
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
