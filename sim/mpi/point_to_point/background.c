/* The attached buffer is only a budget. The copies lie on the heap, so it never fragments. */
#include "sim/mpi/point_to_point/background.h"

#include "sim/mpi/arguments.h"
#include "sim/mpi/requests/request_handle.h"

/* MPI_BSEND_OVERHEAD is only an upper bound. This is MPICH's, so that a buffer whose size was found
 * by trial there is large enough here. */
#define MESSAGE_OVERHEAD 96
G_STATIC_ASSERT(MESSAGE_OVERHEAD <= MPI_BSEND_OVERHEAD);

typedef struct {
  gboolean attached;
  void *buffer;
  gsize size, used;
  GQueue unfinished; /* of Orphan */
} Background;

typedef struct {
  GList link;
  Background *background;
  Request *request;
  gsize room;
} Orphan;

static gpointer
background_new(G_GNUC_UNUSED Process *process)
{
  return g_new0(Background, 1);
}

static void
release_orphan(gpointer data)
{
  Orphan *orphan = data;

  orphan->background->used -= orphan->room;
  g_queue_unlink(&orphan->background->unfinished, &orphan->link);
  request_release(orphan->request);
  g_free(orphan);
}

static void
on_orphan_finished(gpointer orphan)
{
  request_announce(((Orphan *) orphan)->request, EVENT_ORPHAN_END);
  release_orphan(orphan);
}

static void
background_free(gpointer data)
{
  Background *background = data;

  while (!g_queue_is_empty(&background->unfinished))
    release_orphan(g_queue_peek_head(&background->unfinished));
  g_free(background);
}

static Background *
background_of(Process *process)
{
  return process_module(process, MODULE_BSEND, background_new, background_free);
}

void
background_adopt(Request *request, gsize room)
{
  Background *background = background_of(request->process);
  Orphan *orphan = g_new(Orphan, 1);

  *orphan = (Orphan){{.data = orphan}, background, request, room};
  background->used += room;
  g_queue_push_tail_link(&background->unfinished, &orphan->link);
  request_then(request, (Callback){on_orphan_finished, orphan});
}

int
background_find_room(Call *call, gsize length, gsize *room)
{
  const Background *background = background_of(call->process);

  PROPAGATE(REQUIRE(background->attached, MPI_ERR_BUFFER,
                    "a buffered send needs a buffer from MPI_Buffer_attach, and there is none"));
  *room = length + MESSAGE_OVERHEAD;
  if (*room > background->size - background->used)
    transport_poll(call->process->endpoint, POLL_TEST); /* earlier ones may be ready to go */
  return REQUIRE(*room <= background->size - background->used, MPI_ERR_BUFFER,
                 "the message needs %" G_GSIZE_FORMAT " bytes with its overhead, but only "
                 "%" G_GSIZE_FORMAT " of the attached buffer's %" G_GSIZE_FORMAT " are free",
                 *room, background->size - background->used, background->size);
}

static gboolean
buffer_is_unused(gconstpointer background)
{
  return ((const Background *) background)->used == 0;
}

static gboolean
all_have_finished(gconstpointer background)
{
  return ((const Background *) background)->unfinished.length == 0;
}

void
requests_drain(Process *process)
{
  const Background *background = process->modules[MODULE_BSEND].state;

  if (background == NULL || all_have_finished(background))
    return;
  for (const GList *link = background->unfinished.head; link != NULL; link = link->next)
    request_announce(((const Orphan *) link->data)->request, EVENT_AWAIT);
  transport_wait(process->endpoint, all_have_finished, background);
}

int
background_attach(Call *call, void *buffer, gint64 size)
{
  Background *background = background_of(call->process);
  PROPAGATE(REQUIRE(size >= 0, MPI_ERR_ARG, "the size is %" G_GINT64_FORMAT, size));
  PROPAGATE(REQUIRE(buffer != NULL || size == 0, MPI_ERR_BUFFER, "the buffer is NULL"));
  PROPAGATE(REQUIRE(!background->attached, MPI_ERR_BUFFER, "another buffer is still attached"));

  background->attached = TRUE;
  background->buffer = buffer;
  background->size = size;
  return MPI_SUCCESS;
}

gint64
background_detach(Call *call, void **buffer)
{
  Background *background = background_of(call->process);
  const gint64 size = (gint64) background->size;

  transport_wait(call->process->endpoint, buffer_is_unused, background);
  *buffer = g_steal_pointer(&background->buffer);
  background->size = 0;
  background->attached = FALSE;
  return size;
}
