/* `simulate platform`: a platform's figures, or its SimGrid XML. */
#include <stdio.h>

#include "sim/base/error.h"
#include "sim/base/output_file.h"
#include "sim/cli/command_line.h"
#include "sim/cli/commands/commands.h"
#include "sim/study/input/assignments.h"
#include "sim/study/run/record.h"
#include "sim/study/sweep/relevance.h"
#include "sim/study/sweep/setup.h"

static char *
range_text(char *least, char *most)
{
  g_autofree char *first = least;
  g_autofree char *last = most;
  return g_str_equal(first, last) ? g_strdup(first) : g_strconcat(first, " to ", last, NULL);
}

static void
print_link_class(const Platform *platform, LinkClass link_class)
{
  const LinkTable *links = platform_links(platform);
  Link least = {.latency = TIME_LIMIT, .bandwidth = G_MAXDOUBLE};
  Link most = {.latency = -1};

  for (guint32 i = 0; i < links->count; i++) {
    const Link *link = link_table_get(links, i);
    if (link->link_class != link_class)
      continue;
    least.latency = MIN(least.latency, link->latency);
    least.bandwidth = MIN(least.bandwidth, link->bandwidth);
    most.latency = MAX(most.latency, link->latency);
    most.bandwidth = MAX(most.bandwidth, link->bandwidth);
  }
  if (most.latency < 0)
    return;

  g_autofree char *bandwidth =
      range_text(units_format_rate(least.bandwidth), units_format_rate(most.bandwidth));
  g_autofree char *latency =
      range_text(units_format_time(least.latency), units_format_time(most.latency));
  printf("  %-8s%s, %s\n", link_class_names[link_class], bandwidth, latency);
}

static gboolean
print_figures(const NamedPlatform *named, const Settings *settings, GError **error)
{
  Platform *platform = platform_load(named->source, settings, error);

  if (platform == NULL)
    return FALSE;

  const PlatformFigures figures = platform_figures(platform);
  printf("platform  %s\nhosts     %d\nlinks     %d\n", named->name, figures.hosts, figures.links);
  for (LinkClass link_class = 0; link_class < LINK_CLASS_COUNT; link_class++)
    print_link_class(platform, link_class);
  printf("diameter  %d\n", figures.diameter);
  if (figures.lacks_routes)
    printf("routes    incomplete: the first that is missing is from %s to %s\n",
           platform_host_name(platform, figures.unrouted_source),
           platform_host_name(platform, figures.unrouted_target));
  return TRUE;
}

static gboolean
write_xml(const NamedPlatform *named, const Settings *settings, const char *path, GError **error)
{
  g_autofree char *xml = platform_source_xml(named->source, settings, error);

  if (xml == NULL)
    return FALSE;
  if (g_str_equal(path, "-"))
    return fputs(xml, stdout) >= 0;
  return output_file_format(path, (const char *[]){".xml", NULL}, error) >= 0 &&
         output_file_check(path, error) && output_file_write(path, xml, -1, error);
}

static gboolean
describe(char *name, const GPtrArray *assignments, const char *output, GError **error)
{
  g_autoptr(PlatformSource) source = platform_source_open(name, error);
  const NamedPlatform named = {name, source};
  Settings settings;

  if (source == NULL || !setup_base_settings(&named, NULL, &settings, error) ||
      !assignments_apply(assignments, &settings, error))
    return FALSE;
  note_idle_settings(assignments, &(Circumstances){.platform = &named});
  return output != NULL ? write_xml(&named, &settings, output, error)
                        : print_figures(&named, &settings, error);
}

int
command_platform(char *const *arguments, GError **error)
{
  g_autofree char *output = NULL;
  g_auto(GStrv) sets = NULL;
  g_auto(GStrv) files = NULL;
  const GOptionEntry entries[] = {
      OPTION_VALUE("output", 0, &output, "FILE.xml",
                   "write its SimGrid XML; - for standard output"),
      OPTION_REPEATED("set", &sets, "NAME=VALUE", "a setting, such as link.bandwidth=25GB/s"),
      OPTION_REPEATED("settings", &files, "FILE.ini", "settings from a file"),
      G_OPTION_ENTRY_NULL,
  };
  const CommandSyntax syntax = {
      .usage = "platform PLATFORM [--output FILE.xml]",
      .summary = "Shows a platform's hosts, links and diameter (the most links on a route).",
      .entries = entries,
      .max_operands = 1,
  };
  g_auto(GStrv) operands = command_line_parse(&syntax, arguments, error);

  if (operands == NULL)
    return ERROR_INPUT;
  if (operands[0] == NULL) {
    error_input(error, "usage: simulate %s; see `simulate list platforms`", syntax.usage);
    return ERROR_INPUT;
  }

  g_autoptr(GPtrArray) assignments = assignments_read(files, sets, error);
  return assignments != NULL && describe(operands[0], assignments, output, error) ? 0 : ERROR_INPUT;
}
