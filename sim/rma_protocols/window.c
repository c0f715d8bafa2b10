#include "sim/rma_protocols/window.h"

#include "sim/rma_protocols/counters.h"
#include "sim/rma_protocols/epoch.h"
#include "sim/rma_protocols/hints.h"
#include "sim/rma_protocols/origin.h"
#include "sim/rma_protocols/proto.h"
#include "sim/rma_protocols/registry.h"
#include "sim/rma_protocols/shared_memory.h"

/* ---- A rank's windows ---- */

static void
window_destroy(gpointer data)
{
  Window *window = data;
  window->all->latest = NULL;
  targets_clear(&window->targets);
  origins_clear(window);
  proto_free(window->lock);
  proto_free(window->fence);
  g_queue_clear_full(&window->fences.early, g_free);
  g_ptr_array_unref(window->lock_all.locked);
  epoch_clear(&window->epoch);
  window_memory_clear(&window->memory);
  attributes_clear(&window->attributes);
  errhandler_unref(window->errhandler);
  schedule_free(window->barrier.schedule);
  schedule_free(window->sum.schedule);
  comm_unref(window->comm);
  g_free(window->counters);
  g_free(window->name);
  g_free(window);
}

static void
on_packet(const Packet *packet, gpointer data)
{
  Windows *windows = data;
  const AmHeader *header = packet->header;
  if (bundle_deliver(windows->endpoint, packet))
    return;
  if (windows->latest == NULL || windows->latest->id != header->window)
    windows->latest = g_hash_table_lookup(windows->by_id, &header->window);
  Window *window = windows->latest;
  /* A packet that nobody waits for, such as an unlock, may arrive after MPI_Win_free. */
  if (window == NULL)
    return;
  am_receive(window, packet);
  window_note_work(window);
}

static gpointer
windows_new(Process *process)
{
  Windows *windows = g_new0(Windows, 1);
  windows->by_id = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, window_destroy);
  windows->endpoint = process->endpoint;
  transport_listen(process->endpoint, CHANNEL_RMA, on_packet, windows);
  return windows;
}

static void
windows_free(gpointer data)
{
  Windows *windows = data;
  g_hash_table_unref(windows->by_id);
  g_free(windows);
}

Site
windows_waiting_site(const Process *process)
{
  const Windows *windows = process->modules[MODULE_RMA].state;
  g_autoptr(GList) all = windows != NULL ? g_hash_table_get_values(windows->by_id) : NULL;

  for (const GList *link = all; link != NULL; link = link->next) {
    const Window *window = link->data;
    if (window->lock->site != NULL || window->fence->site != NULL)
      return window->lock->site != NULL ? window->lock->site : window->fence->site;
  }
  return NULL;
}

/* ---- Events ---- */

static void
announce_memory(Window *window, WindowChange change, void *base, gsize size)
{
  const WindowEvent details = {.id = window->id,
                               .change = change,
                               .group = window->comm->group,
                               .flavor = window->flavor,
                               .separate = window->model == MPI_WIN_SEPARATE,
                               .base = base,
                               .size = size,
                               .unit = window->unit,
                               .hints = window->hints,
                               .name = window->name};
  ENDPOINT_EMIT(window->endpoint, EVENT_WINDOW, event.window = &details);
}

static void
announce(Window *window, WindowChange change)
{
  announce_memory(window, change, window->base, window->size);
}

static void
begin_collective(Comm *comm)
{
  Endpoint *endpoint = comm->process->endpoint;
  const CollectiveEvent details = {.comm = comm, .name = comm->process->call, .blocking = TRUE};
  endpoint_begin_op(endpoint);
  ENDPOINT_EMIT(endpoint, EVENT_COLLECTIVE, event.collective = &details);
}

static void
end_collective(Endpoint *endpoint)
{
  ENDPOINT_EMIT(endpoint, EVENT_COMPLETION, (void) 0);
}

/* ---- Creating and freeing ---- */

static Window *
window_new(Comm *parent, CommId id, const WindowSpec *spec)
{
  Process *process = parent->process;
  const gboolean separate =
      process->settings->rma_model == RMA_MODEL_SEPARATE && spec->flavor != MPI_WIN_FLAVOR_SHARED;
  Window *window = g_new(Window, 1);
  *window = (Window){.process = process,
                     .endpoint = process->endpoint,
                     .settings = process->settings,
                     .all = process_module(process, MODULE_RMA, windows_new, windows_free),
                     .id = id,
                     .comm = comm_new(process, id, parent->group),
                     .collectives = &scheduled_collectives,
                     .base = spec->base,
                     .size = spec->size,
                     .unit = (int) spec->unit,
                     .flavor = spec->flavor,
                     .model = separate ? MPI_WIN_SEPARATE : MPI_WIN_UNIFIED,
                     .hints = HINTS_DEFAULT,
                     .memory = {.separate = separate},
                     .lock_all = {.locked = g_ptr_array_new()}};
  window->lock = proto_new(window, registry_lock(window->settings), WORDS_OF_LOCK);
  window->fence = proto_new(window, registry_fence(window->settings), WORDS_OF_FENCE);
  hints_read(&window->hints, spec->info);
  wishes_read(&window->wishes, spec->info, FALSE);
  targets_init(&window->targets);
  g_hash_table_insert(window->all->by_id, &window->id, window);
  return window;
}

static int
obtain_memory(Window *window)
{
  WindowMemory *memory = &window->memory;
  switch (window->flavor) {
  case MPI_WIN_FLAVOR_DYNAMIC:
    memory_make_dynamic(memory);
    return MPI_SUCCESS;
  case MPI_WIN_FLAVOR_SHARED: {
    const int error = shared_memory_allocate(window);
    if (error != MPI_SUCCESS)
      return error;
    break;
  }
  case MPI_WIN_FLAVOR_ALLOCATE:
    window->base = memory_allocate(memory, window->size, window->wishes.alignment);
    if (window->base == NULL && window->size > 0)
      return memory_refuse(window->process, window->size);
    break;
  default:
    break;
  }
  return memory_adopt(memory, window->base, window->size)
             ? MPI_SUCCESS
             : memory_refuse(window->process, window->size);
}

static void
expose(Window *window)
{
  const Region data = {.base = window->memory.whole.public_copy,
                       .size = window->size,
                       .unit = window->unit,
                       .shared = window->flavor == MPI_WIN_FLAVOR_SHARED ? window->base : NULL,
                       .dynamic = window->flavor == MPI_WIN_FLAVOR_DYNAMIC};
  const Region words = {.base = window->words, .size = sizeof window->words, .unit = 1};
  transport_expose(window->endpoint, window_region_id(window, REGION_DATA), &data);
  transport_expose(window->endpoint, window_region_id(window, REGION_WORDS), &words);
}

int
window_create(Comm *parent, const WindowSpec *spec, Window **created)
{
  begin_collective(parent);
  CommId id = parent->rank == 0 ? comm_new_id(parent->process) : 0;
  window_conclude(library_bcast(parent, &id, sizeof id, 0));

  Window *window = window_new(parent, id, spec);
  const int error = obtain_memory(window);
  if (error != MPI_SUCCESS) {
    g_hash_table_remove(window->all->by_id, &id);
    return error;
  }
  announce(window, WINDOW_CREATED);
  expose(window);
  window_barrier(window);
  end_collective(window->endpoint);
  *created = window;
  return MPI_SUCCESS;
}

/* One rank frees a shared window's memory, but each gives up its own part. */
static void
free_allocation(Window *window)
{
  Process *process = window->process;
  const ReleaseEvent part = {process->call, process->site, (guintptr) window->base, window->size};

  if (window->flavor == MPI_WIN_FLAVOR_SHARED && window->memory.allocation == NULL && part.size > 0)
    ENDPOINT_EMIT(window->endpoint, EVENT_RELEASE, event.release = &part);
  process_free_block(process, g_steal_pointer(&window->memory.allocation));
}

void
window_free(Window *window)
{
  const WindowId id = window->id;
  begin_collective(window->comm);
  window_wait(window, flag_is_clear, &window->targets.held);
  window_barrier(window);
  window_wait(window, count_is_zero, &window->replies_leaving);
  window_wait(window, count_is_zero, &window->callbacks_due);
  memory_refresh(&window->memory);
  for (RegionKind kind = 0; kind < REGION_KINDS; kind++)
    transport_expose(window->endpoint, window_region_id(window, kind), NULL);
  end_collective(window->endpoint);
  announce(window, WINDOW_FREED);
  free_allocation(window);
  g_hash_table_remove(window->all->by_id, &id);
}

int
window_set_counters(Window *window, int count)
{
  const int error = epoch_admit_new_counters(window);
  if (error != MPI_SUCCESS)
    return error;
  if (counters_are_awaited(window))
    return process_misuse(window->process, MPI_ERR_RMA_SYNC, RULE_RMA_SYNC,
                          "a request from MPIX_Win_notify_threshold still waits for a counter");
  /* The old counters may be raised until all have come, and the new ones once all have left. */
  begin_collective(window->comm);
  window_barrier(window);
  counters_renew(window, count);
  window_barrier(window);
  end_collective(window->endpoint);
  return MPI_SUCCESS;
}

/* ---- Info and name ---- */

void
window_set_info(Window *window, const Info *info)
{
  begin_collective(window->comm);
  hints_read(&window->hints, info);
  wishes_read(&window->wishes, info, TRUE);
  announce(window, WINDOW_INFO_SET);
  /* No origin accumulates under the new hints before all have them. */
  window_barrier(window);
  end_collective(window->endpoint);
}

Info *
window_get_info(const Window *window)
{
  return hints_to_info(&window->hints, &window->wishes, window->flavor);
}

void
window_set_name(Window *window, char *name)
{
  g_free(window->name);
  window->name = name;
  announce(window, WINDOW_NAMED);
}

/* ---- Dynamic and shared windows ---- */

int
window_attach(Window *window, void *base, gsize size)
{
  if (memory_is_attached(&window->memory, base, size))
    return process_misuse(window->process, MPI_ERR_RMA_ATTACH, RULE_RMA_RANGE,
                          "some of these %" G_GSIZE_FORMAT " bytes are attached already", size);
  const Piece *piece = memory_attach(&window->memory, base, size);
  if (piece == NULL)
    return process_misuse(window->process, MPI_ERR_RMA_ATTACH, RULE_ARGUMENT,
                          "there is no memory for a public copy of %" G_GSIZE_FORMAT " bytes",
                          size);
  if (size > 0)
    transport_attach(window->endpoint, window_region_id(window, REGION_DATA), (gintptr) base,
                     piece->public_copy, size, TRUE);
  announce_memory(window, WINDOW_ATTACHED, base, size);
  return MPI_SUCCESS;
}

int
window_detach(Window *window, const void *base)
{
  Piece *piece = memory_piece_at(&window->memory, base);
  if (piece == NULL)
    return process_misuse(window->process, MPI_ERR_RMA_RANGE, RULE_RMA_RANGE,
                          "no memory that is attached to the window starts at this address");
  window_wait(window, count_is_zero, &window->replies_leaving);
  if (piece->size > 0)
    transport_attach(window->endpoint, window_region_id(window, REGION_DATA), (gintptr) base,
                     piece->public_copy, piece->size, FALSE);
  announce_memory(window, WINDOW_DETACHED, piece->private_copy, piece->size);
  memory_detach(&window->memory, piece);
  return MPI_SUCCESS;
}

void
window_forsake(Process *process, WindowId id, const void *base)
{
  const Windows *windows = process->modules[MODULE_RMA].state;
  Window *window = g_hash_table_lookup(windows->by_id, &id);

  if (window->flavor != MPI_WIN_FLAVOR_DYNAMIC) {
    memory_forsake(&window->memory.whole);
    expose(window);
    return;
  }
  Piece *piece = g_tree_lookup(window->memory.attached, base);
  memory_forsake(piece);
  transport_attach(window->endpoint, window_region_id(window, REGION_DATA), (gintptr) base,
                   piece->public_copy, piece->size, TRUE);
}

static WindowPart
part_of(const Window *window, int rank)
{
  const Region *region = window_region(window, rank, REGION_DATA);
  if (window->flavor == MPI_WIN_FLAVOR_SHARED)
    return (WindowPart){region->shared, (MPI_Aint) region->size, region->unit};
  if (rank == window->comm->rank)
    return (WindowPart){window->base, window->size, window->unit};
  return (WindowPart){.unit = region->unit};
}

WindowPart
window_shared_part(const Window *window, int rank)
{
  if (rank != MPI_PROC_NULL)
    return part_of(window, rank);
  for (int candidate = 0; candidate < window->comm->size; candidate++)
    if (part_of(window, candidate).size > 0)
      return part_of(window, candidate);
  return part_of(window, 0);
}
