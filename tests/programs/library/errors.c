/* Bad arguments come back as their classes, through the program's own error handler. */
#include "expect.h"

static int last_code;

static void
remember(MPI_Comm *comm, int *code, ...)
{
  EXPECT(*comm == MPI_COMM_WORLD);
  last_code = *code;
}

#define EXPECT_ERROR(call, class) EXPECT((last_code = 0, call) == (class) && last_code == (class))

static void
pass_bad_arguments(void)
{
  int size, data[2] = {0}, position = 0;
  MPI_Datatype type, stale, predefined = MPI_INT;
  MPI_Type_contiguous(2, MPI_INT, &type);
  stale = type;
  EXPECT_ERROR(MPI_Pack_size(1, type, MPI_COMM_WORLD, &size), MPI_ERR_TYPE);
  MPI_Type_free(&type);
  MPI_Type_contiguous(3, MPI_INT, &type);
  EXPECT(MPI_Type_f2c(MPI_Type_c2f(type)) == type);
  EXPECT_ERROR(MPI_Type_size(stale, &size), MPI_ERR_TYPE);
  EXPECT_ERROR(MPI_Type_size((MPI_Datatype) &size, &size), MPI_ERR_TYPE);
  EXPECT_ERROR(MPI_Op_commutative((MPI_Op) type, &size), MPI_ERR_OP);
  EXPECT_ERROR(MPI_Type_free(&predefined), MPI_ERR_TYPE);
  EXPECT_ERROR(MPI_Type_size(type, NULL), MPI_ERR_ARG);
  EXPECT_ERROR(MPI_Type_contiguous(-1, type, &stale), MPI_ERR_COUNT);
  EXPECT_ERROR(MPI_Reduce_local(NULL, data, 1, MPI_INT, MPI_SUM), MPI_ERR_BUFFER);
  EXPECT_ERROR(MPI_Pack(data, 2, MPI_INT, &size, 4, &position, MPI_COMM_WORLD), MPI_ERR_TRUNCATE);
  EXPECT_ERROR(MPI_Comm_set_attr(MPI_COMM_WORLD, MPI_TAG_UB, data), MPI_ERR_KEYVAL);
  int key;
  MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, &key, NULL);
  MPI_Comm_free_keyval(&(int){key});
  EXPECT_ERROR(MPI_Comm_free_keyval(&key), MPI_ERR_KEYVAL);
  EXPECT_ERROR(MPI_Type_hvector(-1, 1, 8, type, &stale), MPI_ERR_COUNT);
  EXPECT_ERROR(MPI_Info_set(MPI_INFO_NULL, "key", "value"), MPI_ERR_INFO);
  EXPECT_ERROR(MPI_Free_mem(data), MPI_ERR_BASE);
  EXPECT_ERROR(MPIX_Compute(-1), MPI_ERR_ARG);
}

int
main(int argc, char **argv)
{
  MPI_Errhandler handler, got;
  MPI_Init(&argc, &argv);
  MPI_Comm_create_errhandler(remember, &handler);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
  MPI_Comm_get_errhandler(MPI_COMM_WORLD, &got);
  EXPECT(got == handler);
  MPI_Errhandler_free(&got);
  MPI_Errhandler_free(&handler);
  pass_bad_arguments();

  int class, code, found, length;
  char text[MPI_MAX_ERROR_STRING];
  MPI_Add_error_class(&class);
  MPI_Add_error_code(class, &code);
  MPI_Add_error_string(code, "ours");
  MPI_Comm_call_errhandler(MPI_COMM_WORLD, code);
  MPI_Error_class(last_code, &found);
  MPI_Error_string(last_code, text, &length);
  EXPECT(found == class && strcmp(text, "ours") == 0);
  return MPI_Finalize();
}
