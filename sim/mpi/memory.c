/* Memory that MPI allocates, and addresses. */
#include "sim/mpi/arguments.h"
#include "sim/mpi/state.h"

static GHashTable *
allocations(Call *call)
{
  return mpi_table(&mpi_state(call->process)->allocations, g_free);
}

gboolean
mpi_has_allocated(const Process *process, const void *address)
{
  const MpiState *state = process->modules[MODULE_MPI].state;

  return state != NULL && state->allocations != NULL &&
         g_hash_table_contains(state->allocations, address);
}

/* Zeroed. An alignment that is no power of two is a hint that we cannot use. */
static void *
allocate(gsize size, const Info *hints)
{
  const char *hint = info_get(hints, "mpi_minimum_memory_alignment");
  const guint64 alignment = hint != NULL ? g_ascii_strtoull(hint, NULL, 10) : 0;
  void *memory;

  if (alignment <= _Alignof(max_align_t) || (alignment & (alignment - 1)) != 0)
    return g_try_malloc0(size);
  return posix_memalign(&memory, alignment, size) == 0 ? memset(memory, 0, size) : NULL;
}

int
PMPI_Alloc_mem(MPI_Aint size, MPI_Info info, void *base)
{
  BEGIN_LOCAL_CALL();
  const Info *hints;
  TRY(REQUIRE(size >= 0, MPI_ERR_ARG, "the size is %" G_GINTPTR_FORMAT, size));
  TRY(arg_info(call, info, &hints));
  TRY(arg_pointer(call, base, "baseptr"));
  void *memory = (guint64) size <= BYTES_LIMIT ? allocate(MAX(size, 1), hints) : NULL;
  TRY(REQUIRE(memory != NULL, MPI_ERR_NO_MEM, "there is no room for %" G_GINTPTR_FORMAT " bytes",
              size));
  g_hash_table_add(allocations(call), memory);
  handle_announce(call->process, memory, MAX(size, 1));
  *(void **) base = memory;
  return MPI_SUCCESS;
}
MPI_ALIAS(Alloc_mem);

int
PMPI_Free_mem(void *base)
{
  BEGIN_LOCAL_CALL();
  TRY(REQUIRE(base == NULL || g_hash_table_contains(allocations(call), base), MPI_ERR_BASE,
              "the memory has been freed, or did not come from MPI_Alloc_mem"));
  g_hash_table_steal(allocations(call), base);
  if (base != NULL)
    handle_announce_freed(call->process, base);
  process_free_block(call->process, base);
  return MPI_SUCCESS;
}
MPI_ALIAS(Free_mem);

int
PMPI_Get_address(const void *location, MPI_Aint *address)
{
  BEGIN_LOCAL_CALL();
  TRY(arg_pointer(call, address, "address"));
  *address = (MPI_Aint) location;
  return MPI_SUCCESS;
}
MPI_ALIAS(Get_address);
MPI_OLD_NAME(Address, Get_address);

MPI_Aint
PMPI_Aint_add(MPI_Aint base, MPI_Aint displacement)
{
  return (MPI_Aint) ((guintptr) base + (guintptr) displacement);
}
MPI_ALIAS(Aint_add);

MPI_Aint
PMPI_Aint_diff(MPI_Aint first, MPI_Aint second)
{
  return (MPI_Aint) ((guintptr) first - (guintptr) second);
}
MPI_ALIAS(Aint_diff);
