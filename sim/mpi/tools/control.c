/* Control variables: a view of the settings table. The choices of a setting are an enumeration.
 * A rank may tune its library, but not the machine. */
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

/* Each is read afresh by every send or collective. None is a choice, because tools that tune a
 * library expect a writable MPI_INT to take a plain number. */
static const struct {
  const char *name;
  int scope;
} writable[] = {
    {"p2p.eager", MPI_T_SCOPE_LOCAL},
    {"coll.radix", MPI_T_SCOPE_ALL_EQ},
    {"coll.segment", MPI_T_SCOPE_ALL_EQ},
    {"coll.window", MPI_T_SCOPE_ALL_EQ},
};

static int
scope_of(const Setting *setting)
{
  for (gsize i = 0; i < G_N_ELEMENTS(writable); i++)
    if (g_str_equal(setting->name, writable[i].name))
      return writable[i].scope;
  return MPI_T_SCOPE_CONSTANT;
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

/* The value of a writable setting as a user would type it. */
static char *
value_as_text(const Setting *setting, const void *value)
{
  if (setting->type == SETTING_BYTES)
    return g_strdup_printf("%llu", *(const unsigned long long *) value);

  g_assert(setting->type == SETTING_INTEGER && datatype_of(setting) == MPI_INT);
  return g_strdup_printf("%d", *(const int *) value);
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
  TOOL_OUT(scope, scope_of(setting));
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
PMPI_T_cvar_write(MPI_T_cvar_handle handle, const void *value)
{
  BEGIN_TOOL_CALL();
  const Setting *setting = handle_find(call->process, HANDLE_TOOL_CVAR, handle);
  TOOL_REQUIRE(setting != NULL, MPI_T_ERR_INVALID_HANDLE);
  TOOL_REQUIRE(scope_of(setting) != MPI_T_SCOPE_CONSTANT, MPI_T_ERR_CVAR_SET_NEVER);
  TOOL_REQUIRE(value != NULL, MPI_T_ERR_INVALID);
  g_autofree char *text = value_as_text(setting, value);
  TOOL_REQUIRE(process_change_setting(call->process, setting->name, text), MPI_T_ERR_INVALID);
  return MPI_SUCCESS;
}
MPI_ALIAS(T_cvar_write);
