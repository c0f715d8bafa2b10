/* What the MPI_T calls share. Their errors are only returned: no error handler sees them. */
#pragma once

#include "sim/mpi/call.h"
#include "sim/mpi/handles.h"

gboolean tools_are_initialised(Process *process);

/* Returns the error unless the condition holds. */
#define TOOL_REQUIRE(condition, error)                                                             \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if (!(condition))                                                                              \
      return error;                                                                                \
  }                                                                                                \
  G_STMT_END

#define BEGIN_TOOL_CALL()                                                                          \
  BEGIN_ANYTIME_CALL();                                                                            \
  TOOL_REQUIRE(tools_are_initialised(call->process), MPI_T_ERR_NOT_INITIALIZED)

/* The results of a get_info call, of which the program may leave out any. */
#define TOOL_OUT(pointer, value) ((pointer) != NULL ? (void) (*(pointer) = (value)) : (void) 0)
/* `length` is the room, and then the length with its terminator; with no room, the length needed.
 */
void tool_string_out(char *buffer, int *length, const char *text);

/* The name of a variable or category, or NULL if there is none with that index. */
typedef const char *(*NameByIndex)(int index);
const char *control_variable_name(int index);
const char *performance_variable_name(int index);

/* The bodies of the get_num and get_index calls. */
int tool_count(NameByIndex name_of, int *count);
int tool_find(NameByIndex name_of, const char *name, int *index);
