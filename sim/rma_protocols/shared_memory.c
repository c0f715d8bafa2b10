#include "sim/rma_protocols/shared_memory.h"

/* With alloc_shared_noncontig, each part is padded to a multiple of this. */
#define CACHE_LINE 64

static int
check_one_host(const Window *window)
{
  const int *host_of_rank = window->endpoint->layout->host_of_rank;
  const int leader = window_world_rank(window, 0);
  for (int rank = 1; rank < window->comm->size; rank++) {
    const int world = window_world_rank(window, rank);
    if (host_of_rank[world] == host_of_rank[leader])
      continue;
    process_misuse(window->process, MPI_ERR_RMA_SHARED, RULE_ARGUMENT,
                   "ranks %d and %d are on different hosts, so they cannot share memory", leader,
                   world);
    window->process->misuse.remedy =
        "use a communicator from MPI_Comm_split_type with MPI_COMM_TYPE_SHARED, or place the "
        "ranks on one host with --ranks-per-node";
    return MPI_ERR_RMA_SHARED;
  }
  return MPI_SUCCESS;
}

/* The sum saturates, so that no allocation of it succeeds. */
static gsize
total_of(const gsize *sizes, int count)
{
  gsize total = 0;
  for (int i = 0; i < count; i++)
    if (!g_size_checked_add(&total, total, sizes[i]))
      return G_MAXSIZE;
  return total;
}

int
shared_memory_allocate(Window *window)
{
  const int error = check_one_host(window);
  if (error != MPI_SUCCESS)
    return error;

  Comm *comm = window->comm;
  const WindowWishes *wishes = &window->wishes;
  const gsize line = wishes->noncontiguous ? CACHE_LINE : 1;
  /* A part that stands apart has room to align itself. Contiguous ones follow the first. */
  const gsize own_alignment = wishes->noncontiguous && window->size > 0 ? wishes->alignment : 0;
  const gsize mine = (window->size + own_alignment + line - 1) / line * line;
  g_autofree gsize *sizes = g_new(gsize, comm->size);
  window_conclude(library_allgather(comm, &mine, sizes, sizeof mine));

  /* The address stands for the name under which a real library would map the segment. */
  const gsize total = total_of(sizes, comm->size);
  guint8 *segment = NULL;
  if (comm->rank == 0)
    segment = memory_allocate(&window->memory, total, wishes->alignment);
  window_conclude(library_bcast(comm, &segment, sizeof segment, 0));
  if (segment == NULL && total > 0)
    return memory_refuse(window->process, total);
  /* Among contiguous parts, even an empty one has its place. */
  if (window->size > 0 || !wishes->noncontiguous)
    window->base = memory_align(typed_address(segment, total_of(sizes, comm->rank)), own_alignment);
  return MPI_SUCCESS;
}
