/* Topologies whose neighbours each rank can work out by itself. */
#include "sim/comm_setup/setup.h"

static Comm *
first_ranks(const Comm *parent, int count)
{
  if (parent->rank >= count)
    return NULL;

  g_autoptr(Group) group = count == parent->size
                               ? group_ref(parent->group)
                               : group_include_strided(parent->group, 0, 1, count);
  return comm_new(parent->process, COMM_ID_PENDING, group);
}

static void
give_grid(Comm *comm, const Grid *grid)
{
  comm->topology =
      topology_new_cartesian(comm->rank, grid->dimensions, grid->sides, grid->periodic);
}

Request *
comm_setup_cartesian(Comm *parent, const Grid *grid, Comm **made)
{
  *made = first_ranks(parent, (int) grid_node_count(grid));
  if (*made != NULL)
    give_grid(*made, grid);
  return setup_identify(parent, *made);
}

Request *
comm_setup_graph(Comm *parent, const Graph *graph, Comm **made)
{
  *made = first_ranks(parent, graph->nodes);
  if (*made != NULL)
    (*made)->topology = topology_new_graph(parent->rank, graph->nodes, graph->index, graph->edges);
  return setup_identify(parent, *made);
}

Request *
comm_setup_adjacent_graph(Comm *parent, const Neighbours *in, const Neighbours *out,
                          gboolean weighted, Comm **made)
{
  *made = first_ranks(parent, parent->size);
  (*made)->topology = topology_new_dist_graph(in, out, weighted);
  return setup_identify(parent, *made);
}

/* The ranks that share this one's coordinates in the dimensions that are dropped. */
static Group *
subgrid_members(const Comm *parent, const int *kept, const Grid *subgrid)
{
  const Grid *grid = &parent->topology->grid;
  const int count = (int) grid_node_count(subgrid);
  g_autofree int *ranks = g_new(int, count);
  g_autofree int *outer = g_new(int, grid->dimensions);
  g_autofree int *inner = g_new(int, grid->dimensions);

  grid_coordinates(grid, parent->rank, outer);
  for (int member = 0; member < count; member++) {
    grid_coordinates(subgrid, member, inner);
    for (int d = 0, next = 0; d < grid->dimensions; d++)
      if (kept[d])
        outer[d] = inner[next++];
    ranks[member] = grid_rank(grid, outer);
  }
  return group_include(parent->group, ranks, count);
}

Request *
comm_setup_subgrid(Comm *parent, const int *kept, Comm **made)
{
  const Grid *grid = &parent->topology->grid;
  g_autofree int *sides = g_new(int, grid->dimensions);
  g_autofree int *periodic = g_new(int, grid->dimensions);
  Grid subgrid = {.sides = sides, .periodic = periodic};

  for (int d = 0; d < grid->dimensions; d++) {
    if (kept[d]) {
      sides[subgrid.dimensions] = grid->sides[d];
      periodic[subgrid.dimensions++] = grid->periodic[d];
    }
  }

  g_autoptr(Group) members = subgrid_members(parent, kept, &subgrid);
  Request *request = comm_setup_create(parent, members, made);
  give_grid(*made, &subgrid);
  return request;
}
