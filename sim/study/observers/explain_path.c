#include "sim/study/observers/explain_path.h"

#include "sim/study/run/record.h"
#include "sim/trace/recorder.h"

#define LINKS_NAMED 5
/* Where even the busiest link is idler than this, links explain nothing in a program. */
#define LEAST_BUSY_SHARE 0.01
#define BAR_LENGTH 30

static double
share_of(Time part, Time whole)
{
  return whole > 0 ? (double) part / (double) whole : 0;
}

void
explain_set_path_field(const RunContext *context, const CriticalPath *path)
{
  JsonObject *parts = json_object_new();

  for (PathPart part = 0; part < PART_COUNT; part++)
    json_object_set_double_member(parts, part_names[part].field,
                                  time_to_seconds(path->parts[part]));
  json_object_set_object_member(context->fields, "critical_path", parts);
}

void
explain_path(const RunContext *context, const char *heading, const CriticalPath *path)
{
  GString *text = context->explanation;

  if (path == NULL) {
    g_string_append_printf(text, "%s: not known, as the run has over %d million events\n", heading,
                           RECORDER_EVENT_LIMIT / 1000000);
    return;
  }

  g_autofree char *length = units_format_time(path->length);
  g_string_append_printf(text, "%s: %s, through %u packet%s\n", heading, length, path->packets,
                         path->packets == 1 ? "" : "s");
  for (PathPart part = 0; part < PART_COUNT; part++) {
    const double share = share_of(path->parts[part], path->length);
    g_autofree char *time = units_format_time(path->parts[part]);
    g_autofree char *bar = g_strnfill((gsize) (share * BAR_LENGTH + 0.5), '#');
    g_string_append_printf(text, "  %-20s %9s %5.1f%%%s%s\n", part_names[part].words, time,
                           100 * share, *bar != '\0' ? "  " : "", bar);
  }
}

static int
compare_busy(gconstpointer a, gconstpointer b)
{
  const Time first = (*(const LinkLoad *const *) a)->busy;
  const Time second = (*(const LinkLoad *const *) b)->busy;
  return (first < second) - (first > second);
}

void
explain_links(const RunContext *context)
{
  const GArray *loads = context->measurement->link_loads;
  g_autoptr(GPtrArray) used = g_ptr_array_new();

  for (guint i = 0; loads != NULL && i < loads->len; i++)
    if (g_array_index(loads, LinkLoad, i).bytes > 0)
      g_ptr_array_add(used, &g_array_index(loads, LinkLoad, i));
  if (used->len == 0)
    return;
  g_ptr_array_sort(used, compare_busy);
  if (context->sweep->scenario->kind == SCENARIO_PROGRAM &&
      share_of(((const LinkLoad *) used->pdata[0])->busy, context->measurement->time) <
          LEAST_BUSY_SHARE)
    return;

  const Platform *platform = job_config(context->job)->platform;
  g_string_append_printf(context->explanation, "Busiest links, of %u in use\n", used->len);
  for (guint i = 0; i < MIN(used->len, LINKS_NAMED); i++) {
    const LinkLoad *load = used->pdata[i];
    const guint32 index = load - &g_array_index(loads, LinkLoad, 0);
    const Link *link = link_table_get(platform_links(platform), index);
    g_autofree char *name = platform_link_name(platform, index);
    g_autofree char *bytes = units_format_bytes(load->bytes);
    g_string_append_printf(context->explanation, "  %5.1f%% busy %10s  %-6s  %s\n",
                           100 * share_of(load->busy, context->measurement->time), bytes,
                           link_class_names[link->link_class], name);
  }
}
