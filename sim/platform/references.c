/* Checks that what routes name exists. SimGrid aborts on most such mistakes, with no line. */

#include "sim/base/error.h"
#include "sim/platform/description.h"

static gboolean
check_point(const Description *description, const Element *element, const char *attribute,
            GError **error)
{
  const char *name = element_get(element, attribute);
  if (element_has(element, attribute) && !g_hash_table_contains(description->points, name))
    return element_fail(element, error, "%s=\"%s\": there is no such host, router or zone",
                        attribute, name);
  return TRUE;
}

/* A route in a zone's own table joins two of that zone's members. */
static gboolean
check_member(const Description *description, const Element *route, const char *attribute,
             GError **error)
{
  const char *name = element_get(route, attribute);
  const Element *member = g_hash_table_lookup(description->points, name);
  const gboolean is_zone = element_is(member, "zone") || element_is(member, "cluster");
  const gboolean is_in_cluster = is_zone && strcmp(element_get(member, "id"), name) != 0;

  if (member->parent != route->parent || is_in_cluster)
    return element_fail(route, error, "%s=\"%s\" is not directly in zone '%s'", attribute, name,
                        element_get(route->parent, "id"));
  if (is_zone != element_is(route, "zoneRoute"))
    return element_fail(route, error,
                        "%s=\"%s\": a <route> joins hosts and routers, and a "
                        "<zoneRoute> joins zones",
                        attribute, name);
  return TRUE;
}

static gboolean
check_link(const Description *description, const Element *use, GError **error)
{
  const char *name = element_get(use, "id"), *direction = element_get(use, "direction");
  const Element *link = g_hash_table_lookup(description->links, name);
  /* Links that SimGrid makes have these in their names; it finds a mistake in one by itself. */
  const gboolean may_be_generated = strstr(name, "link_") != NULL || strstr(name, "_UP") != NULL ||
                                    strstr(name, "_DOWN") != NULL ||
                                    g_str_has_suffix(name, "_backbone");
  if (link == NULL)
    return may_be_generated || element_fail(use, error, "there is no link '%s'", name);

  const gboolean is_split = strcmp(element_get(link, "sharing_policy"), "SPLITDUPLEX") == 0;
  const gboolean has_direction = strcmp(direction, "UP") == 0 || strcmp(direction, "DOWN") == 0;
  if (is_split && !has_direction)
    return element_fail(use, error, "link '%s' is SPLITDUPLEX: give direction=\"UP\" or \"DOWN\"",
                        name);
  if (!is_split && has_direction)
    return element_fail(use, error, "link '%s' is not SPLITDUPLEX, so it has no direction", name);
  return TRUE;
}

static gboolean
check_route(const Description *description, const Element *route, GError **error)
{
  static const char *const ends[] = {"src", "dst", "gw_src", "gw_dst"};
  for (gsize i = 0; i < G_N_ELEMENTS(ends); i++)
    if (!check_point(description, route, ends[i], error))
      return FALSE;
  return g_str_has_prefix(route->tag, "bypass") ||
         (check_member(description, route, "src", error) &&
          check_member(description, route, "dst", error));
}

static gboolean
check_tree(const Description *description, const Element *element, GError **error)
{
  if (element_has(element, "src") && !check_route(description, element, error))
    return FALSE;
  if (element_is(element, "link_ctn") && !check_link(description, element, error))
    return FALSE;
  if (element_is(element, "host_link") && !check_point(description, element, "id", error))
    return FALSE;
  for (guint i = 0; i < element->children->len; i++)
    if (!check_tree(description, element->children->pdata[i], error))
      return FALSE;
  return TRUE;
}

gboolean
references_check(const Description *description, GError **error)
{
  return check_tree(description, description->root, error);
}
