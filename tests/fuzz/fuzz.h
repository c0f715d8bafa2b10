/* What the libFuzzer targets share. docs/contributing.md says how to run one. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

/* The path of a file that holds these bytes until the next call. */
static inline const char *
fuzz_file(const uint8_t *bytes, size_t length)
{
  static int file = -1;
  static char path[32];

  if (file < 0) {
    file = memfd_create("input", 0);
    g_snprintf(path, sizeof path, "/proc/self/fd/%d", file);
  }
  if (ftruncate(file, 0) != 0 || pwrite(file, bytes, length, 0) != (ssize_t) length)
    g_error("cannot write the fuzzer's input");
  return path;
}
