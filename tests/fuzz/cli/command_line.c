/* The options of a run, a word to a line, and what --algorithm says among them. */
#include "sim/cli/simulate_options.h"
#include "sim/study/input/algorithm_list.h"
#include "tests/fuzz/fuzz.h"

static void
read_algorithms(char *const *lists)
{
  g_autoptr(AlgorithmList) list = algorithm_list_new(lists, NULL);

  if (list == NULL)
    return;
  g_autoptr(GPtrArray) of_program = algorithm_list_for_program(list, NULL);
  g_autoptr(GPtrArray) of_scenario = algorithm_list_for_collective(list, COLL_ALLREDUCE, NULL);
  g_assert(of_program == NULL || of_program->len > 0);
  g_assert(of_scenario == NULL || of_scenario->len > 0);
}

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
  g_autofree char *text = g_strndup((const char *) bytes, length);
  g_auto(GStrv) words = g_strsplit(text, "\n", -1);
  g_auto(Options) options = {0};
  g_autoptr(GError) error = NULL;

  /* Help ends the process, and a C file would be compiled. */
  if (strstr(text, "-h") != NULL || strstr(text, ".c") != NULL)
    return 0;
  const gboolean parsed = options_parse(&options, words, NULL, &error);
  g_assert(parsed == (error == NULL));
  if (parsed && options.algorithms != NULL)
    read_algorithms(options.algorithms);
  return 0;
}
