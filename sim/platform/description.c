#include "sim/platform/description.h"

#include "sim/platform/schema.h"

#include <stdlib.h>

/* Orders runs of digits by their value, so that node-9 comes before node-10. */
static int
compare_naturally(const char *a, const char *b)
{
  while (*a != '\0' && *b != '\0') {
    if (g_ascii_isdigit(*a) && g_ascii_isdigit(*b)) {
      char *after_a, *after_b;
      const guint64 first = strtoull(a, &after_a, 10), second = strtoull(b, &after_b, 10);
      if (first != second)
        return first < second ? -1 : 1;
      a = after_a;
      b = after_b;
    } else if (*a == *b) {
      a++;
      b++;
    } else {
      break;
    }
  }
  return (guchar) *a - (guchar) *b;
}

static int
compare_hosts(gconstpointer a, gconstpointer b)
{
  const char *first = ((const HostEntry *) a)->name, *second = ((const HostEntry *) b)->name;
  const int order = compare_naturally(first, second);
  return order != 0 ? order : strcmp(first, second);
}

int
description_find_host(const Description *description, const char *name)
{
  const HostEntry wanted = {.name = name};
  guint index;
  return g_array_binary_search(description->hosts, &wanted, compare_hosts, &index) ? (int) index
                                                                                   : -1;
}

static gboolean
is_inside(const Element *element, const Element *zone)
{
  while (element != NULL && element != zone)
    element = element->parent;
  return element != NULL;
}

const Element *
description_common_zone(const Description *description, int first, int second)
{
  const Element *zone = description_host(description, first)->origin;
  while (!is_inside(description_host(description, second)->origin, zone))
    zone = zone->parent;
  return zone;
}

/* Gives each old number the next new one when it first appears. */
static int
renumber(GHashTable *numbers, int old)
{
  gpointer number;
  if (!g_hash_table_lookup_extended(numbers, GINT_TO_POINTER(old), NULL, &number)) {
    number = GUINT_TO_POINTER(g_hash_table_size(numbers));
    g_hash_table_insert(numbers, GINT_TO_POINTER(old), number);
  }
  return GPOINTER_TO_INT(number);
}

static void
number_hosts(Description *description)
{
  g_autoptr(GHashTable) switches = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);
  g_autofree int *group_of_host = g_new(int, description->hosts->len);
  gboolean in_file_order = TRUE;

  g_array_sort(description->hosts, compare_hosts);
  for (guint i = 0; i < description->hosts->len; i++) {
    HostEntry *host = &g_array_index(description->hosts, HostEntry, i);
    host->switch_id = renumber(switches, host->switch_id);
    group_of_host[i] = renumber(groups, host->group);
    in_file_order &= host->position == (int) i;
  }
  description->switches = (int) g_hash_table_size(switches);
  description->groups = (int) g_hash_table_size(groups);
  if (description->groups > 1)
    description->group_of_host = g_steal_pointer(&group_of_host);
  description->is_plain_torus =
      description->cluster != NULL && description->wiring.kind == WIRING_TORUS && in_file_order;
}

Description *
description_read(const char *file, const char *bytes, gsize length, GError **error)
{
  g_autoptr(Description) description = g_new(Description, 1);
  *description = (Description){.root = element_parse(file, bytes, length, error),
                               .warnings = g_ptr_array_new_with_free_func(g_free),
                               .names = g_string_chunk_new(4096),
                               .hosts = g_array_new(FALSE, FALSE, sizeof(HostEntry)),
                               .points = g_hash_table_new(g_str_hash, g_str_equal),
                               .links = g_hash_table_new(g_str_hash, g_str_equal),
                               .tree_levels = g_array_new(FALSE, FALSE, sizeof(TreeLevel)),
                               .properties = g_ptr_array_new()};

  if (description->root == NULL || !schema_clean(description->root, description->warnings, error) ||
      !inventory_take(description, error) || !references_check(description, error))
    return NULL;
  number_hosts(description);
  return g_steal_pointer(&description);
}

void
description_free(Description *description)
{
  if (description == NULL)
    return;
  element_free(description->root);
  g_ptr_array_unref(description->warnings);
  g_string_chunk_free(description->names);
  g_array_unref(description->hosts);
  g_hash_table_unref(description->points);
  g_hash_table_unref(description->links);
  g_array_unref(description->tree_levels);
  g_ptr_array_unref(description->properties);
  g_free(description->group_of_host);
  g_free(description);
}

Layout
description_layout(const Description *description)
{
  Layout layout = {.hosts = (int) description->hosts->len,
                   .group_of_host = description->group_of_host};
  /* Only a lone cluster that becomes a graph of ports shows where its switches are. */
  layout.switches_reduce =
      description->cluster != NULL && !element_has(description->cluster, "limiter_link") &&
      description->wiring.kind != WIRING_TORUS && description->wiring.kind != WIRING_FLAT;
  if (description->is_plain_torus) {
    layout.dimensions = description->wiring.levels;
    memcpy(layout.sides, description->wiring.sizes, sizeof layout.sides);
  }
  return layout;
}

GArray *
description_switch_leaders(const Description *description)
{
  GArray *leaders = g_array_new(FALSE, FALSE, sizeof(int));
  for (int host = 0; host < (int) description->hosts->len; host++)
    if (description_host(description, host)->switch_id == (int) leaders->len)
      g_array_append_val(leaders, host);
  return leaders;
}
