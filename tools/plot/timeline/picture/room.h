/* Where a picture still has room for a label. */
#pragma once

#include "tools/plot/timeline/picture/layout.h"

typedef struct {
  GArray *taken; /* of Box: what later labels must keep clear of */
  GArray *lines; /* arrows and the critical path, which they had better keep clear of */
} Room;

void room_init(Room *room);
void room_clear(Room *room);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Room, room_clear)

void room_avoid(Room *room, Point from, Point to);
/* FALSE if some of it is taken. */
gboolean room_take(Room *room, Box box);
/* Moves the box sideways by up to `slack`, to the nearest free place that the fewest lines cross,
 * and takes that. Returns how many cross it, or -1 if no place is free. */
int room_take_near(Room *room, Box *box, double slack);
