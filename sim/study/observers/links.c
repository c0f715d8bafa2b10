/* --links FILE: the load of every link, as a table or on a picture of the topology. */
#include "sim/base/error.h"
#include "sim/base/output_file.h"
#include "sim/study/observers/observers.h"
#include "sim/study/results/csv.h"
#include "sim/study/results/json_text.h"
#include "sim/study/run/record.h"
#include "sim/study/sweep/parameters.h"
#include "sim/study/sweep/run_files.h"
#include "tools/plot/network/picture.h"

/* The pictures are in the order of PictureFormat. */
static const char *const extensions[] = {".svg", ".png", ".pdf", ".csv", NULL};

static double
utilization(const LinkLoad *load, Time time)
{
  return time > 0 ? (double) load->busy / (double) time : 0;
}

static gboolean
prepare(const Sweep *sweep, GError **error)
{
  const char *path = sweep->options->links;

  if (path == NULL)
    return TRUE;
  for (guint i = 0; i < sweep->runs->len; i++)
    if (!network_needs_platform(sweep_run(sweep, i)->network))
      return error_input(error, "--links: the %s network has no links",
                         sweep_run(sweep, i)->network);
  return output_file_format(path, extensions, error) >= 0 &&
         sweep_check_run_files(sweep, path, error);
}

static void
append_link(GString *csv, const Platform *platform, guint32 index, const LinkLoad *load, Time time)
{
  const Link *link = link_table_get(platform_links(platform), index);
  g_autofree char *name = platform_link_name(platform, index);
  const double figures[] = {
      link->bandwidth,         time_to_seconds(link->latency),
      (double) load->bytes,    time_to_seconds(load->busy),
      utilization(load, time),
  };

  csv_append_text(csv, name);
  g_string_append_printf(csv, ",%s", link_class_names[link->link_class]);
  for (gsize i = 0; i < G_N_ELEMENTS(figures); i++)
    json_text_append_real(g_string_append_c(csv, ','), figures[i]);
  g_string_append_c(csv, '\n');
}

static GBytes *
write_table(const Platform *platform, const Measurement *measurement)
{
  const GArray *loads = measurement->link_loads;
  GString *csv = g_string_new("link,class,bandwidth,latency,bytes,busy,utilization\n");

  for (guint i = 0; i < loads->len; i++)
    append_link(csv, platform, i, &g_array_index(loads, LinkLoad, i), measurement->time);
  return g_string_free_to_bytes(csv);
}

static GBytes *
draw_picture(const RunContext *context, PictureFormat format, GError **error)
{
  const GArray *loads = context->measurement->link_loads;
  g_autofree double *shares = g_new(double, loads->len + 1);
  g_autofree char *title = run_title(context->sweep, context->run, 0);

  for (guint i = 0; i < loads->len; i++)
    shares[i] = utilization(&g_array_index(loads, LinkLoad, i), context->measurement->time);
  return network_picture_draw(job_config(context->job)->platform, shares, title, format, error);
}

static gboolean
finish(G_GNUC_UNUSED gpointer state, const RunContext *context, GError **error)
{
  const char *name = context->sweep->options->links;

  if (name == NULL || context->measurement->link_loads == NULL)
    return TRUE;

  g_autofree char *path = run_file_name(context->sweep, context->run, name);
  const int format = output_file_format(name, extensions, NULL);
  g_autoptr(GBytes) file =
      format < PICTURE_FORMAT_COUNT
          ? draw_picture(context, format, error)
          : write_table(job_config(context->job)->platform, context->measurement);
  return file != NULL && output_file_write(path, g_bytes_get_data(file, NULL),
                                           (gssize) g_bytes_get_size(file), error);
}

const RunObserver links_writer = {.prepare = prepare, .finish = finish};
