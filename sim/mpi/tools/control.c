/* Control variables: a view of the settings table. The choices of a setting are an enumeration.
 * All ranks and the machine share one set of settings, fixed for the run, so none can be written.
 */
#include "sim/mpi/arguments.h"
#include "sim/mpi/tools/tools.h"

#include <string.h>

static const Setting *
setting_at(gint64 index)
{
  gsize count;
  const Setting *table = settings_table(&count);
  return (gsize) index < count ? &table[index] : NULL;
}

const char *
control_variable_name(int index)
{
  const Setting *setting = setting_at(index);
  return setting != NULL ? setting->name : NULL;
}

static MPI_Datatype
datatype_of(const Setting *setting)
{
  switch (setting->type) {
  case SETTING_BYTES:
    return MPI_UNSIGNED_LONG_LONG;
  case SETTING_INTEGER:
    return setting->low >= G_MININT && setting->high <= G_MAXINT ? MPI_INT : MPI_COUNT;
  case SETTING_CHOICE:
    return MPI_INT;
  case SETTING_TEXT:
    return MPI_CHAR;
  default:
    return MPI_DOUBLE;
  }
}

static void
read_setting(const Setting *setting, const Settings *settings, void *value)
{
  const char *field = (const char *) settings + setting->offset;
  MPI_Datatype datatype = datatype_of(setting);
  if (datatype == MPI_CHAR)
    string_out(value, SETTING_TEXT_SIZE, field);
  else if (datatype == MPI_DOUBLE)
    *(double *) value = setting_get_number(setting, settings);
  else if (datatype == MPI_INT)
    *(int *) value = (int) setting_get_number(setting, settings);
  else
    memcpy(value, field, sizeof(gint64));
}

/* An enumeration's handle is its setting's index plus one. */
static const Setting *
setting_of_enum(MPI_T_enum enumtype)
{
  const Setting *setting = setting_at((gint64) ((guintptr) enumtype - 1));
  return setting != NULL && setting->type == SETTING_CHOICE ? setting : NULL;
}

int
PMPI_T_enum_get_info(MPI_T_enum enumtype, int *count, char *name, int *name_len)
{
  BEGIN_TOOL_CALL();
  const Setting *setting = setting_of_enum(enumtype);
  TOOL_REQUIRE(setting != NULL, MPI_T_ERR_INVALID_HANDLE);
  g_auto(GStrv) choices = g_strsplit(setting->choices, "|", -1);
  TOOL_OUT(count, (int) g_strv_length(choices));
  tool_string_out(name, name_len, setting->name);
  return MPI_SUCCESS;
}
MPI_ALIAS(T_enum_get_info);

int
PMPI_T_enum_get_item(MPI_T_enum enumtype, int index, int *value, char *name, int *name_len)
{
  BEGIN_TOOL_CALL();
  const Setting *setting = setting_of_enum(enumtype);
  TOOL_REQUIRE(setting != NULL, MPI_T_ERR_INVALID_HANDLE);
  g_auto(GStrv) choices = g_strsplit(setting->choices, "|", -1);
  TOOL_REQUIRE((guint) index < g_strv_length(choices), MPI_T_ERR_INVALID_ITEM);
  TOOL_OUT(value, index);
  tool_string_out(name, name_len, choices[index]);
  return MPI_SUCCESS;
}
MPI_ALIAS(T_enum_get_item);

int
PMPI_T_cvar_get_num(int *count)
{
  BEGIN_TOOL_CALL();
  return tool_count(control_variable_name, count);
}
MPI_ALIAS(T_cvar_get_num);

int
PMPI_T_cvar_get_index(const char *name, int *index)
{
  BEGIN_TOOL_CALL();
  return tool_find(control_variable_name, name, index);
}
MPI_ALIAS(T_cvar_get_index);

int
PMPI_T_cvar_get_info(int index, char *name, int *name_len, int *verbosity, MPI_Datatype *datatype,
                     MPI_T_enum *enumtype, char *desc, int *desc_len, int *bind, int *scope)
{
  BEGIN_TOOL_CALL();
  const Setting *setting = setting_at(index);
  TOOL_REQUIRE(setting != NULL, MPI_T_ERR_INVALID_INDEX);
  tool_string_out(name, name_len, setting->name);
  tool_string_out(desc, desc_len, setting->help);
  TOOL_OUT(verbosity, MPI_T_VERBOSITY_USER_BASIC);
  TOOL_OUT(datatype, datatype_of(setting));
  TOOL_OUT(enumtype,
           setting->type == SETTING_CHOICE ? GINT_TO_POINTER(index + 1) : MPI_T_ENUM_NULL);
  TOOL_OUT(bind, MPI_T_BIND_NO_OBJECT);
  TOOL_OUT(scope, MPI_T_SCOPE_CONSTANT);
  return MPI_SUCCESS;
}
MPI_ALIAS(T_cvar_get_info);

int
PMPI_T_cvar_handle_alloc(int index, G_GNUC_UNUSED void *object, MPI_T_cvar_handle *handle,
                         int *count)
{
  BEGIN_TOOL_CALL();
  const Setting *setting = setting_at(index);
  TOOL_REQUIRE(setting != NULL, MPI_T_ERR_INVALID_INDEX);
  TOOL_REQUIRE(handle != NULL, MPI_T_ERR_INVALID);
  *handle = handle_new(call->process, HANDLE_TOOL_CVAR, (gpointer) setting, NULL);
  TOOL_OUT(count, setting->type == SETTING_TEXT ? SETTING_TEXT_SIZE : 1);
  return MPI_SUCCESS;
}
MPI_ALIAS(T_cvar_handle_alloc);

int
PMPI_T_cvar_handle_free(MPI_T_cvar_handle *handle)
{
  BEGIN_TOOL_CALL();
  TOOL_REQUIRE(handle != NULL && handle_find(call->process, HANDLE_TOOL_CVAR, *handle) != NULL,
               MPI_T_ERR_INVALID_HANDLE);
  handle_remove(call->process, *handle);
  *handle = MPI_T_CVAR_HANDLE_NULL;
  return MPI_SUCCESS;
}
MPI_ALIAS(T_cvar_handle_free);

int
PMPI_T_cvar_read(MPI_T_cvar_handle handle, void *value)
{
  BEGIN_TOOL_CALL();
  const Setting *setting = handle_find(call->process, HANDLE_TOOL_CVAR, handle);
  TOOL_REQUIRE(setting != NULL, MPI_T_ERR_INVALID_HANDLE);
  TOOL_REQUIRE(value != NULL, MPI_T_ERR_INVALID);
  read_setting(setting, call->process->settings, value);
  return MPI_SUCCESS;
}
MPI_ALIAS(T_cvar_read);

int
PMPI_T_cvar_write(MPI_T_cvar_handle handle, G_GNUC_UNUSED const void *value)
{
  BEGIN_TOOL_CALL();
  TOOL_REQUIRE(handle_find(call->process, HANDLE_TOOL_CVAR, handle) != NULL,
               MPI_T_ERR_INVALID_HANDLE);
  return MPI_T_ERR_CVAR_SET_NEVER;
}
MPI_ALIAS(T_cvar_write);
