/* PROGRAM NAME right|wrong, on three ranks of one host: patterns that differ by one detail. */
#pragma once

#include <mpi.h>
#include <string.h>

#define CELLS 16
#define WORLD MPI_COMM_WORLD

static MPI_Win win;
static int cells[CELLS], rank, right;
static int one = 1, scratch[CELLS];

static inline MPI_Group
group_of(int member)
{
  MPI_Group world, group;

  MPI_Comm_group(WORLD, &world);
  MPI_Group_incl(world, 1, &member, &group);
  MPI_Group_free(&world);
  return group;
}

static inline void
put_to(int target, int cell)
{
  MPI_Put(&one, 1, MPI_INT, target, cell, 1, MPI_INT, win);
}

typedef struct {
  const char *name;
  void (*run)(void);
} Pair;

#define PAIR(name)                                                                                 \
  {                                                                                                \
#name, name                                                                                    \
  }

static int
run_pair(const Pair *pairs, int argc, char **argv)
{
  int found = 0;

  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  right = strcmp(argv[2], "right") == 0;
  MPI_Win_create(cells, sizeof cells, sizeof(int), MPI_INFO_NULL, WORLD, &win);
  for (size_t i = 0; pairs[i].name != NULL; i++)
    if (strcmp(argv[1], pairs[i].name) == 0) {
      pairs[i].run();
      found = 1;
    }
  MPI_Win_free(&win);
  MPI_Finalize();
  return !found;
}
