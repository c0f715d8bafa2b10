/* LISTs, as --set NAME=LIST, --size and --compute take them. */
#include "sim/study/input/assignments.h"
#include "sim/study/input/value_list.h"
#include "tests/fuzz/fuzz.h"

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
  g_autofree char *text = g_strndup((const char *) bytes, length);
  g_autoptr(GPtrArray) assignments = assignments_read(NULL, (char *[]){text, NULL}, NULL);
  g_autoptr(GArray) sizes = list_of_sizes(text, NULL);
  g_autoptr(GArray) times = list_of_times(text, NULL);

  g_assert(assignments == NULL || assignments->len == 1);
  g_assert(sizes == NULL || sizes->len > 0);
  g_assert(times == NULL || times->len > 0);
  return 0;
}
