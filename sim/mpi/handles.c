#include "sim/mpi/handles.h"

#include "sim/mpi/state.h"

/* A handle's low half is this plus its slot's index, and so above every predefined handle. Its high
 * half is the slot's generation, which starts at 1, so that no small integer is a handle. */
#define FIRST_INTEGER 0x1000

G_STATIC_ASSERT(sizeof(gpointer) == sizeof(guint64));

typedef struct HandleSlot {
  gpointer object;
  GDestroyNotify destroy;
  MPI_Session session;
  HandleKind kind;
  guint32 generation;
  guint32 next_free;
} HandleSlot;

static guint32
index_of(gconstpointer handle)
{
  return (guint32) (guintptr) handle - FIRST_INTEGER;
}

static gpointer
handle_of(const HandleTable *table, guint32 index)
{
  return (gpointer) ((guintptr) table->slots[index].generation << 32 | (FIRST_INTEGER + index));
}

/* NULL unless the rank has such a slot. */
static const HandleTable *
table_with(const Process *process, guint32 index)
{
  const MpiState *state = process->modules[MODULE_MPI].state;
  return state != NULL && index < state->handles.used ? &state->handles : NULL;
}

static guint32
take_slot(HandleTable *table)
{
  if (table->first_free != 0) {
    const guint32 index = table->first_free - 1;
    table->first_free = table->slots[index].next_free;
    return index;
  }
  if (table->used == table->capacity) {
    table->capacity = MAX(2 * table->capacity, 8);
    table->slots = g_renew(HandleSlot, table->slots, table->capacity);
  }
  table->slots[table->used].generation = 1;
  return table->used++;
}

void
handle_announce(Process *process, gconstpointer handle, gsize bytes)
{
  ENDPOINT_EMIT(process->endpoint, EVENT_HANDLE,
                event.handle = &(HandleEvent){handle, process->call, process->site, bytes});
}

void
handle_announce_freed(Process *process, gconstpointer handle)
{
  ENDPOINT_EMIT(process->endpoint, EVENT_HANDLE,
                event.handle = &(HandleEvent){handle, NULL, NULL, 0});
}

static gboolean
is_announced(HandleKind kind)
{
  return kind != HANDLE_REQUEST && kind < HANDLE_TOOL_CVAR;
}

gpointer
handle_new(Process *process, HandleKind kind, gpointer object, GDestroyNotify destroy)
{
  HandleTable *table = &mpi_state(process)->handles;
  const guint32 index = take_slot(table);
  HandleSlot *slot = &table->slots[index];
  *slot = (HandleSlot){object, destroy, NULL, kind, slot->generation, 0};
  if (is_announced(kind))
    handle_announce(process, handle_of(table, index), 0);
  return handle_of(table, index);
}

gpointer
handle_find(const Process *process, HandleKind kind, gconstpointer handle)
{
  const guint32 index = index_of(handle);
  const HandleTable *table = table_with(process, index);
  if (table == NULL || table->slots[index].kind != kind || handle_of(table, index) != handle)
    return NULL;
  return table->slots[index].object;
}

void
handle_remove(Process *process, gconstpointer handle)
{
  HandleTable *table = &mpi_state(process)->handles;
  HandleSlot *slot = &table->slots[index_of(handle)];
  if (is_announced(slot->kind))
    handle_announce_freed(process, handle);
  *slot = (HandleSlot){.generation = slot->generation + 1, .next_free = table->first_free};
  table->first_free = index_of(handle) + 1;
}

MPI_Session
handle_session(const Process *process, gconstpointer handle)
{
  const HandleTable *table = table_with(process, index_of(handle));
  const gboolean is_valid = table != NULL && handle_of(table, index_of(handle)) == handle;
  return is_valid ? table->slots[index_of(handle)].session : NULL;
}

void
handle_set_session(Process *process, gconstpointer handle, MPI_Session session)
{
  mpi_state(process)->handles.slots[index_of(handle)].session = session;
}

MPI_Fint
handle_to_integer(gconstpointer handle)
{
  return (MPI_Fint) (guintptr) handle;
}

gpointer
handle_from_integer(const Process *process, MPI_Fint integer)
{
  const gpointer plain = GUINT_TO_POINTER(integer);
  const HandleTable *table = table_with(process, index_of(plain));
  return table == NULL ? plain : handle_of(table, index_of(plain));
}

void
handle_table_clear(HandleTable *table)
{
  for (guint32 i = 0; i < table->used; i++)
    if (table->slots[i].destroy != NULL)
      table->slots[i].destroy(table->slots[i].object);
  g_free(table->slots);
  *table = (HandleTable){0};
}
