/* The plain output of an OSU benchmark, or of several one after another. */
#include "sim/base/error.h"
#include "sim/base/units.h"
#include "sim/study/calibration/osu_tests.h"
#include "sim/study/calibration/sample_formats.h"

#define MICROSECOND 1e-6
#define OSU_MEGABYTE 1e6

/* How the output names each synchronisation. */
static const char *const sync_titles[OSU_SYNC_COUNT] = {
    [OSU_FLUSH] = "MPI_Win_flush",      [OSU_FLUSH_LOCAL] = "MPI_Win_flush_local",
    [OSU_LOCK] = "MPI_Win_lock/unlock", [OSU_LOCK_ALL] = "MPI_Win_lock_all/unlock_all",
    [OSU_FENCE] = "MPI_Win_fence",      [OSU_PSCW] = "MPI_Win_post/start/complete/wait",
};

typedef struct {
  Sample sample;
  const OsuTest *test;
  gboolean awaits_heading; /* a title has come, and no table since */
} Reader;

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

static void
begin_test(Reader *reader, const OsuTest *test)
{
  reader->test = test;
  reader->sample.collective = g_intern_static_string(test->name);
  reader->sample.algorithm = g_intern_static_string("");
}

static gboolean
read_title(const char *line, Reader *reader, GError **error)
{
  for (const OsuTest *test = osu_tests; test->name != NULL; test++) {
    g_autofree char *title = g_strconcat("^#\\s*OSU ", test->title, " Test", NULL);
    if (matches(title, line)) {
      begin_test(reader, test);
      reader->awaits_heading = TRUE;
      return TRUE;
    }
  }
  return error_input(error, "of the OSU benchmarks, only osu_latency, osu_bw, osu_bibw and the "
                            "one-sided ones can be read; give a collective's times as a CSV file");
}

static gboolean
read_sync(const char *line, Reader *reader, GError **error)
{
  const char *name = strchr(line, ':') + 1;

  name += strspn(name, " \t");
  if (reader->test == NULL || reader->test->operation == OSU_SEND)
    return error_input(error, "the title that names this one-sided benchmark is missing");
  for (OsuSync sync = 0; sync < OSU_SYNC_COUNT; sync++) {
    if (g_ascii_strcasecmp(name, sync_titles[sync]) == 0) {
      reader->sample.algorithm = g_intern_static_string(osu_sync_names[sync]);
      return TRUE;
    }
  }
  return error_input(error, "unknown synchronisation '%s'", name);
}

static gboolean
read_comment(const char *line, Reader *reader, GError **error)
{
  if (matches("^#\\s*OSU \\S+ .*Test", line))
    return read_title(line, reader, error);
  if (matches("^#\\s*Synchronization:", line))
    return read_sync(line, reader, error);
  if (!matches("^#\\s*Size\\s+((Avg )?Latency ?\\(us\\)|Bandwidth ?\\(MB/s\\))", line))
    return TRUE;
  /* A table that was copied without its title. */
  if (!reader->awaits_heading)
    begin_test(reader, osu_test_find(matches("Latency", line) ? "osu_latency" : "osu_bw"));
  reader->awaits_heading = FALSE;
  return TRUE;
}

/* Any further columns are left alone. */
static gboolean
read_row(char *line, gboolean is_latency, Sample *sample, GError **error)
{
  const char *size = strsep(&line, " \t");
  double value = 0;

  if (line == NULL)
    return error_input(error, "expected a size and a result");
  line = g_strchug(line);
  if (!units_parse_bytes(size, &sample->bytes, error) ||
      !units_parse_real(strsep(&line, " \t"), 0, 1e12, &value, error))
    return FALSE;
  if (value == 0 || (!is_latency && sample->bytes == 0))
    return error_input(error, "a result of zero gives no time; remove the line");
  sample->seconds =
      is_latency ? value * MICROSECOND : (double) sample->bytes / (value * OSU_MEGABYTE);
  return (sample->seconds <= time_to_seconds(TIME_LIMIT) &&
          time_from_seconds(sample->seconds) > 0) ||
         error_input(error, "a result of %g gives a time too short or too long to simulate", value);
}

gboolean
samples_from_osu(char *text, GArray *samples, int *line, GError **error)
{
  const char *none = g_intern_static_string("");
  Reader reader = {.sample = {.machine = none,
                              .shape = none,
                              .hosts = none,
                              .set = none,
                              .ranks = 2,
                              .ranks_per_node = 1}};

  for (*line = 1; text != NULL; ++*line) {
    char *content = g_strstrip(strsep(&text, "\n"));
    if (*content == '#' && !read_comment(content, &reader, error))
      return FALSE;
    /* A job's log has its launcher's words around the table. */
    if (reader.test == NULL || !g_ascii_isdigit(*content))
      continue;
    if (!read_row(content, reader.test->figure == OSU_LATENCY, &reader.sample, error))
      return FALSE;
    reader.sample.line = *line;
    g_array_append_val(samples, reader.sample);
  }
  return TRUE;
}
