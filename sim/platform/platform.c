#include "sim/platform/platform.h"

#include "sim/platform/loaded.h"
#include "sim/platform/simgrid.h"
#include "sim/platform/source.h"

/* As SimGrid's engine does, it lasts as long as the process. */
static Platform the_platform;

/* One bare cluster leaves SimGrid nothing to refuse, but for the names of switches' limiters. */
static gboolean
is_fully_checked(const Description *description)
{
  return description->root->children->pdata[0] == description->cluster &&
         !element_has(description->cluster, "limiter_link");
}

Platform *
platform_load(const PlatformSource *source, const Settings *settings, GError **error)
{
  g_autoptr(Description) description = platform_source_describe(source, settings, error);
  if (description == NULL || !router_check_ties(description, settings, error))
    return NULL;

  const gboolean trusted = platform_source_is_shape(source) || is_fully_checked(description);
  Link *links =
      handover(description, trusted, error) ? links_collect(description, settings, error) : NULL;
  if (links == NULL)
    return NULL;

  for (guint i = 0; i < description->warnings->len; i++)
    g_printerr("%s\n", (const char *) description->warnings->pdata[i]);
  the_platform = (Platform){.links = links,
                            .link_count = simgrid_link_count(),
                            .router = router_new(description, settings),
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
  return description_layout(platform->description);
}

const Link *
platform_links(const Platform *platform, int *count)
{
  *count = platform->link_count;
  return platform->links;
}
