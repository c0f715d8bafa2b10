#include "sim/runtime/request.h"

void
request_init(Request *request, const RequestClass *class, Process *process)
{
  *request = (Request){.class = class, .process = process, .op = process->endpoint->op};
}

static void
destroy_if_unused(Request *request)
{
  if (request->complete && request->released)
    request->class->destroy(request);
}

static void
publish(gpointer data)
{
  Request *request = data;
  request->complete = TRUE;
  callback_run(request->on_complete);
  destroy_if_unused(request);
}

void
request_finish(Request *request)
{
  g_assert(!request->finished);
  request->finished = TRUE;
  /* It is not complete yet, so the callback cannot destroy it by releasing it. */
  callback_run(request->on_finish);
  transport_after_work(request->process->endpoint, (Callback){publish, request});
}

void
request_then(Request *request, Callback callback)
{
  g_assert(request->on_finish.run == NULL);
  if (request->finished)
    callback_run(callback);
  else
    request->on_finish = callback;
}

void
request_release(Request *request)
{
  request->released = TRUE;
  destroy_if_unused(request);
}

gboolean
request_is_complete(gconstpointer request)
{
  return ((const Request *) request)->complete;
}

void
request_wait(Request *request)
{
  transport_wait(request->process->endpoint, request_is_complete, request);
}
