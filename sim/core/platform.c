#include "sim/core/platform.h"

#include "sim/core/platform/loaded.h"
#include "sim/core/platform/simgrid.h"
#include "sim/core/platform/source.h"

/* As SimGrid's engine does, it lasts as long as the process. */
static Platform the_platform;

static int *
list_groups(const Description *description)
{
  if (description->groups < 2)
    return NULL;
  int *group_of_host = g_new(int, description->hosts->len);
  for (guint host = 0; host < description->hosts->len; host++)
    group_of_host[host] = description_host(description, (int) host)->group;
  return group_of_host;
}

Platform *
platform_load(const PlatformSource *source, const Settings *settings, GError **error)
{
  g_autoptr(Description) description = platform_source_describe(source, settings, error);
  if (description == NULL)
    return NULL;

  /* We wrote a shape ourselves, and have checked all there is to a file of one bare cluster. */
  const gboolean trusted = platform_source_is_shape(source) ||
                           description->root->children->pdata[0] == description->cluster;
  Link *links =
      handover(description, trusted, error) ? links_collect(description, settings, error) : NULL;
  if (links == NULL)
    return NULL;

  for (guint i = 0; i < description->warnings->len; i++)
    g_printerr("%s\n", (const char *) description->warnings->pdata[i]);
  the_platform = (Platform){.links = links,
                            .link_count = simgrid_link_count(),
                            .group_of_host = list_groups(description),
                            .router = router_new(description),
                            .flows.ended = g_ptr_array_new()};
  the_platform.description = g_steal_pointer(&description);
  return &the_platform;
}

int
platform_hosts(const Platform *platform)
{
  return (int) platform->description->hosts->len;
}

const char *
platform_host_name(const Platform *platform, int host)
{
  return description_host(platform->description, host)->name;
}

Layout
platform_layout(const Platform *platform)
{
  const Topology *topology = &platform->description->topology;
  Layout layout = {.hosts = platform_hosts(platform), .group_of_host = platform->group_of_host};
  if (platform->description->is_plain_torus) {
    layout.dimensions = topology->levels;
    memcpy(layout.sides, topology->sizes, sizeof layout.sides);
  }
  return layout;
}

const Link *
platform_links(const Platform *platform, int *count)
{
  *count = platform->link_count;
  return platform->links;
}
