/* A file says nothing of where its links meet, but its routes do. Each link is a box, as high up as
 * it is far from the nearest host, and joined to those that follow it on some route. */
#include "tools/plot/network/scene.h"

#include "sim/base/sorting.h"

/* Each host's routes to so many others are followed, or to fewer if there are many hosts. */
#define PEERS 64
#define MOST_ROUTES 100000
#define MOST_ROWS 8
#define ROW_HEIGHT 80.0
#define MOST_JOINED 300
#define BOXES_ACROSS 240

typedef struct {
  guint32 link;
  int row;                /* -1 if no route was seen to use it */
  double host_sum, hosts; /* of the nearer ends of those routes */
  Point centre;
} Spot;

static int
compare_spots(gconstpointer a, gconstpointer b)
{
  const Spot *first = *(const Spot *const *) a, *second = *(const Spot *const *) b;
  const double left = first->host_sum / MAX(first->hosts, 1);
  const double right = second->host_sum / MAX(second->hosts, 1);
  return left != right ? COMPARE(left, right) : COMPARE(first->link, second->link);
}

typedef void (*RouteFunc)(Scene *scene, Spot *spots, Route route, int source, int target);

static void
follow_routes(Scene *scene, Spot *spots, RouteFunc visit)
{
  const int hosts = platform_hosts(scene->platform), nics = platform_nics_per_host(scene->platform);
  const int peers = MIN(hosts - 1, CLAMP(MOST_ROUTES / hosts, 1, PEERS));

  for (int source = 0; source < hosts; source++) {
    for (int i = 0; i < peers; i++) {
      const int target = (source + 1 + i * (hosts - 1) / peers) % hosts;
      visit(scene, spots, platform_route(scene->platform, source * nics, target * nics), source,
            target);
    }
  }
}

static void
note_route(G_GNUC_UNUSED Scene *scene, Spot *spots, Route route, int source, int target)
{
  for (int hop = 0; hop < route.length; hop++) {
    Spot *spot = &spots[route.links[hop]];
    const int to_end = route.length - 1 - hop, row = MIN(MIN(hop, to_end), MOST_ROWS - 1);
    spot->row = spot->row < 0 ? row : MIN(spot->row, row);
    spot->host_sum += hop <= to_end ? source : target;
    spot->hosts++;
  }
}

static Point
host_place(const Scene *scene, int host)
{
  return (Point){SCENE_LEFT + SCENE_WIDTH * (host + 0.5) / platform_hosts(scene->platform),
                 scene->bottom};
}

/* Two links at the hosts meet in a switch, which is not drawn. */
static void
join_route(Scene *scene, Spot *spots, Route route, int source, int target)
{
  for (int hop = 0; route.length > 0 && hop <= route.length; hop++) {
    const Point from = hop > 0 ? spots[route.links[hop - 1]].centre : host_place(scene, source);
    const Point to =
        hop < route.length ? spots[route.links[hop]].centre : host_place(scene, target);
    if (from.y != to.y)
      scene_add_line(scene, from.y < to.y ? from : to, from.y < to.y ? to : from, NO_LOAD);
  }
}

static void
add_row(Scene *scene, GPtrArray *row)
{
  const guint across = MIN(row->len, BOXES_ACROSS), lines = MIN((row->len - 1) / across + 1, 20);
  const double pitch = SCENE_WIDTH / across, width = MIN(0.85 * pitch, 36),
               height = lines > 1 ? 3 : 12;

  g_ptr_array_sort(row, compare_spots);
  for (guint i = 0; i < row->len; i++) {
    Spot *spot = row->pdata[i];
    const guint64 cell = (guint64) i * MIN(across * lines, row->len) / row->len,
                  column = cell / lines;
    spot->centre = (Point){SCENE_LEFT + ((double) column + 0.5) * pitch,
                           scene->bottom + 20 + (double) (cell % lines) * height};
    scene_add_tile(scene,
                   (Box){spot->centre.x - width / 2, spot->centre.y - height / 2, width, height},
                   scene->loads[spot->link]);
    if (row->len <= 8) {
      g_autofree char *name = platform_link_name(scene->platform, spot->link);
      scene_add_label(scene, (Point){spot->centre.x, spot->centre.y - 13}, 0.5, "%s", name);
    }
  }
  scene_add_label(scene, (Point){SCENE_LEFT - 4, scene->bottom + 20}, 1, "%u link%s", row->len,
                  row->len == 1 ? "" : "s");
  scene->bottom += ROW_HEIGHT;
}

void
scene_add_routes(Scene *scene)
{
  const guint32 count = platform_links(scene->platform)->count;
  const int hosts = platform_hosts(scene->platform);
  g_autofree Spot *spots = g_new0(Spot, count + 1);

  for (guint32 link = 0; link < count; link++)
    spots[link] = (Spot){.link = link, .row = -1};
  follow_routes(scene, spots, note_route);
  for (int level = MOST_ROWS; level >= 0; level--) {
    g_autoptr(GPtrArray) row = g_ptr_array_new();
    for (guint32 link = 0; link < count; link++)
      if (spots[link].row == level ||
          (level == MOST_ROWS && spots[link].row < 0 && scene->loads[link] > 0))
        g_ptr_array_add(row, &spots[link]);
    if (row->len > 0)
      add_row(scene, row);
  }
  if (count > MOST_JOINED || hosts > MOST_JOINED)
    return;
  follow_routes(scene, spots, join_route);
  for (int host = 0; host < hosts; host++) {
    const Point at = host_place(scene, host);
    scene_add_node(scene, FIGURE_HOST, at, MIN(8, 0.7 * SCENE_WIDTH / hosts));
    if (host % (1 + (hosts - 1) / 8) == 0)
      scene_add_label(scene, (Point){at.x, at.y + 12}, 0.5, "%s",
                      platform_host_name(scene->platform, host));
  }
  scene->bottom += 28;
}
