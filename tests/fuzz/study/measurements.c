/* The readers of measured times: CSV files and OSU output.
 * Names are interned, and GLib never frees the tables of them that it outgrows: the leaks of 16
 * KiB, 32 KiB and so on that a long run reports at its end are those. */
#include "sim/base/units.h"
#include "sim/study/calibration/samples.h"
#include "tests/fuzz/fuzz.h"

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
  char *files[] = {(char *) fuzz_file(bytes, length), NULL};
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) samples = samples_read(files, &error);

  g_assert((samples == NULL) == (error != NULL));
  for (guint i = 0; samples != NULL && i < samples->len; i++) {
    const Sample *sample = &g_array_index(samples, Sample, i);
    g_assert(sample->seconds <= time_to_seconds(TIME_LIMIT));
    g_assert(time_from_seconds(sample->seconds) > 0);
    g_assert(sample->bytes <= BYTES_LIMIT && sample->ranks >= 0 && sample->ranks_per_node > 0);
  }
  return 0;
}
