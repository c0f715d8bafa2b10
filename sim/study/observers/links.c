/* --links FILE.csv: the load of every link. */
#include "sim/base/error.h"
#include "sim/base/output_file.h"
#include "sim/study/observers/observers.h"
#include "sim/study/results/csv.h"
#include "sim/study/results/json_text.h"
#include "sim/study/run/record.h"
#include "sim/study/sweep/run_files.h"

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
  return output_file_format(path, (const char *[]){".csv", NULL}, error) >= 0 &&
         sweep_check_run_files(sweep, path, error);
}

static void
append_link(GString *csv, const Platform *platform, guint32 index, const LinkLoad *load, Time time)
{
  const Link *link = link_table_get(platform_links(platform), index);
  g_autofree char *name = platform_link_name(platform, index);
  const double figures[] = {
      link->bandwidth,
      time_to_seconds(link->latency),
      (double) load->bytes,
      time_to_seconds(load->busy),
      time > 0 ? (double) load->busy / (double) time : 0,
  };

  csv_append_text(csv, name);
  g_string_append_printf(csv, ",%s", link_class_names[link->link_class]);
  for (gsize i = 0; i < G_N_ELEMENTS(figures); i++)
    json_text_append_real(g_string_append_c(csv, ','), figures[i]);
  g_string_append_c(csv, '\n');
}

static gboolean
finish(G_GNUC_UNUSED gpointer state, const RunContext *context, GError **error)
{
  const GArray *loads = context->measurement->link_loads;

  if (context->sweep->options->links == NULL || loads == NULL)
    return TRUE;

  const Platform *platform = job_config(context->job)->platform;
  g_autofree char *path =
      run_file_name(context->sweep, context->run, context->sweep->options->links);
  g_autoptr(GString) csv = g_string_new("link,class,bandwidth,latency,bytes,busy,utilization\n");
  for (guint i = 0; i < loads->len; i++)
    append_link(csv, platform, i, &g_array_index(loads, LinkLoad, i), context->measurement->time);
  return output_file_write(path, csv->str, (gssize) csv->len, error);
}

const RunObserver links_writer = {.prepare = prepare, .finish = finish};
