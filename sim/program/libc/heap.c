/* Giving memory back. Under the checker, what MPI has pinned stays as it is until MPI is done. */
#include "sim/mpi/call.h"
#include "sim/program/libc/replacements.h"
#include "sim/program/rank.h"

#include <errno.h>
#include <malloc.h>
#include <sys/mman.h>

void cxx_delete(void *memory) __asm__("_ZdlPv");
void cxx_delete_array(void *memory) __asm__("_ZdaPv");

#define CALLED_AS(function) ((CallEvent){.name = (function), .site = __builtin_return_address(0)})

/* NULL in a thread that a rank has made, and in an exit handler that runs after the run. */
static Rank *
calling_rank(void)
{
  return rank_is_simulator_thread() && process_running != NULL ? rank_current() : NULL;
}

static Checker *
checker_of(const Rank *rank)
{
  return rank != NULL ? job_checker(rank->job) : NULL;
}

/* Such memory would be freed twice. */
static gboolean
refuse_if_mpi_owns(Rank *rank, const void *memory, CallEvent call)
{
  Checker *checker = job_checker(rank->job);
  const char *allocator =
      checker != NULL ? checker_window_allocator(checker, rank->process->rank, memory) : NULL;
  const gboolean is_allocated = mpi_has_allocated(rank->process, memory);
  Endpoint *endpoint = rank->process->endpoint;

  if (!is_allocated && allocator == NULL)
    return FALSE;
  g_autofree char *text =
      g_strdup_printf("rank %d calls %s on the memory of %s", rank->process->rank, call.name,
                      is_allocated ? "MPI_Alloc_mem" : allocator);
  const Party party = {rank->process->rank, call.site, transport_now(endpoint), text};
  const Finding finding = {RULE_ARGUMENT, &party, 1,
                           is_allocated ? "free it with MPI_Free_mem"
                                        : "leave it to MPI_Win_free, which frees it"};
  ENDPOINT_EMIT(endpoint, EVENT_FINDING, event.finding = &finding);
  return TRUE;
}

static void
release(void *memory, CallEvent call, GDestroyNotify give_back)
{
  Rank *rank = calling_rank();

  if (rank != NULL && memory != NULL && refuse_if_mpi_owns(rank, memory, call))
    return;
  if (checker_of(rank) == NULL || memory == NULL)
    give_back(memory);
  else
    checker_free_block(checker_of(rank), rank->process->rank, memory, call, give_back);
}

static void
rank_free(void *memory)
{
  release(memory, CALLED_AS("free"), free);
}

static void
rank_delete(void *memory)
{
  release(memory, CALLED_AS("delete"), cxx_delete);
}

static void
rank_delete_array(void *memory)
{
  release(memory, CALLED_AS("delete[]"), cxx_delete_array);
}

static void *
reallocate(void *memory, size_t size, CallEvent call)
{
  Rank *rank = calling_rank();

  if (rank == NULL || memory == NULL)
    return realloc(memory, size);
  if (refuse_if_mpi_owns(rank, memory, call))
    return NULL;
  const size_t old_size = malloc_usable_size(memory);
  if (checker_of(rank) == NULL ||
      !checker_is_pinned(checker_of(rank), rank->process->rank, memory, old_size))
    return realloc(memory, size);

  void *copy = size > 0 ? malloc(size) : NULL;
  if (copy != NULL)
    memcpy(copy, memory, MIN(size, old_size));
  if (copy != NULL || size == 0)
    release(memory, call, free);
  return copy;
}

static void *
rank_realloc(void *memory, size_t size)
{
  return reallocate(memory, size, CALLED_AS("realloc"));
}

static void *
rank_reallocarray(void *memory, size_t count, size_t size)
{
  size_t total;

  if (g_size_checked_mul(&total, count, size))
    return reallocate(memory, total, CALLED_AS("reallocarray"));
  errno = ENOMEM;
  return NULL;
}

/* Pinned pages stay for good: when MPI is done, the program may have mapped others over them. */
static int
rank_munmap(void *start, size_t size)
{
  Rank *rank = calling_rank();

  if (checker_of(rank) != NULL &&
      checker_give_up(checker_of(rank), rank->process->rank, start, size, CALLED_AS("munmap")))
    return 0;
  return munmap(start, size);
}

const Replacement heap_replacements[] = {
    REPLACE("free", rank_free),
    REPLACE("realloc", rank_realloc),
    REPLACE("reallocarray", rank_reallocarray),
    REPLACE("munmap", rank_munmap),
    REPLACE("_ZdlPv", rank_delete),
    REPLACE("_ZdlPvm", rank_delete),
    REPLACE("_ZdaPv", rank_delete_array),
    REPLACE("_ZdaPvm", rank_delete_array),
    {0},
};
