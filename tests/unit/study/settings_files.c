#include "sim/study/input/assignments.h"
#include "tests/support/command.h"
#include "tests/support/suite.h"

static gboolean
read_settings(const char *text, Settings *settings, GError **error)
{
  g_autofree char *path = g_build_filename(scratch_folder(), "site.ini", NULL);

  scratch_write("site.ini", text);
  settings_init(settings);
  g_autoptr(GPtrArray) assignments = assignments_read((char *[]){path, NULL}, NULL, error);
  return assignments != NULL && assignments_apply(assignments, settings, error);
}

static void
every_way_of_writing_a_file_gives_the_same_settings(void)
{
  static const char *const files[] = {
      "host.overhead=\u00A03us\nloggops.O=2ns\n",
      "\xEF\xBB\xBFhost.overhead = 3us\r\n\r\nloggops.O = 2ns",
      "# title\n[host]\n\toverhead = 3 us ; each\n[loggops]\nO: 2ns # per byte\n",
      "[Settings]\nHOST.Overhead = \"3us\"\nloggops.O = '2ns'\nhost.overhead = 3000ns\n",
  };
  Settings defaults;

  settings_init(&defaults);
  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    Settings settings;
    CU_ASSERT(read_settings(files[i], &settings, NULL));
    ASSERT_INT(settings.host_overhead, 3 * TIME_US);
    ASSERT_NEAR(settings.loggops_O, 2000, 0);
    ASSERT_INT(settings.loggops_o, defaults.loggops_o);
  }
}

static void
errors_name_the_line_and_the_cause(void)
{
  static const char *const cases[][2] = {
      {"", "site.ini: the file has no settings"},
      {"\n[host]\novrhead = 1us\n", "site.ini:3: unknown setting 'host.ovrhead'; did you mean"},
      {"My cluster\nnic.gap = 1ns\n", "site.ini:1: expected NAME = VALUE"},
      {"nic.gap = 1ns\n[ho", "site.ini:2: expected NAME = VALUE"},
      {"nic.gap = 1ns\nnic.gap = 2ns\n", "site.ini:2: nic.gap is 2ns here but 1ns"},
      {"host.copy = 0\n", "site.ini:1: host.copy"},
      {"host.overhead = 0,5us\n", "site.ini:1: host.overhead"},
      {"host.overhead =", "site.ini:1: host.overhead"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    Settings settings;
    CU_ASSERT_FALSE_FATAL(read_settings(cases[i][0], &settings, &error));
    ASSERT_CONTAINS(error->message, cases[i][1]);
  }
}

TEST_MAIN(TEST(every_way_of_writing_a_file_gives_the_same_settings),
          TEST(errors_name_the_line_and_the_cause))
