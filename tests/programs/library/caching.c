/* Attributes, names and info objects, and that each rank has its own. */
#include "expect.h"

static char deleted[16];

static int
note_deletion(MPI_Comm comm, int keyval, void *value, void *extra)
{
  int finalized;
  MPI_Finalized(&finalized);
  EXPECT(!finalized);
  MPI_Barrier(MPI_COMM_WORLD);
  strcat(deleted, value);
  return MPI_SUCCESS;
}

static void
label_a_predefined_type(int rank)
{
  int key, found, length, *value;
  char name[MPI_MAX_OBJECT_NAME];
  MPI_Type_create_keyval(MPI_TYPE_DUP_FN, MPI_TYPE_NULL_DELETE_FN, &key, NULL);
  if (rank == 0) {
    MPI_Type_set_attr(MPI_INT, key, &key);
    MPI_Type_set_name(MPI_INT, "mine  ");
  }
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Type_get_name(MPI_INT, name, &length);
  EXPECT(strcmp(name, rank == 0 ? "mine" : "MPI_INT") == 0);
  MPI_Datatype copy;
  MPI_Type_dup(MPI_INT, &copy);
  MPI_Type_get_attr(copy, key, &value, &found);
  EXPECT(rank == 0 ? found && value == &key : !found);
  MPI_Type_free(&copy);
}

static void
use_info(void)
{
  MPI_Info info;
  char text[MPI_MAX_INFO_KEY];
  int found;
  MPI_Info_dup(MPI_INFO_ENV, &info);
  MPI_Info_get(info, "maxprocs", 8, text, &found);
  EXPECT(found && strcmp(text, "2") == 0);
  MPI_Info_set(info, "maxprocs", "many");
  MPI_Info_get(info, "maxprocs", 3, text, &found);
  EXPECT(strcmp(text, "man") == 0);
  MPI_Info_delete(info, "maxprocs");
  MPI_Info_get(info, "maxprocs", 3, text, &found);
  EXPECT(!found);
  MPI_Info_free(&info);
}

int
main(int argc, char **argv)
{
  int rank, first, second;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  label_a_predefined_type(rank);
  use_info();

  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, note_deletion, &first, NULL);
  MPI_Keyval_create(MPI_NULL_COPY_FN, note_deletion, &second, NULL);
  MPI_Comm_set_attr(MPI_COMM_SELF, first, "a");
  MPI_Comm_set_attr(MPI_COMM_SELF, first, "b");
  MPI_Attr_put(MPI_COMM_SELF, second, "c");
  int still_in_use = first;
  MPI_Comm_free_keyval(&first);
  MPI_Comm_free_keyval(&still_in_use);
  MPI_Finalize();
  EXPECT(strcmp(deleted, "acb") == 0);
  return 0;
}
