#include "sim/program/accesses.h"

#include "sim/program/spin.h"

static gboolean
passes(const MemoryFilter *filter, const void *address, size_t size, unsigned flags)
{
  const uintptr_t start = (uintptr_t) address;
  return ((flags & MEMORY_LOAD) && address_set_overlaps(&filter->loads, start, size)) ||
         ((flags & MEMORY_STORE) && address_set_overlaps(&filter->stores, start, size));
}

void
access_report(const void *address, size_t size, unsigned flags, Site site)
{
  Rank *rank = rank_current();
  if (size == 0 || !rank_is_in_program(rank))
    return;
  if ((flags & MEMORY_LOAD) && (flags & (MEMORY_VOLATILE | MEMORY_ATOMIC)))
    spin_note_load(rank, address, size, site);

  if (passes(rank->copy.hooks->filter, address, size, flags)) {
    const MemoryWatch *watch = checker_memory_watch(job_checker(rank->job));
    const Time now = transport_now(rank->process->endpoint);
    watch->accessed(&(MemoryAccess){rank->process->rank, address, size, flags, site, now},
                    watch->data);
  }
}

void
accesses_attach(Rank *rank)
{
  const MemoryWatch *watch = checker_memory_watch(job_checker(rank->job));
  ProgramHooks *hooks = rank->copy.hooks;
  if (hooks == NULL)
    return;
  hooks->accessed = access_report;
  if (watch == NULL)
    return;
  hooks->filter = &watch->filters[rank->process->rank];
  hooks->open_runs = watch->open_runs;
}
