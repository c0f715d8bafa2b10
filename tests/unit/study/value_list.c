#include "sim/study/input/value_list.h"

#include "sim/base/error.h"
#include "tests/support/suite.h"

/* Takes the list. */
static void
assert_numbers(GArray *list, const char *expected)
{
  g_autoptr(GArray) values = list;
  g_autoptr(GString) text = g_string_new(NULL);

  CU_ASSERT_PTR_NOT_NULL_FATAL(values);
  for (guint i = 0; i < values->len; i++)
    g_string_append_printf(text, "%s%" G_GINT64_FORMAT, i > 0 ? " " : "",
                           g_array_index(values, gint64, i));
  CU_ASSERT_STRING_EQUAL(text->str, expected);
}

static void
ranges_double_or_count(void)
{
  assert_numbers(list_of_sizes("256:2KiB", NULL), "256 512 1024 2048");
  assert_numbers(list_of_sizes("3:20", NULL), "3 6 12");
  assert_numbers(list_of_integers("0:8", 0, 99, NULL), "0 1 2 4 8");
  assert_numbers(list_of_integers("7, 1..4,16:32", 0, 99, NULL), "7 1 2 3 4 16 32");
  assert_numbers(list_of_times("0,0.1us:0.8us", NULL), "0 100000 200000 400000 800000");
}

static void
a_value_comes_once_however_it_is_spelled(void)
{
  g_auto(GStrv) rates =
      list_of_setting_values("1GB/s,8Gbps,inf", setting_find("host.copy", NULL), NULL);

  assert_numbers(list_of_sizes("1KiB,1024,512:1KiB,", NULL), "1024 512");
  ASSERT_INT(g_strv_length(rates), 2);
}

static void
bad_lists_are_refused(void)
{
  static const char *const sizes[] = {
      "", ",", "8:4", "-8", "nan", "8:", ":8", "1e30", "8QB", "1:2:3", "0..1GiB"};
  static const char *const times[] = {"0:1us", "1us..3us", "inf"};

  for (gsize i = 0; i < G_N_ELEMENTS(sizes) + G_N_ELEMENTS(times); i++) {
    g_autoptr(GError) error = NULL;
    CU_ASSERT_PTR_NULL(i < G_N_ELEMENTS(sizes)
                           ? list_of_sizes(sizes[i], &error)
                           : list_of_times(times[i - G_N_ELEMENTS(sizes)], &error));
    CU_ASSERT(g_error_matches(error, FENCEPOST_ERROR, ERROR_INPUT));
  }
  CU_ASSERT_PTR_NULL(list_of_setting_values("1GB/s:inf", setting_find("host.copy", NULL), NULL));
}

TEST_MAIN(TEST(ranges_double_or_count), TEST(a_value_comes_once_however_it_is_spelled),
          TEST(bad_lists_are_refused))
