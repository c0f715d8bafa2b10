/* Reads any bytes as a platform file, as a shape and as a host file. */

#include "sim/platform/host_file.h"
#include "sim/platform/shape.h"
#include "tests/fuzz/fuzz.h"

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
  static PlatformSource *star;
  if (star == NULL)
    star = platform_source_open("star:8", NULL);

  g_autofree char *text = g_strndup((const char *) bytes, length);
  const char *path = fuzz_file(bytes, length);
  g_autoptr(GError) platform_error = NULL;
  g_autoptr(GError) hosts_error = NULL;
  g_autoptr(PlatformSource) source =
      platform_source_open(length > 0 && shape_find(text) != NULL ? text : path, &platform_error);
  g_autoptr(GArray) hosts = host_file_read(path, star, 1, &hosts_error);

  g_assert((source == NULL) == (platform_error != NULL));
  g_assert((hosts == NULL) == (hosts_error != NULL));
  return 0;
}
