#include "sim/mpi/requests/compound.h"

#include <mpi.h>

static void
destroy_compound(Request *request)
{
  Compound *compound = (Compound *) request;

  g_ptr_array_unref(compound->parts);
  g_free(compound->failure);
  g_free(compound);
}

static const RequestClass compound_class = {.kind = REQUEST_SEND, .destroy = destroy_compound};

Compound *
compound_new(Process *process)
{
  Compound *compound = g_new(Compound, 1);

  *compound = (Compound){.parts = g_ptr_array_new_with_free_func((GDestroyNotify) request_release),
                         .holds = 1};
  request_init(&compound->request, &compound_class, process);
  compound->request.op = 0;
  compound->request.status = (Status){.source = MPI_ANY_SOURCE, .tag = MPI_ANY_TAG};
  return compound;
}

const Compound *
compound_of(const Request *request)
{
  return request->class == &compound_class ? (const Compound *) request : NULL;
}

void
compound_add(Compound *compound, Request *part)
{
  g_ptr_array_add(compound->parts, part);
  compound_hold(compound);
  request_then(part, (Callback){compound_drop, compound});
}

void
compound_hold(Compound *compound)
{
  compound->holds++;
}

void
compound_drop(gpointer data)
{
  Compound *compound = data;

  if (--compound->holds == 0)
    request_finish(&compound->request);
}

void
compound_fail(Compound *compound, int error_class, char *failure)
{
  g_free(compound->failure);
  compound->failure = failure;
  compound->request.status.error = error_class;
}
