/* What the self-checking programs of this folder share. Each is standard MPI, and prints "ok". */
#pragma once

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static int rank, size;

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
/* Under MPI_ERRORS_RETURN. */
#define EXPECT_ERROR(call, class) EXPECT(class_of(call) == (class))

static inline void
expect(int holds, const char *text, const char *file, int line)
{
  if (holds)
    return;
  fprintf(stderr, "%s:%d: rank %d expected %s\n", file, line, rank, text);
  MPI_Abort(MPI_COMM_WORLD, 1);
}

static inline int
class_of(int code)
{
  int class;
  MPI_Error_class(code, &class);
  return class;
}

static inline int
count_of(const MPI_Status *status, MPI_Datatype type)
{
  int count;
  MPI_Get_count(status, type, &count);
  return count;
}

/* Runs the parts, with barriers between them. */
#define PARTS(...)                                                                                 \
  int main(int argc, char **argv)                                                                  \
  {                                                                                                \
    void (*const parts[])(void) = {__VA_ARGS__};                                                   \
    MPI_Init(&argc, &argv);                                                                        \
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);                                                          \
    MPI_Comm_size(MPI_COMM_WORLD, &size);                                                          \
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {                                    \
      MPI_Barrier(MPI_COMM_WORLD);                                                                 \
      parts[i]();                                                                                  \
    }                                                                                              \
    MPI_Finalize();                                                                                \
    if (rank == 0)                                                                                 \
      puts("ok");                                                                                  \
    return 0;                                                                                      \
  }
