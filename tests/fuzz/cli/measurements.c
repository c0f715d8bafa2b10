/* The readers of measured times: CSV files and OSU output. */
#include "sim/cli/calibration/samples.h"
#include "tests/fuzz/fuzz.h"

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
  char *files[] = {(char *) fuzz_file(bytes, length), NULL};
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) samples = samples_read(files, &error);

  g_assert((samples == NULL) == (error != NULL));
  for (guint i = 0; samples != NULL && i < samples->len; i++)
    g_assert(g_array_index(samples, Sample, i).seconds > 0);
  return 0;
}
