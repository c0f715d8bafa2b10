/* The figures that `simulate platform` shows. */

#include "sim/core/platform/loaded.h"

/* Past about this many pairs of switches, the diameter is sought from a sample of them. */
#define SURVEYED_ROUTES 250000

GArray *
switch_leaders(const Description *description)
{
  GArray *leaders = g_array_new(FALSE, FALSE, sizeof(int));
  for (int host = 0; host < (int) description->hosts->len; host++)
    if (description_host(description, host)->switch_id == (int) leaders->len)
      g_array_append_val(leaders, host);
  return leaders;
}

/* Raises the diameter to the longest route from `source`, and returns that route's target. */
static int
find_farthest(Platform *platform, int source, const GArray *targets, int *diameter)
{
  int farthest = source, longest = 0;
  for (guint i = 0; i < targets->len; i++) {
    const int target = g_array_index(targets, int, i);
    const int length = target == source ? 0 : platform_route(platform, source, target).length;
    if (length >= longest) {
      longest = length;
      farthest = target;
    }
  }
  *diameter = MAX(*diameter, longest);
  return farthest;
}

static int
measure_diameter(Platform *platform)
{
  const Description *description = platform->description;
  int diameter = 0;

  if (description->is_plain_torus && !element_has(description->cluster, "limiter_link")) {
    for (int i = 0; i < description->wiring.levels; i++)
      diameter += description->wiring.sizes[i] / 2;
    return diameter;
  }

  g_autoptr(GArray) leaders = switch_leaders(description);
  const gsize count = leaders->len;
  const gsize stride = 1 + count * count / SURVEYED_ROUTES;
  /* A switch's other hosts are as far from all else as its first, but not from each other. */
  for (int host = 0; host < platform_hosts(platform); host++) {
    const int leader = g_array_index(leaders, int, description_host(description, host)->switch_id);
    if (leader != host)
      diameter = MAX(diameter, platform_route(platform, host, leader).length);
  }
  for (gsize i = 0; i < count; i += stride) {
    const int farthest =
        find_farthest(platform, g_array_index(leaders, int, i), leaders, &diameter);
    if (stride > 1)
      find_farthest(platform, farthest, leaders, &diameter);
  }
  return diameter;
}

PlatformFigures
platform_figures(Platform *platform)
{
  PlatformFigures figures = {.hosts = platform_hosts(platform),
                             .diameter = measure_diameter(platform)};
  for (int i = 0; i < platform->link_count; i++) {
    const char *name = platform->links[i].name;
    figures.links += !g_str_has_suffix(name, "_DOWN") ||
                     g_hash_table_contains(platform->description->links, name);
  }
  return figures;
}
