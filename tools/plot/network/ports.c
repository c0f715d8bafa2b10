/* The map of ports: a band for each kind of link, in which each switch has a column. */
#include "tools/plot/network/scene.h"

#include "sim/base/sorting.h"

#define MOST_COLUMNS 360
#define MOST_ROWS 48
#define BAND_HEIGHT 72.0
#define TALLEST_ROW 7.0

/* The links of one class that lead up, down, or to a switch like their own. */
typedef struct {
  const char *name;
  GArray *ports; /* of PortOfSwitch */
} Band;

typedef struct {
  guint32 vertex, port;
} PortOfSwitch;

static int
compare_ports(gconstpointer a, gconstpointer b)
{
  const PortOfSwitch *first = a, *second = b;
  return first->vertex != second->vertex ? COMPARE(first->vertex, second->vertex)
                                         : COMPARE(first->port, second->port);
}

/* How many ports from this one on are of its switch. */
static guint
run_length(const GArray *ports, guint first)
{
  const PortOfSwitch *all = (const PortOfSwitch *) ports->data;
  guint end = first;

  while (end < ports->len && all[end].vertex == all[first].vertex)
    end++;
  return end - first;
}

static void
add_band(Scene *scene, const Band *band)
{
  guint64 switches = 0, most = 0;

  g_array_sort(band->ports, compare_ports);
  for (guint first = 0, length = 0; first < band->ports->len; first += length, switches++) {
    length = run_length(band->ports, first);
    most = MAX(most, length);
  }
  if (switches == 0)
    return;

  /* A lone switch's ports are broken into rows, like a line of text. */
  const guint64 wide = switches == 1 ? MIN(most, 128) : switches;
  const guint64 tall = switches == 1 ? (most - 1) / wide + 1 : most;
  const guint64 columns = MIN(wide, MOST_COLUMNS), rows = MIN(tall, MOST_ROWS);
  const double width = SCENE_WIDTH / (double) columns, top = scene->bottom + 16;
  const double height = MIN(TALLEST_ROW, BAND_HEIGHT / (double) rows);
  scene_add_label(scene, (Point){SCENE_LEFT, top - 8}, 0, "%s: %u switch%s with %s%u each",
                  band->name, (guint) switches, switches == 1 ? "" : "es",
                  switches * most > band->ports->len ? "up to " : "", (guint) most);
  for (guint i = 0, column = 0, first = 0; i < band->ports->len; i++) {
    const PortOfSwitch *port = &g_array_index(band->ports, PortOfSwitch, i);
    if (i > 0 && port->vertex != port[-1].vertex) {
      column++;
      first = i;
    }
    const guint64 x = (switches == 1 ? i % wide : column) * columns / wide;
    const guint64 y = (switches == 1 ? i / wide : i - first) * rows / tall;
    scene_add_tile(scene,
                   (Box){SCENE_LEFT + (double) x * width, top + (double) y * height, width, height},
                   scene_port_load(scene, port->port));
  }
  scene->bottom = top + (double) rows * height + 6;
}

void
scene_add_ports(Scene *scene)
{
  const PortGraph *graph = scene->graph;
  const gboolean is_tree = !wiring_has_groups(&graph->wiring);
  const gboolean has_levels = graph->wiring.kind != WIRING_DRAGONFLY;
  Band bands[LINK_CLASS_COUNT][2] = {
      {{"Links from hosts", NULL}, {"Links to hosts", NULL}},
      {{has_levels ? "Local links, upwards" : "Local links", NULL},
       {"Local links, downwards", NULL}},
      {{is_tree ? "Links to the top" : "Global links", NULL}, {"Links from the top", NULL}}};

  for (int i = 0; i < 2 * LINK_CLASS_COUNT; i++)
    bands[i / 2][i % 2].ports = g_array_new(FALSE, FALSE, sizeof(PortOfSwitch));
  for (guint32 port = 0; port < 2 * graph->cables; port++) {
    const Cable cable = graph->kind->cable(graph, port / 2);
    const gboolean has_ways =
        cable.link_class == LINK_HOST || (cable.link_class == LINK_LOCAL ? has_levels : is_tree);
    const PortOfSwitch entry = {
        port % 2 == 0 && cable.lower >= graph->terminals ? cable.lower : cable.upper, port};
    g_array_append_val(bands[cable.link_class][has_ways && port % 2 == 1].ports, entry);
  }
  for (int i = 2 * LINK_CLASS_COUNT - 1; i >= 0; i--) {
    add_band(scene, &bands[i / 2][1 - i % 2]);
    g_array_unref(bands[i / 2][1 - i % 2].ports);
  }
  scene->bottom += 8;
}
