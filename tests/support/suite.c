#include "tests/support/suite.h"

#include <CUnit/Basic.h>
#include <math.h>

int
suite_run(int argc, char **argv, const TestCase *cases, gsize count)
{
  g_autofree char *name = g_path_get_basename(argv[0]);

  CU_initialize_registry();
  CU_pSuite suite = CU_add_suite(name, NULL, NULL);
  for (gsize i = 0; i < count; i++)
    if (argc < 2 || g_str_equal(argv[1], cases[i].name))
      CU_add_test(suite, cases[i].name, cases[i].run);
  CU_basic_set_mode(CU_BRM_VERBOSE);
  CU_basic_run_tests();
  const gboolean passed = CU_get_number_of_failures() == 0 && CU_get_number_of_asserts() > 0;
  CU_cleanup_registry();
  return passed ? 0 : 1;
}

/* Takes the complaint, which is NULL when the assertion held. */
static void
record(char *complaint, const char *file, int line)
{
  CU_assertImplementation(complaint == NULL, line, complaint ? complaint : "", file, "", CU_FALSE);
  g_free(complaint);
}

void
assert_int(gint64 actual, gint64 expected, const char *what, const char *file, int line)
{
  record(actual == expected ? NULL : g_strdup_printf("%s is %ld, not %ld", what, actual, expected),
         file, line);
}

void
assert_near(double actual, double expected, double tolerance, const char *what, const char *file,
            int line)
{
  const gboolean near = fabs(actual - expected) <= tolerance;
  record(near ? NULL : g_strdup_printf("%s is %.12g, not %.12g", what, actual, expected), file,
         line);
}

void
assert_contains(const char *text, const char *part, const char *file, int line)
{
  const gboolean found = text != NULL && strstr(text, part) != NULL;
  record(found ? NULL : g_strdup_printf("no \"%s\" in: %s", part, text ? text : "(nothing)"), file,
         line);
}
