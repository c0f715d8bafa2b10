/* Error codes and classes. Each of the library's own codes is its class. */
#include "sim/mpi/arguments.h"
#include "sim/mpi/state.h"
#include "sim/runtime/error_classes.h"

#include <string.h>

#define FIRST_ADDED_CODE (MPI_ERR_LASTCODE + 1)

typedef struct {
  int class;
  char text[MPI_MAX_ERROR_STRING];
} AddedCode;

/* NULL unless the program added it. */
static AddedCode *
find_added(Call *call, int code)
{
  const GPtrArray *codes = mpi_state(call->process)->error_codes;
  const guint index = (guint) code - FIRST_ADDED_CODE;
  return codes != NULL && index < codes->len ? codes->pdata[index] : NULL;
}

static int
add_code(Call *call)
{
  MpiState *state = mpi_state(call->process);
  if (state->error_codes == NULL)
    state->error_codes = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(state->error_codes, g_new0(AddedCode, 1));
  return FIRST_ADDED_CODE + (int) state->error_codes->len - 1;
}

static int
arg_code(Call *call, int code, int *class)
{
  const AddedCode *added = find_added(call, code);
  *class = added != NULL ? added->class : code;
  return REQUIRE(added != NULL || error_class_find(code) != NULL, MPI_ERR_ARG,
                 "%d is not an error code", code);
}

int
PMPI_Error_class(int code, int *error_class)
{
  BEGIN_ANYTIME_CALL();
  TRY(arg_pointer(call, error_class, "errorclass"));
  return call_result(call, arg_code(call, code, error_class));
}
MPI_ALIAS(Error_class);

int
PMPI_Error_string(int code, char *string, int *length)
{
  BEGIN_ANYTIME_CALL();
  int class;
  TRY(arg_code(call, code, &class));
  TRY(arg_pointer(call, string, "string"));
  TRY(arg_pointer(call, length, "resultlen"));
  const ErrorClass *predefined = error_class_find(code);
  if (predefined != NULL)
    *length =
        g_snprintf(string, MPI_MAX_ERROR_STRING, "%s: %s", predefined->name, predefined->meaning);
  else
    *length = string_out(string, MPI_MAX_ERROR_STRING, find_added(call, code)->text);
  return MPI_SUCCESS;
}
MPI_ALIAS(Error_string);

int
PMPI_Add_error_class(int *error_class)
{
  BEGIN_LOCAL_CALL();
  TRY(arg_pointer(call, error_class, "errorclass"));
  *error_class = add_code(call);
  find_added(call, *error_class)->class = *error_class;
  mpi_state(call->process)->last_error_class = *error_class;
  return MPI_SUCCESS;
}
MPI_ALIAS(Add_error_class);

int
PMPI_Add_error_code(int error_class, int *code)
{
  BEGIN_LOCAL_CALL();
  int class;
  TRY(arg_code(call, error_class, &class));
  TRY(REQUIRE(class == error_class, MPI_ERR_ARG, "%d is an error code, not a class", error_class));
  TRY(arg_pointer(call, code, "errorcode"));
  *code = add_code(call);
  find_added(call, *code)->class = error_class;
  return MPI_SUCCESS;
}
MPI_ALIAS(Add_error_code);

int
PMPI_Add_error_string(int code, const char *string)
{
  BEGIN_LOCAL_CALL();
  AddedCode *added = find_added(call, code);
  TRY(REQUIRE(added != NULL, MPI_ERR_ARG, "%d is not an error code that the program added", code));
  TRY(arg_pointer(call, string, "string"));
  TRY(REQUIRE(strlen(string) < sizeof added->text, MPI_ERR_ARG,
              "the string is longer than MPI_MAX_ERROR_STRING"));
  string_out(added->text, sizeof added->text, string);
  return MPI_SUCCESS;
}
MPI_ALIAS(Add_error_string);
