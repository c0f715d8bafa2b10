#include "sim/study/calibration/osu_tests.h"

#include "sim/base/error.h"

#define MPI_BUILD "MPI(-\\w+)? "
#define BUILD "(-\\w+)? "

const OsuTest osu_tests[] = {
    {"osu_latency", MPI_BUILD "Latency", OSU_SEND, OSU_LATENCY},
    {"osu_bw", MPI_BUILD "Bandwidth", OSU_SEND, OSU_BANDWIDTH},
    {"osu_bibw", MPI_BUILD "Bi-Directional Bandwidth", OSU_SEND, OSU_BOTH_WAYS},
    {"osu_put_latency", "(MPI_)?Put" BUILD "Latency", OSU_PUT, OSU_LATENCY},
    {"osu_put_bw", "(MPI_)?Put" BUILD "Bandwidth", OSU_PUT, OSU_BANDWIDTH},
    {"osu_put_bibw", "(MPI_)?Put" BUILD "Bi-directional Bandwidth", OSU_PUT, OSU_BOTH_WAYS},
    {"osu_get_latency", "(MPI_)?Get" BUILD "Latency", OSU_GET, OSU_LATENCY},
    {"osu_get_bw", "(MPI_)?Get" BUILD "Bandwidth", OSU_GET, OSU_BANDWIDTH},
    {"osu_acc_latency", "(MPI_)?Accumulate" BUILD "Latency", OSU_ACCUMULATE, OSU_LATENCY},
    {"osu_get_acc_latency", "(MPI_)?Get_accumulate" BUILD "Latency", OSU_GET_ACCUMULATE,
     OSU_LATENCY},
    {"osu_fop_latency", "(MPI_)?Fetch_and_op" BUILD "Latency", OSU_FETCH_AND_OP, OSU_LATENCY},
    {"osu_cas_latency", "(MPI_)?Compare_and_swap" BUILD "Latency", OSU_COMPARE_AND_SWAP,
     OSU_LATENCY},
    {NULL, NULL, 0, 0},
};

const char *const osu_sync_names[] = {"flush", "flush_local", "lock", "lock_all",
                                      "fence", "pscw",        NULL};

const OsuTest *
osu_test_find(const char *name)
{
  for (const OsuTest *test = osu_tests; test->name != NULL; test++)
    if (g_str_equal(test->name, name))
      return test;
  return NULL;
}

static gboolean
find_sync(const char *name, OsuSync *sync, GError **error)
{
  for (*sync = 0; *sync < OSU_SYNC_COUNT; ++*sync)
    if (g_str_equal(osu_sync_names[*sync], name))
      return TRUE;
  return error_unknown_name(error, "synchronisation", name, osu_sync_names);
}

gboolean
osu_run_init(OsuRun *run, const OsuTest *test, const char *sync, guint64 bytes, GError **error)
{
  const gboolean is_single =
      test->operation == OSU_FETCH_AND_OP || test->operation == OSU_COMPARE_AND_SWAP;

  *run = (OsuRun){test, test->figure == OSU_BOTH_WAYS ? OSU_PSCW : OSU_FLUSH, bytes};
  if (test->operation == OSU_SEND)
    return TRUE;
  if (*sync != '\0' && !find_sync(sync, &run->sync, error))
    return FALSE;
  if (test->figure == OSU_BOTH_WAYS && run->sync != OSU_FENCE && run->sync != OSU_PSCW)
    return error_input(error, "%s runs under fence or pscw, not %s", test->name, sync);
  if (is_single && bytes != 1 && bytes != 2 && bytes != 4 && bytes != 8)
    return error_input(error, "%s works on one integer of 1, 2, 4 or 8 bytes", test->name);
  return bytes <= G_MAXINT / OSU_WINDOW ||
         error_input(error, "%s takes at most %d bytes", test->name, G_MAXINT / OSU_WINDOW);
}
