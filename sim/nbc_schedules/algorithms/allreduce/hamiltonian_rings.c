/* Rings through all hosts of a torus that share no link, each in both directions. The torus is
 * taken as rows and columns: a ring through all but its last dimension, and that one. */
#include "sim/nbc_schedules/algorithms/algorithms.h"
#include "sim/nbc_schedules/patterns/ring.h"

typedef struct {
  int count, stride;
  const int *position; /* of each place on the axis, if that is not place * stride */
} Axis;

static int
position_on(const Axis *axis, int place)
{
  return axis->position != NULL ? axis->position[place] : place * axis->stride;
}

/* Back and forth over all columns but the first, and home along that. Any torus has this ring. */
static int *
snake_new(const Axis *across, const Axis *down)
{
  int *ring = g_new(int, (gsize) across->count * down->count);
  int length = 0;

  for (int y = 0; y < down->count; y++)
    for (int x = 1; x < across->count; x++)
      ring[length++] =
          position_on(across, y % 2 == 0 ? x : across->count - x) + position_on(down, y);
  for (int y = down->count - 1; y >= 0; y--)
    ring[length++] = position_on(across, 0) + position_on(down, y);
  return ring;
}

static gboolean
has_two_rings(const Axis *across, const Axis *down)
{
  int one = down->count, other = across->count - 1;

  while (other > 0) {
    const int rest = one % other;
    one = other;
    other = rest;
  }
  return across->count > 2 && down->count % across->count == 0 && one == 1;
}

/* One goes along each row and turns down at a diagonal; the other takes the links that it leaves.
 */
static int *
spiral_new(const Axis *across, const Axis *down, gboolean is_first)
{
  const int size = across->count * down->count;
  int *ring = g_new(int, size);

  for (int i = 0, x = 0, y = 0; i < size; i++) {
    ring[i] = position_on(across, x) + position_on(down, y);
    if (((x + y + 1) % across->count == 0) == is_first)
      y = (y + 1) % down->count;
    else
      x = (x + 1) % across->count;
  }
  return ring;
}

/* Fills in one or two rings of positions, and returns how many. */
static int
find_rings(const CollTopology *torus, int *rings[2])
{
  Axis across = {1, 1, NULL};
  g_autofree int *inner = NULL;

  for (int dimension = 0; dimension + 1 < torus->dimensions; dimension++) {
    int *longer = snake_new(&across, &(Axis){torus->sides[dimension], across.count, NULL});
    g_free(inner);
    across = (Axis){across.count * torus->sides[dimension], 1, inner = longer};
  }

  const Axis down = {torus->sides[torus->dimensions - 1], across.count, NULL};
  const gboolean is_turned = !has_two_rings(&across, &down);
  if (is_turned && !has_two_rings(&down, &across)) {
    rings[0] = snake_new(&across, &down);
    return 1;
  }
  for (int i = 0; i < 2; i++)
    rings[i] = is_turned ? spiral_new(&down, &across, i == 0) : spiral_new(&across, &down, i == 0);
  return 2;
}

static void
reduce_around(Sched *sched, const CollArgs *args, const Line *ring, int share, int shares)
{
  const Parts input =
      parts_even(sched_part(args, sched_input(args), share, shares), args->size, args->element);
  const Parts output = parts_in(input, sched_part(args, sched_output(args), share, shares));

  ring_allgather(
      sched, ring, &output,
      ring_reduce_scatter(sched, ring, &input, parts_one(&output, ring->own), STEP_NONE));
}

static void
build(Sched *sched, const CollArgs *args)
{
  int *rings[2] = {NULL};

  if (args->size == 1) {
    sched_copy(sched, sched_input(args), sched_output(args), STEP_NONE);
    return;
  }

  const int count = find_rings(args->topology, rings);
  for (int i = 0; i < count; i++) {
    g_autofree int *ranks = rings[i];
    Line ring = {.size = args->size, .stride = 1, .direction = 1, .rank_at = ranks};
    for (int place = 0; place < args->size; place++) {
      ranks[place] = args->topology->rank_at_position[ranks[place]];
      ring.own = ranks[place] == args->rank ? place : ring.own;
    }
    const Line reversed = line_reversed(ring);
    reduce_around(sched, args, &ring, 2 * i, 2 * count);
    reduce_around(sched, args, &reversed, 2 * i + 1, 2 * count);
  }
}

const CollAlgorithm allreduce_hamiltonian_rings = {
    .name = "hamiltonian-rings",
    .collectives = "iallreduce",
    .summary = "up to four rings through a whole torus that share no link",
    .build = build,
    .needs = NEEDS_COMMUTATIVE | NEEDS_TORUS,
    .works_in_place = true,
};
