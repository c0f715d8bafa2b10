/* Every kind of text file, saved as Windows saves it, gives the clean file's result. */
#include "tests/support/command.h"
#include "tests/support/suite.h"

#define BARRIER "simulate --platform star:4 --scenario ibarrier --algorithm dissemination "

static const struct {
  const char *name, *text, *command;
} files[] = {
    {"a.ini", "# 1 µs\nhost.overhead = 1us\n", BARRIER "--settings a.ini"},
    {"hosts", "0\n0\n3\n", BARRIER "--placement hosts"},
    {"a.goal", "num_ranks 1\nrank 0 {\ncalc 500\n}\n",
     "simulate --network loggops --scenario a.goal"},
    {"a.txt", "shape\tcollective\talgorithm\tbytes\tseconds\n2×2\tibcast\tlinear\t8\t1e-6\n",
     "simulate compare --measurements a.txt"},
    {"osu.txt", "# Size  Latency (us)\n8  2.00\n", "simulate compare --measurements osu.txt"},
    {"a.json", "{\"format\": 1, \"runs\": [{\"scenario\": \"ü.c\", \"ranks\": 1, \"time\": 1}]}\n",
     "simulate merge a.json --output -"},
};

/* With a byte-order mark and CRLF, and without its last `cut` bytes. */
static Command *
run_saved_as(gsize index, const char *encoding, gsize cut)
{
  g_autoptr(GString) text = g_string_prepend(g_string_new(files[index].text), "\uFEFF");
  g_autofree char *path = g_build_filename(scratch_folder(), files[index].name, NULL);
  gsize length = 0;

  g_string_replace(text, "\n", "\r\n", 0);
  g_autofree char *bytes = g_convert(text->str, -1, encoding, "UTF-8", NULL, &length, NULL);
  CU_ASSERT_FATAL(g_file_set_contents(path, bytes, (gssize) (length - cut), NULL));
  return command_run("%s", files[index].command);
}

static void
unicode_files_read_like_clean_ones(void)
{
  static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};

  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    scratch_write(files[i].name, files[i].text);
    g_autoptr(Command) clean = command_run("%s", files[i].command);
    ASSERT_INT(clean->status, 0);
    for (gsize e = 0; e < G_N_ELEMENTS(encodings); e++) {
      g_autoptr(Command) saved = run_saved_as(i, encodings[e], 0);
      CU_ASSERT_STRING_EQUAL(saved->out, clean->out);
      CU_ASSERT_STRING_EQUAL(saved->err, clean->err);
    }
  }
}

static void
other_bytes_are_refused_with_the_cause(void)
{
  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autoptr(Command) cut = run_saved_as(i, "UTF-16LE", 1);
    g_autoptr(Command) wide = run_saved_as(i, "UTF-32LE", 0);

    ASSERT_INT(cut->status, 2);
    ASSERT_CONTAINS(cut->err, ": its UTF-16 text is cut or damaged");
    ASSERT_INT(wide->status, 2);
    ASSERT_CONTAINS(wide->err, ":1: not UTF-8 text");
  }
}

TEST_MAIN(TEST(unicode_files_read_like_clean_ones), TEST(other_bytes_are_refused_with_the_cause))
