/* An attached buffer is only a budget. The copies lie on the heap, so it never fragments. */
#include "sim/mpi/point_to_point/background.h"

#include "sim/mpi/arguments.h"
#include "sim/mpi/requests/compound.h"
#include "sim/mpi/requests/request_handle.h"

/* MPI_BSEND_OVERHEAD is only an upper bound. This is MPICH's, so that a buffer whose size was found
 * by trial there is large enough here. */
#define MESSAGE_OVERHEAD 96
G_STATIC_ASSERT(MESSAGE_OVERHEAD <= MPI_BSEND_OVERHEAD);

struct SendBuffer {
  void *address;
  gsize size, used;
};

typedef struct {
  GHashTable *buffers; /* by owner */
  GQueue unfinished;   /* of Orphan */
} Background;

typedef struct {
  GList link;
  Background *background;
  Request *request;
  SendBuffer *buffer; /* or NULL */
  gsize room;
  GSList *flushes; /* of Compound, each with a hold for this */
} Orphan;

static gpointer
background_new(G_GNUC_UNUSED Process *process)
{
  return g_new0(Background, 1);
}

static void
release_orphan(Orphan *orphan)
{
  if (orphan->buffer != NULL)
    orphan->buffer->used -= orphan->room;
  g_queue_unlink(&orphan->background->unfinished, &orphan->link);
  request_release(orphan->request);
  g_slist_free(orphan->flushes);
  g_free(orphan);
}

static void
on_orphan_finished(gpointer data)
{
  Orphan *orphan = data;

  request_announce(orphan->request, EVENT_ORPHAN_END);
  g_clear_slist(&orphan->flushes, compound_drop);
  release_orphan(orphan);
}

static void
background_free(gpointer data)
{
  Background *background = data;

  while (!g_queue_is_empty(&background->unfinished))
    release_orphan(g_queue_peek_head(&background->unfinished));
  g_clear_pointer(&background->buffers, g_hash_table_unref);
  g_free(background);
}

static Background *
background_of(Process *process)
{
  return process_module(process, MODULE_BSEND, background_new, background_free);
}

void
background_adopt(Request *request, SendBuffer *buffer, gsize room)
{
  Background *background = background_of(request->process);
  Orphan *orphan = g_new(Orphan, 1);

  *orphan = (Orphan){{.data = orphan}, background, request, buffer, room, NULL};
  if (buffer != NULL)
    buffer->used += room;
  g_queue_push_tail_link(&background->unfinished, &orphan->link);
  request_then(request, (Callback){on_orphan_finished, orphan});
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

/* ---- Buffers ---- */

static GHashTable *
buffers_of(Process *process)
{
  return mpi_table(&background_of(process)->buffers, g_free);
}

static SendBuffer *
find_buffer(Process *process, gconstpointer owner)
{
  return g_hash_table_lookup(buffers_of(process), owner);
}

static SendBuffer *
buffer_for(const Comm *comm)
{
  const gconstpointer owners[] = {comm->handle, handle_session(comm->process, comm->handle), NULL};
  SendBuffer *buffer = NULL;

  for (gsize i = 0; buffer == NULL && i < G_N_ELEMENTS(owners); i++)
    buffer = find_buffer(comm->process, owners[i]);
  return buffer;
}

int
background_find_room(Call *call, const Comm *comm, gsize length, SendBuffer **buffer, gsize *room)
{
  const SendBuffer *found = *buffer = buffer_for(comm);

  PROPAGATE(REQUIRE(found != NULL, MPI_ERR_BUFFER,
                    "a buffered send needs a buffer from MPI_Buffer_attach, and there is none"));
  *room = length + MESSAGE_OVERHEAD;
  if (found->address == MPI_BUFFER_AUTOMATIC)
    return MPI_SUCCESS;
  if (*room > found->size - found->used)
    transport_poll(call->process->endpoint, POLL_BOUNDED); /* earlier ones may be ready to go */
  return REQUIRE(*room <= found->size - found->used, MPI_ERR_BUFFER,
                 "the message needs %" G_GSIZE_FORMAT " bytes with its overhead, but only "
                 "%" G_GSIZE_FORMAT " of the attached buffer's %" G_GSIZE_FORMAT " are free",
                 *room, found->size - found->used, found->size);
}

int
background_attach(Call *call, gconstpointer owner, void *address, gint64 size)
{
  if (address == MPI_BUFFER_AUTOMATIC)
    size = 0;
  PROPAGATE(REQUIRE(size >= 0, MPI_ERR_ARG, "the size is %" G_GINT64_FORMAT, size));
  PROPAGATE(REQUIRE(address != NULL || size == 0, MPI_ERR_BUFFER, "the buffer is NULL"));
  PROPAGATE(REQUIRE(find_buffer(call->process, owner) == NULL, MPI_ERR_BUFFER,
                    "another buffer is still attached"));

  SendBuffer *buffer = g_new(SendBuffer, 1);
  *buffer = (SendBuffer){address, (gsize) size, 0};
  g_hash_table_insert(buffers_of(call->process), (gpointer) owner, buffer);
  return MPI_SUCCESS;
}

gint64
background_detach(Process *process, gconstpointer owner, void **address)
{
  const SendBuffer *found = find_buffer(process, owner);
  const SendBuffer buffer = found != NULL ? *found : (SendBuffer){0};

  background_flush(process, owner);
  g_hash_table_remove(buffers_of(process), owner);
  *address = buffer.address;
  return (gint64) buffer.size;
}

static gboolean
is_unused(gconstpointer buffer)
{
  return buffer == NULL || ((const SendBuffer *) buffer)->used == 0;
}

void
background_flush(Process *process, gconstpointer owner)
{
  const SendBuffer *buffer = find_buffer(process, owner);

  for (const GList *link = background_of(process)->unfinished.head; link != NULL;
       link = link->next) {
    const Orphan *orphan = link->data;
    if (buffer != NULL && orphan->buffer == buffer)
      request_announce(orphan->request, EVENT_AWAIT);
  }
  transport_wait(process->endpoint, is_unused, buffer);
}

Request *
background_begin_flush(Process *process, gconstpointer owner)
{
  const SendBuffer *buffer = find_buffer(process, owner);
  Compound *flush = compound_new(process);

  for (GList *link = background_of(process)->unfinished.head; link != NULL; link = link->next) {
    Orphan *orphan = link->data;
    if (buffer != NULL && orphan->buffer == buffer) {
      orphan->flushes = g_slist_prepend(orphan->flushes, flush);
      compound_hold(flush);
    }
  }
  compound_drop(flush);
  return &flush->request;
}
