/* What -fsanitize-coverage=trace-pc calls at the start of each basic block. */
#include "sim/program/linked/interface.h"

static ProgramCounter counter;
/* By an alias, so that each file of a program uses its own. */
extern ProgramCounter fencepost_counter __attribute__((alias("counter")));

__attribute__((visibility("hidden"))) void __sanitizer_cov_trace_pc(void);

__attribute__((section(COUNTER_SECTION))) void
__sanitizer_cov_trace_pc(void)
{
  const void *site = __builtin_return_address(0);
  const size_t block = ((uintptr_t) site - counter.base) / BLOCK_GRAIN;

  if (block < counter.length_count && work_counter_add(counter.work, counter.lengths[block]))
    counter.work->ran_out(site);
}
