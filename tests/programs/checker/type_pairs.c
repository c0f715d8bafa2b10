/* Datatypes that contradict their partner or their buffer, and buffers that are too short. */
#include "pair.h"

#include <complex.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  int number;
  char letter;
  double value;
} Record;

static void
to_self(const void *from, int count, MPI_Datatype type, void *to, int room, MPI_Datatype as)
{
  MPI_Sendrecv(from, count, type, rank, 0, to, room, as, rank, 0, WORLD, MPI_STATUS_IGNORE);
}

static void
broadcast(void *buffer, int count, MPI_Datatype type)
{
  MPI_Bcast(buffer, count, type, 0, WORLD);
}

static MPI_Datatype
record_type(MPI_Datatype last, MPI_Aint last_at)
{
  MPI_Datatype type;

  MPI_Type_create_struct(3, (int[]){1, 1, 1}, (MPI_Aint[]){0, offsetof(Record, letter), last_at},
                         (MPI_Datatype[]){MPI_INT, MPI_CHAR, last}, &type);
  MPI_Type_commit(&type);
  return type;
}

/* ---- Signatures ---- */

static void
other_signature(void)
{
  char from[2 * sizeof(Record)] = {0}, to[3 * sizeof(Record)];
  MPI_Datatype sent = record_type(MPI_DOUBLE, offsetof(Record, value));
  MPI_Datatype expected = record_type(right ? MPI_DOUBLE : MPI_LONG, offsetof(Record, value));

  to_self(from, 2, sent, to, 3, expected);
  MPI_Type_free(&sent);
  MPI_Type_free(&expected);
}

static void
bytes_against_integers(void)
{
  to_self(&one, sizeof one, MPI_BYTE, scratch, CELLS, right ? MPI_BYTE : MPI_INT);
}

/* ---- C types ---- */

static void
global_of_other_type(void)
{
  broadcast(scratch + 1, 2, right ? MPI_INT : MPI_FLOAT);
}

static void
member_at_other_offset(void)
{
  Record records[2] = {{0}};
  MPI_Datatype type = record_type(MPI_DOUBLE, right ? offsetof(Record, value) : 5);

  broadcast(records, 2, type);
  MPI_Type_free(&type);
}

static void
other_sign(void)
{
  size_t size = 0;
  double complex number = 0;

  broadcast(&number, 2, MPI_DOUBLE);
  broadcast(&size, sizeof size, MPI_CHAR);
  broadcast(&size, 1, right ? MPI_UINT64_T : MPI_LONG);
}

static void
pointer_to_other_type(void)
{
  long *values = calloc(2, sizeof *values);

  MPI_Bcast(values, 2, right ? MPI_LONG : MPI_INT, 0, WORLD);
  free(values);
}

/* ---- Sizes ---- */

static void
short_block(void)
{
  for (int count = 3; count <= 3000; count *= 10) {
    int *block = realloc(malloc(1), count * sizeof *block);
    memset(block, 0, count * sizeof *block);
    broadcast(block + 1, right || count < 3000 ? count - 1 : count, MPI_INT);
    free(block);
  }
}

static void
short_memory_of_mpi(void)
{
  char *memory;

  MPI_Alloc_mem(5, MPI_INFO_NULL, &memory);
  broadcast(memory + 4, right ? 1 : 2, MPI_CHAR);
  MPI_Free_mem(memory);
}

static void
short_array_of_variable_length(void)
{
  int all[right ? 3 : 2];

  MPI_Allgather(&one, 1, MPI_INT, all, 1, MPI_INT, WORLD);
}

static void
column_past_the_matrix(void)
{
  static double matrix[4][4];
  MPI_Datatype column;

  MPI_Type_vector(4, 1, 4, MPI_DOUBLE, &column);
  MPI_Type_commit(&column);
  broadcast(&matrix[right ? 0 : 1][3], 1, column);
  MPI_Type_free(&column);
}

static void
window_past_its_array(void)
{
  int exposed[4];
  MPI_Win own;

  MPI_Win_create(exposed, right ? sizeof exposed : 17, 1, MPI_INFO_NULL, WORLD, &own);
  MPI_Win_free(&own);
}

static void
variables_joined_by_address(void)
{
  int first = 0, second = 0;
  MPI_Aint addresses[2];
  MPI_Datatype both;

  MPI_Get_address(&first, &addresses[0]);
  MPI_Get_address(&second, &addresses[1]);
  MPI_Type_create_hindexed(2, (int[]){1, right ? 1 : 2}, addresses, MPI_INT, &both);
  MPI_Type_commit(&both);
  broadcast(MPI_BOTTOM, 1, both);
  MPI_Type_free(&both);
}

static void
line_that_has_grown(void)
{
  static char text[] = "a longer line\n";
  FILE *stream = fmemopen(text, sizeof text, "r");
  size_t size = 2;
  char *line = malloc(size);

  if (right && getline(&line, &size, stream) < 0)
    MPI_Abort(WORLD, 1);
  broadcast(line, sizeof text, MPI_CHAR);
  free(line);
  fclose(stream);
}

int
main(int argc, char **argv)
{
  static const Pair pairs[] = {
      PAIR(other_signature),
      PAIR(bytes_against_integers),
      PAIR(global_of_other_type),
      PAIR(member_at_other_offset),
      PAIR(other_sign),
      PAIR(pointer_to_other_type),
      PAIR(short_block),
      PAIR(short_memory_of_mpi),
      PAIR(short_array_of_variable_length),
      PAIR(column_past_the_matrix),
      PAIR(window_past_its_array),
      PAIR(variables_joined_by_address),
      PAIR(line_that_has_grown),
      {0},
  };

  return run_pair(pairs, argc, argv);
}
