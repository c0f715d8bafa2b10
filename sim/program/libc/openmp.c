#include "sim/program/libc/openmp.h"

#include <link.h>

/* The ELF ABI's way to a library's thread-local memory; no header declares it. */
typedef struct {
  unsigned long module, offset;
} TlsIndex;
void *thread_local_address(TlsIndex *index) __asm__("__tls_get_addr");

static void *live; /* NULL if the program has no OpenMP. It begins as zeros, like a rank's part */
static gsize live_size;
static void *owners_copy;

static int
find_runtime(struct dl_phdr_info *library, G_GNUC_UNUSED size_t size, G_GNUC_UNUSED void *unused)
{
  if (strstr(library->dlpi_name, "/libgomp.so") == NULL)
    return 0;
  for (int i = 0; i < library->dlpi_phnum; i++)
    if (library->dlpi_phdr[i].p_type == PT_TLS)
      live_size = library->dlpi_phdr[i].p_memsz;
  live = thread_local_address(&(TlsIndex){.module = library->dlpi_tls_modid});
  return 1;
}

void
openmp_begin(void)
{
  owners_copy = NULL;
  dl_iterate_phdr(find_runtime, NULL);
}

void
openmp_switch_to(Rank *rank)
{
  if (live == NULL)
    return;
  if (owners_copy != NULL)
    memcpy(owners_copy, live, live_size);
  owners_copy = rank_part(rank, PART_OPENMP, live_size, NULL);
  memcpy(live, owners_copy, live_size);
}
