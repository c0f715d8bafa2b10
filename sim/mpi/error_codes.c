/* Error codes and classes. Each of the library's own codes is its class. */
#include "sim/mpi/arguments.h"
#include "sim/mpi/state.h"
#include "sim/runtime/error_classes.h"

#include <string.h>

typedef struct {
  int class;
  int codes; /* of a class: how many others belong to it */
  char *text;
} AddedCode;

static void
added_code_free(gpointer added)
{
  g_free(((AddedCode *) added)->text);
  g_free(added);
}

static GHashTable *
added_codes(Call *call)
{
  return mpi_table(&mpi_state(call->process)->error_codes, added_code_free);
}

/* NULL unless the program added it. */
static AddedCode *
find_added(Call *call, int code)
{
  return g_hash_table_lookup(added_codes(call), GINT_TO_POINTER(code));
}

static int
add_code(Call *call)
{
  const int code = ++mpi_state(call->process)->last_error_code;
  g_hash_table_insert(added_codes(call), GINT_TO_POINTER(code), g_new0(AddedCode, 1));
  return code;
}

static int
arg_added(Call *call, int code, AddedCode **added)
{
  *added = find_added(call, code);
  return REQUIRE(*added != NULL, MPI_ERR_ARG, "%d is not an error code that the program added",
                 code);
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
  const AddedCode *added = find_added(call, code);
  if (predefined != NULL)
    *length =
        g_snprintf(string, MPI_MAX_ERROR_STRING, "%s: %s", predefined->name, predefined->meaning);
  else
    *length = string_out(string, MPI_MAX_ERROR_STRING, added->text != NULL ? added->text : "");
  return MPI_SUCCESS;
}
MPI_ALIAS(Error_string);

int
PMPI_Add_error_class(int *error_class)
{
  BEGIN_ANYTIME_CALL();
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
  BEGIN_ANYTIME_CALL();
  int class;
  TRY(arg_code(call, error_class, &class));
  TRY(REQUIRE(class == error_class, MPI_ERR_ARG, "%d is an error code, not a class", error_class));
  TRY(arg_pointer(call, code, "errorcode"));
  *code = add_code(call);
  find_added(call, *code)->class = class;
  if (find_added(call, class) != NULL)
    find_added(call, class)->codes++;
  return MPI_SUCCESS;
}
MPI_ALIAS(Add_error_code);

int
PMPI_Add_error_string(int code, const char *string)
{
  BEGIN_ANYTIME_CALL();
  AddedCode *added;
  TRY(arg_added(call, code, &added));
  TRY(arg_pointer(call, string, "string"));
  TRY(REQUIRE(strlen(string) < MPI_MAX_ERROR_STRING, MPI_ERR_ARG,
              "the string is longer than MPI_MAX_ERROR_STRING"));
  g_free(added->text);
  added->text = g_strdup(string);
  return MPI_SUCCESS;
}
MPI_ALIAS(Add_error_string);

static int
remove_code(Call *call, int code, gboolean as_class)
{
  AddedCode *added;
  PROPAGATE(arg_added(call, code, &added));
  PROPAGATE(REQUIRE((added->class == code) == as_class, MPI_ERR_ARG, "%d is an error %s", code,
                    as_class ? "code, not a class" : "class, not a code"));
  PROPAGATE(
      REQUIRE(added->text == NULL, MPI_ERR_ARG, "the string of %d has not been removed", code));
  PROPAGATE(REQUIRE(added->codes == 0, MPI_ERR_ARG, "the class %d still has error codes", code));
  if (!as_class && find_added(call, added->class) != NULL)
    find_added(call, added->class)->codes--;
  g_hash_table_remove(added_codes(call), GINT_TO_POINTER(code));
  return MPI_SUCCESS;
}

int
PMPI_Remove_error_class(int error_class)
{
  BEGIN_ANYTIME_CALL();
  return call_result(call, remove_code(call, error_class, TRUE));
}
MPI_ALIAS(Remove_error_class);

int
PMPI_Remove_error_code(int code)
{
  BEGIN_ANYTIME_CALL();
  return call_result(call, remove_code(call, code, FALSE));
}
MPI_ALIAS(Remove_error_code);

int
PMPI_Remove_error_string(int code)
{
  BEGIN_ANYTIME_CALL();
  AddedCode *added;
  TRY(arg_added(call, code, &added));
  TRY(REQUIRE(added->text != NULL, MPI_ERR_ARG, "the error code %d has no string", code));
  g_clear_pointer(&added->text, g_free);
  return MPI_SUCCESS;
}
MPI_ALIAS(Remove_error_string);
