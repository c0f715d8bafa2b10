#include "sim/study/calibration/samples.h"

#include "sim/base/error.h"
#include "sim/base/text_file.h"
#include "sim/study/calibration/sample_formats.h"

/* A host file is named from the folder of the file that names it. */
static void
note_source(Sample *sample, const char *path)
{
  sample->file = g_intern_string(path);
  if (*sample->hosts == '\0' || g_path_is_absolute(sample->hosts))
    return;
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *hosts = g_build_filename(folder, sample->hosts, NULL);
  sample->hosts = g_intern_string(hosts);
}

static gboolean
read_file(const char *path, GArray *samples, GError **error)
{
  g_autofree char *text = text_file_read(path, SAMPLES_FILE_LIMIT, error);
  const guint first = samples->len;
  int line = 0;

  if (text == NULL)
    return FALSE;
  /* What is pasted from a web page has no-break spaces. */
  g_auto(GStrv) pieces = g_strsplit(text, "\u00A0", 0);
  g_autofree char *plain = g_strjoinv(" ", pieces);
  if (!(text_is_osu_output(plain) ? samples_from_osu : samples_from_csv)(plain, samples, &line,
                                                                         error)) {
    if (line > 0)
      g_prefix_error(error, "%s:%d: ", path, line);
    else
      g_prefix_error(error, "%s: ", path);
    return FALSE;
  }
  for (guint i = first; i < samples->len; i++)
    note_source(&g_array_index(samples, Sample, i), path);
  if (samples->len > SAMPLES_LIMIT)
    return error_input(error, "%s: more measurements than the limit of %d", path, SAMPLES_LIMIT);
  return samples->len > first || error_input(error, "%s: the file has no measurements", path);
}

GArray *
samples_read(char *const *paths, GError **error)
{
  g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));

  for (; *paths != NULL; paths++)
    if (!read_file(*paths, samples, error))
      return NULL;
  return g_steal_pointer(&samples);
}
