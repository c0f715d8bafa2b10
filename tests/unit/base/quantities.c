#include "sim/base/error.h"
#include "sim/base/settings.h"
#include "sim/base/text_file.h"
#include "tests/support/command.h"
#include "tests/support/suite.h"

#include <math.h>

static void
units_have_their_standard_values(void)
{
  Time time = 0;
  guint64 bytes = 0;
  double rate = 0;

  CU_ASSERT(units_parse_time("1.5us", &time, NULL) && time == 1500000);
  CU_ASSERT(units_parse_time(" 2 MS ", &time, NULL) && time == 2000000000);
  CU_ASSERT(units_parse_time("1e-9", &time, NULL) && time == 1000);
  CU_ASSERT(units_parse_bytes("1.5KiB", &bytes, NULL) && bytes == 1536);
  CU_ASSERT(units_parse_bytes("2kB", &bytes, NULL) && bytes == 2000);
  CU_ASSERT(units_parse_rate("100Gbps", &rate, NULL) && rate == 12.5e9);
  CU_ASSERT(units_parse_rate("12.5GBps", &rate, NULL) && rate == 12.5e9);
  CU_ASSERT(units_parse_rate("12.5 GB/s", &rate, NULL) && rate == 12.5e9);
  CU_ASSERT(units_parse_rate("inf", &rate, NULL) && isinf(rate));
}

static void
bad_values_name_their_cause(void)
{
  static const char *const cases[][3] = {
      {"host.overhead", "-1us", "negative"},   {"host.overhead", "nan", "not a time"},
      {"host.overhead", "inf", "limit"},       {"host.overhead", "1 parsec", "unknown unit"},
      {"host.overhead", "1,5us", "comma"},     {"host.copy", "0", "zero"},
      {"host.copy", "12gb/s", "unknown unit"}, {"p2p.eager", "1e30", "limit"},
      {"p2p.eager", "0.5", "whole number"},    {"link.chunk", "0", "least"},
      {"thread.core", "shard", "'shared'"},    {"host.overhaed", "1", "'host.overhead'"},
  };
  Settings settings;

  settings_init(&settings);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    CU_ASSERT_FATAL(!settings_set(&settings, cases[i][0], cases[i][1], &error));
    ASSERT_INT(error->code, ERROR_INPUT);
    ASSERT_CONTAINS(error->message, cases[i][2]);
  }
}

static void
every_setting_reads_back_from_its_text(void)
{
  Settings settings, copy;
  gsize count = 0;
  const Setting *table = settings_table(&count);

  settings_init(&settings);
  settings_init(&copy);
  CU_ASSERT(settings_set(&settings, "host.copy", "1234567890.123", NULL));
  CU_ASSERT(settings_set(&settings, "host.overhead", "1234567.891ns", NULL));
  CU_ASSERT(settings_set(&settings, "LogGOPS.G", "0.0803ns", NULL));
  ASSERT_NEAR(settings.loggops_G, 80.3, 1e-9);
  ASSERT_INT(settings.loggops_g, 1000 * TIME_NS);
  for (gsize i = 0; i < count; i++) {
    g_autofree char *text = setting_get_text(&table[i], &settings);
    CU_ASSERT(settings_set(&copy, table[i].name, text, NULL));
    CU_ASSERT(table[i].type == SETTING_TEXT ||
              setting_get_number(&table[i], &copy) == setting_get_number(&table[i], &settings));
  }
}

static void
text_files_lose_their_mark_and_carriage_returns(void)
{
  g_autofree char *path = g_build_filename(scratch_folder(), "text", NULL);
  g_autoptr(GError) error = NULL;

  scratch_write("text", "\xEF\xBB\xBFone\r\ntwo\rthree\n");
  g_autofree char *text = text_file_read(path, 100, NULL);
  CU_ASSERT_STRING_EQUAL(text, "one\ntwo\nthree\n");
  CU_ASSERT_PTR_NULL(text_file_read(path, 4, NULL));
  CU_ASSERT_PTR_NULL_FATAL(text_file_read(scratch_folder(), 100, &error));
  ASSERT_CONTAINS(error->message, "folder");
}

TEST_MAIN(TEST(units_have_their_standard_values), TEST(bad_values_name_their_cause),
          TEST(every_setting_reads_back_from_its_text),
          TEST(text_files_lose_their_mark_and_carriage_returns))
