/* Sessions and handles of performance variables. The counters themselves never stop or reset: each
 * handle is a stopwatch on one, so that sessions cannot disturb each other. */
#include "sim/mpi/tools/tools.h"
#include "sim/mpi/tools/variables.h"

typedef struct {
  const PerformanceVariable *variable;
  const Process *process;
  MPI_T_pvar_session session;
  gboolean running;
  guint64 banked;  /* the value when it was last started or written */
  guint64 started; /* the counter then */
} Watch;

/* A level is always on, and cannot be written. */
static gboolean
is_level(const PerformanceVariable *variable)
{
  return variable->class == MPI_T_PVAR_CLASS_LEVEL;
}

static gboolean
is_timer(const PerformanceVariable *variable)
{
  return variable->class == MPI_T_PVAR_CLASS_TIMER;
}

static guint64
watch_value(const Watch *watch)
{
  const guint64 now = performance_variable_read(watch->variable, watch->process);
  return watch->banked + (watch->running ? now - watch->started : 0);
}

static void
watch_set(Watch *watch, guint64 value)
{
  watch->banked = value;
  watch->started = performance_variable_read(watch->variable, watch->process);
}

static void
watch_start(Watch *watch)
{
  watch_set(watch, watch_value(watch));
  watch->running = TRUE;
}

static void
watch_stop(Watch *watch)
{
  watch_set(watch, watch_value(watch));
  watch->running = FALSE;
}

static void
watch_reset(Watch *watch)
{
  watch_set(watch, 0);
}

static int
watch_read(const Watch *watch, void *value)
{
  TOOL_REQUIRE(value != NULL, MPI_T_ERR_INVALID);
  if (is_timer(watch->variable))
    *(double *) value = time_to_seconds((Time) watch_value(watch));
  else
    *(unsigned long long *) value = watch_value(watch);
  return MPI_SUCCESS;
}

/* A session is the array of its handles. */
static GPtrArray *
find_session(Call *call, MPI_T_pvar_session session)
{
  return handle_find(call->process, HANDLE_TOOL_SESSION, session);
}

static int
arg_watch(Call *call, MPI_T_pvar_session session, MPI_T_pvar_handle handle, Watch **watch)
{
  TOOL_REQUIRE(find_session(call, session) != NULL, MPI_T_ERR_INVALID_SESSION);
  *watch = handle_find(call->process, HANDLE_TOOL_PVAR, handle);
  return *watch != NULL && (*watch)->session == session ? MPI_SUCCESS : MPI_T_ERR_INVALID_HANDLE;
}

static void
withdraw_watch(Call *call, MPI_T_pvar_handle handle)
{
  g_free(handle_find(call->process, HANDLE_TOOL_PVAR, handle));
  handle_remove(call->process, handle);
}

/* Changes one handle, or with MPI_T_PVAR_ALL_HANDLES all that are not levels. */
static int
change(Call *call, MPI_T_pvar_session session, MPI_T_pvar_handle handle, void (*action)(Watch *),
       int error_for_level)
{
  const GPtrArray *handles = find_session(call, session);
  if (handles != NULL && handle == MPI_T_PVAR_ALL_HANDLES) {
    for (guint i = 0; i < handles->len; i++)
      change(call, session, handles->pdata[i], action, error_for_level);
    return MPI_SUCCESS;
  }
  Watch *watch;
  PROPAGATE(arg_watch(call, session, handle, &watch));
  TOOL_REQUIRE(!is_level(watch->variable), error_for_level);
  action(watch);
  return MPI_SUCCESS;
}

int
PMPI_T_pvar_get_num(int *count)
{
  BEGIN_TOOL_CALL();
  return tool_count(performance_variable_name, count);
}
MPI_ALIAS(T_pvar_get_num);

int
PMPI_T_pvar_get_index(const char *name, int var_class, int *index)
{
  BEGIN_TOOL_CALL();
  int found;
  TOOL_REQUIRE(index != NULL, MPI_T_ERR_INVALID);
  PROPAGATE(tool_find(performance_variable_name, name, &found));
  TOOL_REQUIRE(performance_variable(found)->class == var_class, MPI_T_ERR_INVALID_NAME);
  *index = found;
  return MPI_SUCCESS;
}
MPI_ALIAS(T_pvar_get_index);

int
PMPI_T_pvar_get_info(int index, char *name, int *name_len, int *verbosity, int *var_class,
                     MPI_Datatype *datatype, MPI_T_enum *enumtype, char *desc, int *desc_len,
                     int *bind, int *readonly, int *continuous, int *atomic)
{
  BEGIN_TOOL_CALL();
  const PerformanceVariable *variable = performance_variable(index);
  TOOL_REQUIRE(variable != NULL, MPI_T_ERR_INVALID_INDEX);
  tool_string_out(name, name_len, variable->name);
  tool_string_out(desc, desc_len, variable->description);
  TOOL_OUT(verbosity, MPI_T_VERBOSITY_USER_BASIC);
  TOOL_OUT(var_class, variable->class);
  TOOL_OUT(datatype, is_timer(variable) ? MPI_DOUBLE : MPI_UNSIGNED_LONG_LONG);
  TOOL_OUT(enumtype, MPI_T_ENUM_NULL);
  TOOL_OUT(bind, MPI_T_BIND_NO_OBJECT);
  TOOL_OUT(readonly, is_level(variable));
  TOOL_OUT(continuous, is_level(variable));
  TOOL_OUT(atomic, !is_level(variable));
  return MPI_SUCCESS;
}
MPI_ALIAS(T_pvar_get_info);

int
PMPI_T_pvar_session_create(MPI_T_pvar_session *session)
{
  BEGIN_TOOL_CALL();
  TOOL_REQUIRE(session != NULL, MPI_T_ERR_INVALID);
  *session = handle_new(call->process, HANDLE_TOOL_SESSION, g_ptr_array_new(),
                        (GDestroyNotify) g_ptr_array_unref);
  return MPI_SUCCESS;
}
MPI_ALIAS(T_pvar_session_create);

int
PMPI_T_pvar_session_free(MPI_T_pvar_session *session)
{
  BEGIN_TOOL_CALL();
  g_autoptr(GPtrArray) handles = session != NULL ? find_session(call, *session) : NULL;
  TOOL_REQUIRE(handles != NULL, MPI_T_ERR_INVALID_SESSION);
  for (guint i = 0; i < handles->len; i++)
    withdraw_watch(call, handles->pdata[i]);
  handle_remove(call->process, *session);
  *session = MPI_T_PVAR_SESSION_NULL;
  return MPI_SUCCESS;
}
MPI_ALIAS(T_pvar_session_free);

int
PMPI_T_pvar_handle_alloc(MPI_T_pvar_session session, int index, G_GNUC_UNUSED void *object,
                         MPI_T_pvar_handle *handle, int *count)
{
  BEGIN_TOOL_CALL();
  GPtrArray *handles = find_session(call, session);
  const PerformanceVariable *variable = performance_variable(index);
  TOOL_REQUIRE(handles != NULL, MPI_T_ERR_INVALID_SESSION);
  TOOL_REQUIRE(variable != NULL, MPI_T_ERR_INVALID_INDEX);
  TOOL_REQUIRE(handle != NULL, MPI_T_ERR_INVALID);
  Watch *watch = g_new(Watch, 1);
  *watch = (Watch){.variable = variable,
                   .process = call->process,
                   .session = session,
                   .running = is_level(variable)};
  *handle = handle_new(call->process, HANDLE_TOOL_PVAR, watch, g_free);
  g_ptr_array_add(handles, *handle);
  TOOL_OUT(count, 1);
  return MPI_SUCCESS;
}
MPI_ALIAS(T_pvar_handle_alloc);

int
PMPI_T_pvar_handle_free(MPI_T_pvar_session session, MPI_T_pvar_handle *handle)
{
  BEGIN_TOOL_CALL();
  Watch *watch;
  TOOL_REQUIRE(handle != NULL, MPI_T_ERR_INVALID_HANDLE);
  PROPAGATE(arg_watch(call, session, *handle, &watch));
  g_ptr_array_remove(find_session(call, session), *handle);
  withdraw_watch(call, *handle);
  *handle = MPI_T_PVAR_HANDLE_NULL;
  return MPI_SUCCESS;
}
MPI_ALIAS(T_pvar_handle_free);

int
PMPI_T_pvar_start(MPI_T_pvar_session session, MPI_T_pvar_handle handle)
{
  BEGIN_TOOL_CALL();
  return change(call, session, handle, watch_start, MPI_T_ERR_PVAR_NO_STARTSTOP);
}
MPI_ALIAS(T_pvar_start);

int
PMPI_T_pvar_stop(MPI_T_pvar_session session, MPI_T_pvar_handle handle)
{
  BEGIN_TOOL_CALL();
  return change(call, session, handle, watch_stop, MPI_T_ERR_PVAR_NO_STARTSTOP);
}
MPI_ALIAS(T_pvar_stop);

int
PMPI_T_pvar_reset(MPI_T_pvar_session session, MPI_T_pvar_handle handle)
{
  BEGIN_TOOL_CALL();
  return change(call, session, handle, watch_reset, MPI_T_ERR_PVAR_NO_WRITE);
}
MPI_ALIAS(T_pvar_reset);

int
PMPI_T_pvar_read(MPI_T_pvar_session session, MPI_T_pvar_handle handle, void *value)
{
  BEGIN_TOOL_CALL();
  Watch *watch;
  PROPAGATE(arg_watch(call, session, handle, &watch));
  return watch_read(watch, value);
}
MPI_ALIAS(T_pvar_read);

int
PMPI_T_pvar_readreset(MPI_T_pvar_session session, MPI_T_pvar_handle handle, void *value)
{
  BEGIN_TOOL_CALL();
  Watch *watch;
  PROPAGATE(arg_watch(call, session, handle, &watch));
  TOOL_REQUIRE(!is_level(watch->variable), MPI_T_ERR_PVAR_NO_WRITE);
  PROPAGATE(watch_read(watch, value));
  watch_reset(watch);
  return MPI_SUCCESS;
}
MPI_ALIAS(T_pvar_readreset);

int
PMPI_T_pvar_write(MPI_T_pvar_session session, MPI_T_pvar_handle handle, const void *value)
{
  BEGIN_TOOL_CALL();
  Watch *watch;
  PROPAGATE(arg_watch(call, session, handle, &watch));
  TOOL_REQUIRE(!is_level(watch->variable), MPI_T_ERR_PVAR_NO_WRITE);
  TOOL_REQUIRE(value != NULL, MPI_T_ERR_INVALID);
  if (is_timer(watch->variable)) {
    TOOL_REQUIRE(*(const double *) value >= 0, MPI_T_ERR_INVALID);
    watch_set(watch, time_from_seconds(*(const double *) value));
  } else {
    watch_set(watch, *(const unsigned long long *) value);
  }
  return MPI_SUCCESS;
}
MPI_ALIAS(T_pvar_write);
