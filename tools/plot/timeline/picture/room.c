#include "tools/plot/timeline/picture/room.h"

#include <math.h>

#define PLACES_EACH_WAY 8

typedef struct {
  Point from, to;
} Line;

void
room_avoid(Room *room, Point from, Point to)
{
  const Line line = {from, to};
  g_array_append_val(room->lines, line);
}

void
room_init(Room *room)
{
  *room = (Room){g_array_new(FALSE, FALSE, sizeof(Box)), g_array_new(FALSE, FALSE, sizeof(Line))};
}

void
room_clear(Room *room)
{
  g_array_unref(room->taken);
  g_array_unref(room->lines);
}

static gboolean
is_free(const Room *room, Box box)
{
  for (guint i = 0; i < room->taken->len; i++) {
    const Box other = g_array_index(room->taken, Box, i);
    if (box.y < other.y + other.height && other.y < box.y + box.height &&
        box.x < other.x + other.width && other.x < box.x + box.width)
      return FALSE;
  }
  return TRUE;
}

gboolean
room_take(Room *room, Box box)
{
  if (!is_free(room, box))
    return FALSE;
  g_array_append_val(room->taken, box);
  return TRUE;
}

/* Lines run from left to right. */
static gboolean
crosses(const Line *line, Box box)
{
  const double left = MAX(line->from.x, box.x), right = MIN(line->to.x, box.x + box.width);
  const double run = line->to.x - line->from.x, rise = line->to.y - line->from.y;

  if (left > right)
    return FALSE;

  const double enters = line->from.y + (run > 0 ? rise * (left - line->from.x) / run : 0);
  const double leaves = line->from.y + (run > 0 ? rise * (right - line->from.x) / run : rise);
  return MAX(enters, leaves) > box.y && MIN(enters, leaves) < box.y + box.height;
}

static int
count_crossings(const Room *room, Box box)
{
  int count = 0;

  for (guint i = 0; i < room->lines->len; i++)
    count += crosses(&g_array_index(room->lines, Line, i), box);
  return count;
}

int
room_take_near(Room *room, Box *box, double slack)
{
  const Box wish = *box;
  int fewest = -1;

  for (int i = 0; i <= 2 * PLACES_EACH_WAY && fewest != 0; i++) {
    const int steps = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
    const Box place = {wish.x + slack * steps / PLACES_EACH_WAY, wish.y, wish.width, wish.height};
    const int crossings = count_crossings(room, place);
    if ((fewest < 0 || crossings < fewest) && is_free(room, place)) {
      fewest = crossings;
      *box = place;
    }
  }
  if (fewest >= 0)
    g_array_append_val(room->taken, *box);
  return fewest;
}
