#include "sim/runtime/error_classes.h"

#include <glib.h>
#include <mpi.h>

#define CLASS(name, meaning) [MPI_ERR_##name] = {"MPI_ERR_" #name, meaning}
#define TOOL_CLASS(name, meaning) [MPI_T_ERR_##name] = {"MPI_T_ERR_" #name, meaning}

static const ErrorClass classes[] = {
    [MPI_SUCCESS] = {"MPI_SUCCESS", "no error"},
    CLASS(BUFFER, "invalid buffer"),
    CLASS(COUNT, "invalid count"),
    CLASS(TYPE, "invalid datatype"),
    CLASS(TAG, "invalid tag"),
    CLASS(COMM, "invalid communicator"),
    CLASS(RANK, "invalid rank"),
    CLASS(REQUEST, "invalid request"),
    CLASS(ROOT, "invalid root"),
    CLASS(GROUP, "invalid group"),
    CLASS(OP, "invalid reduction op"),
    CLASS(TOPOLOGY, "invalid topology"),
    CLASS(DIMS, "invalid dimensions"),
    CLASS(ARG, "invalid argument"),
    CLASS(UNKNOWN, "unknown error"),
    CLASS(TRUNCATE, "the message is longer than the buffer that receives it"),
    CLASS(OTHER, "an error that has no class of its own"),
    CLASS(INTERN, "internal error"),
    CLASS(PENDING, "the request is still pending"),
    CLASS(IN_STATUS, "the error is in a status"),
    CLASS(ACCESS, "permission denied"),
    CLASS(AMODE, "invalid file access mode"),
    CLASS(ASSERT, "invalid assertion"),
    CLASS(BAD_FILE, "invalid file name"),
    CLASS(BASE, "invalid base address"),
    CLASS(CONVERSION, "a data conversion function failed"),
    CLASS(DISP, "invalid displacement"),
    CLASS(DUP_DATAREP, "the data representation is already defined"),
    CLASS(FILE_EXISTS, "the file exists"),
    CLASS(FILE_IN_USE, "the file is in use"),
    CLASS(FILE, "invalid file"),
    CLASS(INFO_KEY, "invalid info key"),
    CLASS(INFO_NOKEY, "no such info key"),
    CLASS(INFO_VALUE, "invalid info value"),
    CLASS(INFO, "invalid info object"),
    CLASS(IO, "input or output failed"),
    CLASS(KEYVAL, "invalid attribute key"),
    CLASS(LOCKTYPE, "invalid lock type"),
    CLASS(NAME, "no such service name"),
    CLASS(NO_MEM, "out of memory"),
    CLASS(NOT_SAME, "the ranks disagree on a collective call"),
    CLASS(NO_SPACE, "out of space"),
    CLASS(NO_SUCH_FILE, "no such file"),
    CLASS(PORT, "invalid port name"),
    CLASS(QUOTA, "quota exceeded"),
    CLASS(READ_ONLY, "the file is read-only"),
    CLASS(RMA_ATTACH, "the memory cannot be attached"),
    CLASS(RMA_CONFLICT, "conflicting accesses to a window"),
    CLASS(RMA_RANGE, "the target memory is outside the window"),
    CLASS(RMA_SHARED, "the memory cannot be shared"),
    CLASS(RMA_SYNC, "wrong synchronisation of one-sided calls"),
    CLASS(SERVICE, "invalid service name"),
    CLASS(SIZE, "invalid size"),
    CLASS(SPAWN, "processes could not be spawned"),
    CLASS(UNSUPPORTED_DATAREP, "unsupported data representation"),
    CLASS(UNSUPPORTED_OPERATION, "unsupported operation"),
    CLASS(WIN, "invalid window"),
    CLASS(RMA_FLAVOR, "the window is of the wrong flavour"),
    CLASS(PROC_ABORTED, "another process has aborted"),
    CLASS(VALUE_TOO_LARGE, "the value is too large to store"),
    CLASS(SESSION, "invalid session"),
    CLASS(ERRHANDLER, "invalid error handler"),
    [MPIX_ERR_RMA_NOTIFICATION] = {"MPIX_ERR_RMA_NOTIFICATION", "no such notification counter"},
    TOOL_CLASS(CANNOT_INIT, "the tool interface cannot be initialised"),
    TOOL_CLASS(NOT_INITIALIZED, "the tool interface is not initialised"),
    TOOL_CLASS(NOT_ACCESSIBLE, "what was asked for cannot be reached now"),
    TOOL_CLASS(NOT_SUPPORTED, "what was asked for is not supported"),
    TOOL_CLASS(MEMORY, "out of memory"),
    TOOL_CLASS(INVALID, "invalid use of the tool interface"),
    TOOL_CLASS(INVALID_INDEX, "invalid index"),
    TOOL_CLASS(INVALID_ITEM, "invalid item of an enumeration"),
    TOOL_CLASS(INVALID_SESSION, "invalid session"),
    TOOL_CLASS(INVALID_HANDLE, "invalid handle"),
    TOOL_CLASS(INVALID_NAME, "no variable or category has that name"),
    TOOL_CLASS(OUT_OF_HANDLES, "out of handles"),
    TOOL_CLASS(OUT_OF_SESSIONS, "out of sessions"),
    TOOL_CLASS(CVAR_SET_NOT_NOW, "the variable cannot be set now"),
    TOOL_CLASS(CVAR_SET_NEVER, "the variable cannot be set"),
    TOOL_CLASS(PVAR_NO_WRITE, "the variable cannot be written or reset"),
    TOOL_CLASS(PVAR_NO_STARTSTOP, "the variable cannot be started or stopped"),
    TOOL_CLASS(PVAR_NO_ATOMIC, "the variable cannot be read and reset at once"),
};

const ErrorClass *
error_class_find(int error_class)
{
  static const ErrorClass last = {"MPI_ERR_LASTCODE", "the last predefined error code"};
  if (error_class == MPI_ERR_LASTCODE)
    return &last;
  if ((gsize) error_class >= G_N_ELEMENTS(classes) || classes[error_class].name == NULL)
    return NULL;
  return &classes[error_class];
}
