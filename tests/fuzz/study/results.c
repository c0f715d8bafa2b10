/* Reading, merging and writing result files. What we write must read back. */
#include "sim/study/results/results.h"
#include "sim/study/results/csv.h"
#include "sim/study/results/json_text.h"
#include "tests/fuzz/fuzz.h"

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
  char *path = (char *) fuzz_file(bytes, length);
  g_autoptr(JsonObject) merged = results_merge((char *[]){path, path, NULL}, NULL);

  if (merged == NULL)
    return 0;
  g_free(csv_from_objects(results_runs(merged)));

  g_autofree char *text = json_text_from_object(merged, 0);
  g_autoptr(JsonObject) again = results_read(fuzz_file((const uint8_t *) text, strlen(text)), NULL);
  g_assert(again != NULL);
  return 0;
}
