/* The plain output of osu_latency and osu_bw, or of several such runs one after another. */
#include "sim/base/error.h"
#include "sim/base/units.h"
#include "sim/study/calibration/sample_formats.h"

#define MICROSECOND 1e-6
#define OSU_MEGABYTE 1e6

static const struct {
  const char *title, *name;
  SampleKind kind;
} tests[] = {
    {"^#\\s*OSU MPI(-\\w+)? Latency Test", "osu_latency", SAMPLE_LATENCY},
    {"^#\\s*OSU MPI(-\\w+)? Bandwidth Test", "osu_bw", SAMPLE_BANDWIDTH},
};

/* For a table that was copied without its title. */
static const char *const headings[G_N_ELEMENTS(tests)] = {"^#\\s*Size\\s+(Avg )?Latency ?\\(us\\)",
                                                          "^#\\s*Size\\s+Bandwidth ?\\(MB/s\\)"};

static gboolean
matches(const char *pattern, const char *text)
{
  return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_MULTILINE, 0);
}

gboolean
text_is_osu_output(const char *text)
{
  return matches("^[ \\t]*#[ \\t]*(OSU \\S+ .*Test|Size[ \\t]+(Avg )?(Latency|Bandwidth))", text) &&
         !matches("^(?=.*\\bcollective\\b).*\\bseconds\\b", text);
}

static gboolean
read_comment(const char *line, Sample *test, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS(tests); i++) {
    if (matches(tests[i].title, line) || matches(headings[i], line)) {
      test->kind = tests[i].kind;
      test->collective = g_intern_static_string(tests[i].name);
      return TRUE;
    }
  }
  return !matches("^#\\s*OSU \\S+ .*Test", line) ||
         error_input(error, "of the OSU benchmarks, only osu_latency and osu_bw can be read");
}

/* Any further columns are left alone. */
static gboolean
read_row(char *line, Sample *sample, GError **error)
{
  const char *size = strsep(&line, " \t");
  double value = 0;

  if (line == NULL)
    return error_input(error, "expected a size and a result");
  line = g_strchug(line);
  if (!units_parse_bytes(size, &sample->bytes, error) ||
      !units_parse_real(strsep(&line, " \t"), 0, 1e12, &value, error))
    return FALSE;
  if (value == 0 || (sample->kind == SAMPLE_BANDWIDTH && sample->bytes == 0))
    return error_input(error, "a result of zero gives no time; remove the line");
  sample->seconds = sample->kind == SAMPLE_LATENCY
                        ? value * MICROSECOND
                        : (double) sample->bytes / (value * OSU_MEGABYTE);
  return (sample->seconds <= time_to_seconds(TIME_LIMIT) &&
          time_from_seconds(sample->seconds) > 0) ||
         error_input(error, "a result of %g gives a time too short or too long to simulate", value);
}

gboolean
samples_from_osu(char *text, GArray *samples, int *line, GError **error)
{
  const char *none = g_intern_static_string("");
  Sample sample = {
      .machine = none, .shape = none, .algorithm = none, .ranks = 2, .ranks_per_node = 1};

  for (*line = 1; text != NULL; ++*line) {
    char *content = g_strstrip(strsep(&text, "\n"));
    if (*content == '#' && !read_comment(content, &sample, error))
      return FALSE;
    /* A job's log has its launcher's words around the table. */
    if (sample.collective == NULL || !g_ascii_isdigit(*content))
      continue;
    if (!read_row(content, &sample, error))
      return FALSE;
    sample.line = *line;
    g_array_append_val(samples, sample);
  }
  return TRUE;
}
