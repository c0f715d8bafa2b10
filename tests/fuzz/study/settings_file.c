/* The reader of --settings files. */
#include "sim/study/input/assignments.h"
#include "tests/fuzz/fuzz.h"

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
  char *files[] = {(char *) fuzz_file(bytes, length), NULL};
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) assignments = assignments_read(files, NULL, &error);
  Settings settings;

  settings_init(&settings);
  g_assert(assignments != NULL ? assignments_apply(assignments, &settings, NULL) : error != NULL);
  return 0;
}
