/* Info objects. */
#include "sim/mpi/arguments.h"
#include "sim/mpi/environment.h"

#include <string.h>

static int
arg_real_info(Call *call, MPI_Info handle, Info **info)
{
  *info = handle == MPI_INFO_ENV ? environment_info(call->process)
                                 : handle_find(call->process, HANDLE_INFO, handle);
  if (*info != NULL)
    return MPI_SUCCESS;
  return arg_bad_handle(call, MPI_ERR_INFO, "info object",
                        handle == MPI_INFO_NULL ? "MPI_INFO_NULL" : NULL);
}

int
arg_info(Call *call, MPI_Info handle, const Info **info)
{
  Info *found = NULL;
  if (handle != MPI_INFO_NULL)
    PROPAGATE(arg_real_info(call, handle, &found));
  *info = found;
  return MPI_SUCCESS;
}

MPI_Info
info_handle_new(Call *call, Info *info)
{
  return handle_new(call->process, HANDLE_INFO, info, (GDestroyNotify) info_free);
}

/* A key fits in MPI_MAX_INFO_KEY bytes with its terminator, which is what programs allocate. */
static int
arg_key(Call *call, const char *key)
{
  PROPAGATE(REQUIRE(key != NULL && key[0] != '\0', MPI_ERR_INFO_KEY, "the key is NULL or empty"));
  return REQUIRE(strlen(key) < MPI_MAX_INFO_KEY, MPI_ERR_INFO_KEY,
                 "the key does not fit in MPI_MAX_INFO_KEY bytes");
}

static int
look_up(Call *call, MPI_Info handle, const char *key, const char **value, int *flag)
{
  Info *info;
  PROPAGATE(arg_real_info(call, handle, &info));
  PROPAGATE(arg_key(call, key));
  PROPAGATE(arg_pointer(call, flag, "flag"));
  *value = info_get(info, key);
  *flag = *value != NULL;
  return MPI_SUCCESS;
}

int
PMPI_Info_create(MPI_Info *info)
{
  BEGIN_ANYTIME_CALL();
  TRY(arg_pointer(call, info, "info"));
  *info = info_handle_new(call, info_new());
  return MPI_SUCCESS;
}
MPI_ALIAS(Info_create);

int
PMPI_Info_dup(MPI_Info handle, MPI_Info *copy)
{
  BEGIN_ANYTIME_CALL();
  Info *info;
  TRY(arg_real_info(call, handle, &info));
  TRY(arg_pointer(call, copy, "newinfo"));
  *copy = info_handle_new(call, info_copy(info));
  return MPI_SUCCESS;
}
MPI_ALIAS(Info_dup);

int
PMPI_Info_free(MPI_Info *handle)
{
  BEGIN_ANYTIME_CALL();
  Info *info;
  TRY(arg_pointer(call, handle, "info"));
  TRY(arg_real_info(call, *handle, &info));
  TRY(REQUIRE(*handle != MPI_INFO_ENV, MPI_ERR_INFO, "MPI_INFO_ENV cannot be freed"));
  handle_remove(call->process, *handle);
  info_free(info);
  *handle = MPI_INFO_NULL;
  return MPI_SUCCESS;
}
MPI_ALIAS(Info_free);

int
PMPI_Info_set(MPI_Info handle, const char *key, const char *value)
{
  BEGIN_ANYTIME_CALL();
  Info *info;
  TRY(arg_real_info(call, handle, &info));
  TRY(arg_key(call, key));
  TRY(REQUIRE(value != NULL, MPI_ERR_INFO_VALUE, "the value is NULL"));
  TRY(REQUIRE(strlen(value) <= MPI_MAX_INFO_VAL, MPI_ERR_INFO_VALUE,
              "the value is longer than MPI_MAX_INFO_VAL"));
  info_set(info, key, value);
  return MPI_SUCCESS;
}
MPI_ALIAS(Info_set);

int
PMPI_Info_delete(MPI_Info handle, const char *key)
{
  BEGIN_ANYTIME_CALL();
  Info *info;
  TRY(arg_real_info(call, handle, &info));
  TRY(arg_key(call, key));
  TRY(REQUIRE(info_delete(info, key), MPI_ERR_INFO_NOKEY, "the info object has no key '%s'", key));
  return MPI_SUCCESS;
}
MPI_ALIAS(Info_delete);

int
PMPI_Info_get(MPI_Info info, const char *key, int length, char *value, int *flag)
{
  BEGIN_ANYTIME_CALL();
  const char *found;
  TRY(REQUIRE(length >= 0, MPI_ERR_ARG, "valuelen is %d", length));
  TRY(arg_pointer(call, value, "value"));
  TRY(look_up(call, info, key, &found, flag));
  if (found != NULL)
    string_out(value, (gsize) length + 1, found);
  return MPI_SUCCESS;
}
MPI_ALIAS(Info_get);

int
PMPI_Info_get_valuelen(MPI_Info info, const char *key, int *length, int *flag)
{
  BEGIN_ANYTIME_CALL();
  const char *found;
  TRY(arg_pointer(call, length, "valuelen"));
  TRY(look_up(call, info, key, &found, flag));
  if (found != NULL)
    *length = (int) strlen(found);
  return MPI_SUCCESS;
}
MPI_ALIAS(Info_get_valuelen);

int
PMPI_Info_get_nkeys(MPI_Info handle, int *count)
{
  BEGIN_ANYTIME_CALL();
  Info *info;
  TRY(arg_real_info(call, handle, &info));
  TRY(arg_pointer(call, count, "nkeys"));
  *count = info_count(info);
  return MPI_SUCCESS;
}
MPI_ALIAS(Info_get_nkeys);

int
PMPI_Info_get_nthkey(MPI_Info handle, int n, char *key)
{
  BEGIN_ANYTIME_CALL();
  Info *info;
  TRY(arg_real_info(call, handle, &info));
  TRY(REQUIRE(n >= 0 && n < info_count(info), MPI_ERR_ARG,
              "n is %d, and the info object has %d keys", n, info_count(info)));
  TRY(arg_pointer(call, key, "key"));
  string_out(key, MPI_MAX_INFO_KEY, info_key(info, n));
  return MPI_SUCCESS;
}
MPI_ALIAS(Info_get_nthkey);

int
PMPI_Info_get_string(MPI_Info info, const char *key, int *buflen, char *value, int *flag)
{
  BEGIN_ANYTIME_CALL();
  const char *found;
  TRY(arg_pointer(call, buflen, "buflen"));
  TRY(look_up(call, info, key, &found, flag));
  return found != NULL ? call_result(call, string_out_measured(call, value, buflen, found))
                       : MPI_SUCCESS;
}
MPI_ALIAS(Info_get_string);

int
PMPI_Info_create_env(G_GNUC_UNUSED int argc, G_GNUC_UNUSED char *argv[], MPI_Info *info)
{
  BEGIN_ANYTIME_CALL();
  TRY(arg_pointer(call, info, "info"));
  *info = info_handle_new(call, info_copy(environment_info(call->process)));
  return MPI_SUCCESS;
}
MPI_ALIAS(Info_create_env);
