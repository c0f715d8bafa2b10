/* The frame of every entry point:
 *
 *   int
 *   PMPI_Type_commit(MPI_Datatype *handle)
 *   {
 *     BEGIN_LOCAL_CALL();
 *     Datatype *type;
 *     TRY(arg_pointer(call, handle, "datatype"));
 *     TRY(arg_datatype(call, *handle, &type));
 *     datatype_commit(type);
 *     return MPI_SUCCESS;
 *   }
 *   MPI_ALIAS(Type_commit);
 *
 * The BEGIN macros declare `call`, whose frame closes on any return. An error is recorded where it
 * is found (call_misuse, process_misuse), travels up as its class, and reaches the error handler
 * in the entry point, through TRY or call_result. Helpers pass it up with PROPAGATE. */
#pragma once

#include "sim/mpi/state.h"
#include "sim/runtime/errhandler.h"

#include <mpi.h>

typedef enum {
  CALL_LOCAL = 0,        /* reads or changes this rank's state only, and makes no progress */
  CALL_TIMED = 1 << 0,   /* communicates or polls: bracketed by transport_enter and _leave */
  CALL_ANYTIME = 1 << 1, /* legal before MPI_Init, after MPI_Finalize and in a reduction op */
} CallKind;

typedef struct {
  Process *process;
  const char *name; /* static: "MPI_Send" */
  Site site;
  MPI_Session session; /* that its group or communicator comes from; else NULL */
  /* Private. */
  CallKind kind;
  Errhandler *errhandler;
  gpointer error_owner; /* NULL until call_report_to */
  const char *outer_name;
  Site outer_site;
  int program_errno; /* which no MPI call changes */
} Call;

/* One per MPI function. */
typedef struct {
  const char *name;
  CallKind kind;
  enum {
    WRAPPER_UNKNOWN,
    WRAPPER_NONE,
    WRAPPER_PRESENT
  } wrapper;
} EntryPoint;

/* A call before MPI_Init or after MPI_Finalize, with no session open, ends the run here. */
Call call_begin(EntryPoint *entry, Site site);
void call_end(Call *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, call_end)

/* The call's name is the function's without the P. */
#define BEGIN_CALL_OF_KIND(kind)                                                                   \
  static EntryPoint entry_point = {&__func__[1], kind, WRAPPER_UNKNOWN};                           \
  g_auto(Call) call_frame = call_begin(&entry_point, __builtin_return_address(0));                 \
  G_GNUC_UNUSED Call *const call = &call_frame

#define BEGIN_CALL() BEGIN_CALL_OF_KIND(CALL_TIMED)
#define BEGIN_LOCAL_CALL() BEGIN_CALL_OF_KIND(CALL_LOCAL)
#define BEGIN_ANYTIME_CALL() BEGIN_CALL_OF_KIND(CALL_ANYTIME)

/* Defines MPI_name, weakly, so that a profiling wrapper can take its place. */
#define MPI_ALIAS(name)                                                                            \
  extern __typeof__(PMPI_##name) MPI_##name __attribute__((weak, alias("PMPI_" #name)))

/* Gives a function the name that it had in an earlier MPI too. */
#define MPI_OLD_NAME(old, name)                                                                    \
  extern __typeof__(PMPI_##name) PMPI_##old __attribute__((alias("PMPI_" #name)));                 \
  MPI_ALIAS(old)

/* From now on this call's errors go to `handler` (NULL is the fatal one) of the object
 * whose handle is `owner`. Until then they go to MPI_COMM_SELF's. The latest counts. */
void call_report_to(Call *call, Errhandler *handler, gpointer owner);

/* In a local call: the rank's CPU works for so long, and makes no progress meanwhile. */
void call_spend(Call *call, Time duration);

/* In a local call: tells observers that it reads or writes the program's memory. */
void call_touch(Call *call, TypedBuffer buffer, gboolean writes);
void call_touch_bytes(Call *call, const void *start, gint64 length, gboolean writes);

/* Gives a recorded error to the error handler, and returns it if the handler does. */
int call_raise(Call *call, int error) G_GNUC_WARN_UNUSED_RESULT;

/* What an entry point returns when its last step may fail. */
static inline int
call_result(Call *call, int error)
{
  return G_LIKELY(error == MPI_SUCCESS) ? MPI_SUCCESS : call_raise(call, error);
}

/* process_misuse under RULE_ARGUMENT. The text follows "rank 2 calls MPI_Send: ", so it reads like
 * "the count is -1". */
#define call_misuse(call, error_class, ...)                                                        \
  process_misuse((call)->process, error_class, RULE_ARGUMENT, __VA_ARGS__)

/* In an entry point: if the step fails, raises its error and returns it. */
#define TRY(step)                                                                                  \
  G_STMT_START                                                                                     \
  {                                                                                                \
    const int try_error = (step);                                                                  \
    if (G_UNLIKELY(try_error != MPI_SUCCESS))                                                      \
      return call_raise(call, try_error);                                                          \
  }                                                                                                \
  G_STMT_END

/* In a helper: if the step fails, returns its error. */
#define PROPAGATE(step)                                                                            \
  G_STMT_START                                                                                     \
  {                                                                                                \
    const int step_error = (step);                                                                 \
    if (G_UNLIKELY(step_error != MPI_SUCCESS))                                                     \
      return step_error;                                                                           \
  }                                                                                                \
  G_STMT_END

/* A step that fails unless the condition holds: TRY(REQUIRE(n > 0, MPI_ERR_ARG, "n is %d", n)). */
#define REQUIRE(condition, error_class, ...)                                                       \
  (G_LIKELY(condition) ? MPI_SUCCESS                                                               \
                       : ((void) call_misuse(call, error_class, __VA_ARGS__), (error_class)))
