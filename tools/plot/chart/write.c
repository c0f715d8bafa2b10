/* From a chart to its file, through gnuplot. */
#include <glib/gstdio.h>

#include "sim/base/error.h"
#include "sim/base/output_file.h"
#include "tools/plot/chart/chart.h"
#include "tools/plot/chart/script.h"

#define FORMAT_SCRIPT PICTURE_FORMAT_COUNT
#define SCRIPT_NAME "chart.gp"
#define PICTURE_NAME "picture"

static const char *const extensions[] = {[PICTURE_SVG] = ".svg",
                                         [PICTURE_PNG] = ".png",
                                         [PICTURE_PDF] = ".pdf",
                                         [FORMAT_SCRIPT] = ".gp",
                                         NULL};

gboolean
chart_check_path(const char *path, GError **error)
{
  const int format = output_file_format(path, extensions, error);
  g_autofree char *gnuplot = g_find_program_in_path("gnuplot");

  if (format < 0 || !output_file_check(path, error))
    return FALSE;
  return format == FORMAT_SCRIPT || gnuplot != NULL ||
         error_input(error, "cannot draw '%s' without gnuplot; install it, or ask for a .gp file",
                     path);
}

static gboolean
run_gnuplot(const char *folder, GError **error)
{
  /* The user's ~/.gnuplot must not change the picture. */
  const char *arguments[] = {"gnuplot", "--default-settings", SCRIPT_NAME, NULL};
  g_autofree char *complaint = NULL;
  int status = 0;

  if (!g_spawn_sync(folder, (char **) arguments, NULL,
                    G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, &complaint,
                    &status, error))
    return FALSE;
  return status == 0 || error_input(error, "gnuplot failed: %s", g_strstrip(complaint));
}

static gboolean
draw(const char *script, char **picture, gsize *length, GError **error)
{
  g_autofree char *folder = g_dir_make_tmp("fencepost-chart-XXXXXX", error);

  if (folder == NULL)
    return FALSE;

  g_autofree char *script_path = g_build_filename(folder, SCRIPT_NAME, NULL);
  g_autofree char *picture_path = g_build_filename(folder, PICTURE_NAME, NULL);
  const gboolean drawn = g_file_set_contents(script_path, script, -1, error) &&
                         run_gnuplot(folder, error) &&
                         g_file_get_contents(picture_path, picture, length, error);
  g_remove(script_path);
  g_remove(picture_path);
  g_rmdir(folder);
  return drawn;
}

/* So that the same chart is the same bytes. Spaces keep the file's offsets right. */
static void
blank_pdf_date(char *pdf, gsize length)
{
  static const char key[] = "/CreationDate (";
  char *start = memmem(pdf, length, key, strlen(key));
  const char *end = start != NULL ? strchr(start, ')') : NULL;

  if (end != NULL)
    memset(start, ' ', (gsize) (end + 1 - start));
}

static gboolean
write_picture(const Chart *chart, PictureFormat format, const char *path, GError **error)
{
  g_autofree char *script = script_new(chart, format, PICTURE_NAME);
  g_autofree char *picture = NULL;
  g_autoptr(GError) cause = NULL;
  gsize length = 0;

  if (!draw(script, &picture, &length, &cause))
    return error_input(error, "cannot draw '%s': %s", path, cause->message);
  if (format == PICTURE_PDF)
    blank_pdf_date(picture, length);
  return output_file_write(path, picture, (gssize) length, error);
}

/* NAME.gp draws NAME.pdf. */
static gboolean
write_script(const Chart *chart, const char *path, GError **error)
{
  g_autofree char *stem = g_path_get_basename(path);

  *strrchr(stem, '.') = '\0';
  g_autofree char *name = g_strconcat(stem, extensions[PICTURE_PDF], NULL);
  g_autofree char *script = script_new(chart, PICTURE_PDF, name);
  return output_file_write(path, script, -1, error);
}

gboolean
chart_write(const Chart *chart, const char *path, GError **error)
{
  const int format = output_file_format(path, extensions, error);

  if (format < 0 || !chart_check(chart, error))
    return FALSE;
  return format == FORMAT_SCRIPT ? write_script(chart, path, error)
                                 : write_picture(chart, format, path, error);
}
