/* Starting and ending the tool interface, which is independent of MPI_Init. */
#include "sim/mpi/tools/tools.h"

#include "sim/mpi/arguments.h"

#include <string.h>

static gpointer
users_new(G_GNUC_UNUSED Process *process)
{
  return g_new0(int, 1);
}

/* Calls of MPI_T_init_thread that have had no MPI_T_finalize. */
static int *
users(Process *process)
{
  return process_module(process, MODULE_TOOLS, users_new, g_free);
}

gboolean
tools_are_initialised(Process *process)
{
  return *users(process) > 0;
}

void
tool_string_out(char *buffer, int *length, const char *text)
{
  if (length == NULL)
    return;
  const gboolean has_room = buffer != NULL && *length > 0;
  *length = 1 + (has_room ? string_out(buffer, *length, text) : (int) strlen(text));
}

int
tool_count(NameByIndex name_of, int *count)
{
  TOOL_REQUIRE(count != NULL, MPI_T_ERR_INVALID);
  *count = 0;
  while (name_of(*count) != NULL)
    ++*count;
  return MPI_SUCCESS;
}

int
tool_find(NameByIndex name_of, const char *name, int *index)
{
  TOOL_REQUIRE(name != NULL && index != NULL, MPI_T_ERR_INVALID);
  for (int i = 0; name_of(i) != NULL; i++) {
    if (strcmp(name_of(i), name) == 0) {
      *index = i;
      return MPI_SUCCESS;
    }
  }
  return MPI_T_ERR_INVALID_NAME;
}

int
PMPI_T_init_thread(int required, int *provided)
{
  BEGIN_ANYTIME_CALL();
  TOOL_OUT(provided, required == MPI_THREAD_SINGLE ? MPI_THREAD_SINGLE : MPI_THREAD_FUNNELED);
  ++*users(call->process);
  return MPI_SUCCESS;
}
MPI_ALIAS(T_init_thread);

int
PMPI_T_finalize(void)
{
  BEGIN_TOOL_CALL();
  --*users(call->process);
  return MPI_SUCCESS;
}
MPI_ALIAS(T_finalize);
