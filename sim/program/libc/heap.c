/* The heap. The checker learns the size of each block, and has those that MPI has pinned stay as
 * they are until MPI is done. */
#include "sim/check/memory/heap_blocks.h"
#include "sim/mpi/call.h"
#include "sim/program/libc/replacements.h"
#include "sim/program/rank.h"

#include <errno.h>
#include <malloc.h>
#include <stdio.h>
#include <sys/mman.h>

void *cxx_new(size_t size) __asm__("_Znwm");
void *cxx_new_array(size_t size) __asm__("_Znam");
void cxx_delete(void *memory) __asm__("_ZdlPv");
void cxx_delete_array(void *memory) __asm__("_ZdaPv");

#define CALLED_AS(function) ((CallEvent){.name = (function), .site = __builtin_return_address(0)})

static void *
rank_malloc(size_t size)
{
  return heap_blocks_add(malloc(size), size);
}

static void *
rank_calloc(size_t count, size_t size)
{
  return heap_blocks_add(calloc(count, size), count * size);
}

static void *
rank_aligned_alloc(size_t alignment, size_t size)
{
  return heap_blocks_add(aligned_alloc(alignment, size), size);
}

static int
rank_posix_memalign(void **memory, size_t alignment, size_t size)
{
  const int failure = posix_memalign(memory, alignment, size);

  if (failure == 0)
    heap_blocks_add(*memory, size);
  return failure;
}

static void *
rank_new_object(size_t size)
{
  return heap_blocks_add(cxx_new(size), size);
}

static void *
rank_new_array(size_t size)
{
  return heap_blocks_add(cxx_new_array(size), size);
}

/* It may grow the block that it is given. */
static ssize_t
rank_getdelim(char **line, size_t *size, int delimiter, FILE *stream)
{
  heap_blocks_remove(*line);
  return getdelim(line, size, delimiter, stream);
}

static ssize_t
rank_getline(char **line, size_t *size, FILE *stream)
{
  return rank_getdelim(line, size, '\n', stream);
}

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
  const Finding finding = {.rule = RULE_ARGUMENT,
                           .parties = &party,
                           .party_count = 1,
                           .remedy = is_allocated ? "free it with MPI_Free_mem"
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
  heap_blocks_remove(memory);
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
resize(void *memory, size_t size)
{
  heap_blocks_remove(memory);
  return heap_blocks_add(realloc(memory, size), size);
}

static void *
reallocate(void *memory, size_t size, CallEvent call)
{
  Rank *rank = calling_rank();

  if (rank == NULL || memory == NULL)
    return resize(memory, size);
  if (refuse_if_mpi_owns(rank, memory, call))
    return NULL;
  const size_t old_size = malloc_usable_size(memory);
  if (checker_of(rank) == NULL ||
      !checker_is_pinned(checker_of(rank), rank->process->rank, memory, old_size))
    return resize(memory, size);

  void *copy = size > 0 ? rank_malloc(size) : NULL;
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
    REPLACE("malloc", rank_malloc),
    REPLACE("calloc", rank_calloc),
    REPLACE("aligned_alloc", rank_aligned_alloc),
    REPLACE("posix_memalign", rank_posix_memalign),
    REPLACE("_Znwm", rank_new_object),
    REPLACE("_Znam", rank_new_array),
    REPLACE("getline", rank_getline),
    REPLACE("getdelim", rank_getdelim),
    REPLACE("__getdelim", rank_getdelim),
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
