/* ranks: 2; expect: ok */
/* Control variables with the same name have the same metadata on every rank. Their
 * indices may differ, and there may be none at all. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void
check(int good)
{
  if (!good)
    MPI_Abort(MPI_COMM_WORLD, 1);
}

struct cvar {
  char name[256], text[1024];
  int verbosity, bind, scope, width;
};

static int
describe(int index, struct cvar *v)
{
  int name_len = sizeof v->name, text_len = sizeof v->text;
  MPI_Datatype type;
  MPI_T_enum values;
  if (MPI_T_cvar_get_info(index, v->name, &name_len, &v->verbosity, &type, &values, v->text,
                          &text_len, &v->bind, &v->scope) != MPI_SUCCESS)
    return 0;
  MPI_Type_size(type, &v->width);
  return 1;
}

int
main(int argc, char **argv)
{
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  enum {
    MAX = 32
  };
  struct cvar *list = calloc(MAX, sizeof *list), own;
  int level, total, n = 0, index;
  check(MPI_T_init_thread(MPI_THREAD_SINGLE, &level) == MPI_SUCCESS);
  check(MPI_T_cvar_get_num(&total) == MPI_SUCCESS);
  for (int i = 0; rank == 0 && i < total && n < MAX; i++)
    n += describe(i, &list[n]);
  MPI_Bcast(&n, 1, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Bcast(list, n * sizeof *list, MPI_BYTE, 0, MPI_COMM_WORLD);

  for (int i = 0; i < n; i++) {
    if (MPI_T_cvar_get_index(list[i].name, &index) != MPI_SUCCESS) {
      check(rank != 0); /* another rank need not have this variable */
      continue;
    }
    check(describe(index, &own));
    check(!strcmp(own.name, list[i].name) && !strcmp(own.text, list[i].text));
    check(own.verbosity == list[i].verbosity && own.bind == list[i].bind);
    check(own.scope == list[i].scope && own.width == list[i].width);
  }
  check(MPI_T_finalize() == MPI_SUCCESS);
  free(list);

  MPI_Finalize();
  if (rank == 0)
    puts("ok");
  return 0;
}
