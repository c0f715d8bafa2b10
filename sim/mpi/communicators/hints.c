#include "sim/mpi/communicators/hints.h"

#include "sim/mpi/environment.h"

void
comm_take_hints(Comm *comm, const Info *hints)
{
  for (int i = 0; i < info_count(hints); i++) {
    const char *key = info_key(hints, i);
    if (!g_str_has_prefix(key, "mpi_assert_"))
      continue;
    if (comm->info == NULL)
      comm->info = info_new();
    info_set(comm->info, key, info_get(hints, key));
  }
}

Info *
comm_hints(const Comm *comm)
{
  static const char *const assertions[] = {"mpi_assert_no_any_tag", "mpi_assert_no_any_source",
                                           "mpi_assert_exact_length", "mpi_assert_allow_overtaking",
                                           "mpi_assert_strict_persistent_collective_ordering"};
  Info *hints = info_copy(comm->info);

  for (gsize i = 0; i < G_N_ELEMENTS(assertions); i++)
    if (info_get(hints, assertions[i]) == NULL)
      info_set(hints, assertions[i], "false");
  info_set(hints, "mpi_memory_alloc_kinds", MEMORY_ALLOC_KINDS);
  return hints;
}
