#include "sim/runtime/errhandler.h"

#include "sim/base/error.h"
#include "sim/runtime/error_classes.h"

#include <mpi.h>

struct Errhandler {
  ObjectKind kind;
  void (*function)(void); /* NULL for a predefined one */
};

Errhandler *
errhandler_returning(void)
{
  static Errhandler returning;
  return &returning;
}

Errhandler *
errhandler_aborting(void)
{
  static Errhandler aborting;
  return &aborting;
}

static gboolean
is_users(const Errhandler *handler)
{
  return handler != NULL && handler->function != NULL;
}

Errhandler *
errhandler_new(ObjectKind kind, void (*function)(void))
{
  Errhandler value = {kind, function};
  return g_rc_box_dup(sizeof value, &value);
}

Errhandler *
errhandler_ref(Errhandler *handler)
{
  return is_users(handler) ? g_rc_box_acquire(handler) : handler;
}

void
errhandler_unref(Errhandler *handler)
{
  if (is_users(handler))
    g_rc_box_release(handler);
}

gboolean
errhandler_suits(const Errhandler *handler, ObjectKind kind)
{
  return !is_users(handler) || handler->kind == kind;
}

static void
report(Process *process, int code)
{
  const ErrorClass *class = error_class_find(code);
  if (process->misuse.message == NULL)
    process_misuse(process, code, RULE_ARGUMENT, "%s", class ? class->meaning : "it fails");
  g_autofree char *text = g_strdup_printf("rank %d calls %s: %s", process->rank, process->call,
                                          process->misuse.message);
  const Party party = {process->rank, process->site, transport_now(process->endpoint), text};
  const Finding finding = {process->misuse.rule, &party, 1, process->misuse.remedy, NULL};
  ENDPOINT_EMIT(process->endpoint, EVENT_FINDING, event.finding = &finding);
}

void
errhandler_invoke(Process *process, const Errhandler *handler, gpointer owner, int code)
{
  if (handler == NULL || handler == errhandler_aborting()) {
    report(process, code);
    process->launch->abort(process, ERROR_MISUSE, NULL);
  }
  g_clear_pointer(&process->misuse.message, g_free); /* so that it explains no later error */
  if (!is_users(handler))
    return;
  process_running = process;
  if (handler->kind == OBJECT_COMM)
    ((MPI_Comm_errhandler_function *) handler->function)(&(MPI_Comm){owner}, &code);
  else if (handler->kind == OBJECT_FILE)
    ((MPI_File_errhandler_function *) handler->function)(&(MPI_File){owner}, &code);
  else if (handler->kind == OBJECT_SESSION)
    ((MPI_Session_errhandler_function *) handler->function)(&(MPI_Session){owner}, &code);
  else
    ((MPI_Win_errhandler_function *) handler->function)(&(MPI_Win){owner}, &code);
}
