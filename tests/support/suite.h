/* The main function of every test program. */
#pragma once

#include <CUnit/CUnit.h>
#include <glib.h>

typedef struct {
  const char *name;
  void (*run)(void);
} TestCase;

#define TEST(function) ((TestCase){#function, function})

/* Runs the cases, or the one that the first argument names. Returns the exit status. */
int suite_run(int argc, char **argv, const TestCase *cases, gsize count);

#define TEST_MAIN(...)                                                                             \
  int main(int argc, char **argv)                                                                  \
  {                                                                                                \
    const TestCase cases[] = {__VA_ARGS__};                                                        \
    return suite_run(argc, argv, cases, G_N_ELEMENTS(cases));                                      \
  }

/* Assertions that show the values when they fail. */
#define ASSERT_INT(actual, expected) assert_int(actual, expected, #actual, __FILE__, __LINE__)
#define ASSERT_NEAR(actual, expected, tolerance)                                                   \
  assert_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define ASSERT_CONTAINS(text, part) assert_contains(text, part, __FILE__, __LINE__)

void assert_int(gint64 actual, gint64 expected, const char *what, const char *file, int line);
void assert_near(double actual, double expected, double tolerance, const char *what,
                 const char *file, int line);
void assert_contains(const char *text, const char *part, const char *file, int line);
