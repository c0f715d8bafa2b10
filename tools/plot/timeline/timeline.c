#include "tools/plot/timeline/timeline.h"

#include "sim/base/output_file.h"
#include "sim/trace/export/export.h"
#include "tools/plot/timeline/html.h"
#include "tools/plot/timeline/picture/picture.h"

enum {
  FORMAT_HTML = PICTURE_FORMAT_COUNT,
  FORMAT_PERFETTO,
  FORMAT_PAJE,
  FORMAT_OTF2,
};

static const char *const extensions[] = {
    [PICTURE_SVG] = ".svg",      [PICTURE_PNG] = ".png",
    [PICTURE_PDF] = ".pdf",      [FORMAT_HTML] = ".html",
    [FORMAT_PERFETTO] = ".json", [FORMAT_PAJE] = ".paje",
    [FORMAT_OTF2] = ".otf2",     NULL,
};

gboolean
timeline_check_name(const char *path, GError **error)
{
  return output_file_format(path, extensions, error) >= 0;
}

TimelineKind
timeline_kind(const char *path)
{
  const int format = output_file_format(path, extensions, NULL);

  if (format < PICTURE_FORMAT_COUNT)
    return TIMELINE_PICTURE;
  return format == FORMAT_HTML   ? TIMELINE_PAGE
         : format == FORMAT_OTF2 ? TIMELINE_ARCHIVE
                                 : TIMELINE_EXPORT;
}

static GBytes *
render(const Trace *trace, int format, gboolean draw_path, GError **error)
{
  switch (format) {
  case FORMAT_HTML:
    return trace_to_html(trace);
  case FORMAT_PERFETTO:
    return trace_to_perfetto(trace);
  case FORMAT_PAJE:
    return trace_to_paje(trace);
  default:
    return picture_draw(trace, format, draw_path, error);
  }
}

gboolean
timeline_write(const Trace *trace, const char *path, gboolean draw_path, GError **error)
{
  const int format = output_file_format(path, extensions, error);
  g_autoptr(GBytes) contents = format >= 0 ? render(trace, format, draw_path, error) : NULL;

  return contents != NULL && output_file_write(path, g_bytes_get_data(contents, NULL),
                                               (gssize) g_bytes_get_size(contents), error);
}
