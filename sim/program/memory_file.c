#include "sim/program/memory_file.h"

#include "sim/base/error.h"

#include <dlfcn.h>
#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

int
memory_file_new(const void *bytes, gsize size, GError **error)
{
  const int descriptor = memfd_create("fencepost", MFD_CLOEXEC);
  if (descriptor >= 0 && write(descriptor, bytes, size) == (gssize) size)
    return descriptor;

  error_input(error, "cannot make a file in memory: %s", g_strerror(errno));
  if (descriptor >= 0)
    close(descriptor);
  return -1;
}

/* The loader takes two files that had the same path for one. */
char *
memory_file_path(int descriptor)
{
  static guint serial;
  GString *path = g_string_new("/");

  /* Descriptors are reused, so the serial number is spelt out in steps that lead nowhere. They come
   * first because the loader compares each new path with all the others. */
  for (guint bits = ++serial; bits != 0; bits >>= 1)
    g_string_append(path, bits & 1 ? "./" : "/");
  g_string_append_printf(path, "proc/self/fd/%d", descriptor);
  return g_string_free(path, FALSE);
}

void *
memory_file_load(const void *bytes, gsize size, const char *name, GError **error)
{
  const int descriptor = memory_file_new(bytes, size, error);
  if (descriptor < 0)
    return NULL;

  g_autofree char *path = memory_file_path(descriptor);
  void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (handle == NULL) {
    const char *reason = dlerror();
    error_input(error, "cannot load %s: %s", name,
                reason + (g_str_has_prefix(reason, path) ? strlen(path) + strlen(": ") : 0));
    close(descriptor);
  }
  return handle;
}
