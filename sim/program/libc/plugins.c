/* Libraries that a program loads as it runs. There is one copy of each, so the user is told. */
#include "sim/base/warning.h"
#include "sim/program/libc/replacements.h"

#include <dlfcn.h>
#include <link.h>

/* dlopen searches the run path of its caller, which is now the simulator. */
static char *
find_for(Site caller, const char *name)
{
  Dl_info unused;
  Dl_serinfo size;
  void *file;

  if (strchr(name, '/') != NULL || dladdr1(caller, &unused, &file, RTLD_DL_LINKMAP) == 0 ||
      dlinfo(file, RTLD_DI_SERINFOSIZE, &size) != 0)
    return g_strdup(name);

  g_autofree Dl_serinfo *folders = g_malloc(size.dls_size);
  dlinfo(file, RTLD_DI_SERINFOSIZE, folders);
  dlinfo(file, RTLD_DI_SERINFO, folders);
  for (guint i = 0; i < folders->dls_cnt; i++) {
    g_autofree char *path = g_build_filename(folders->dls_serpath[i].dls_name, name, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
      return g_steal_pointer(&path);
  }
  return g_strdup(name);
}

static void *
rank_dlopen(const char *name, int flags)
{
  if (name == NULL)
    return dlopen(NULL, flags);

  const Rank *rank = rank_current();
  g_autofree char *path = find_for(__builtin_return_address(0), name);
  g_autofree char *base_name = g_path_get_basename(name);
  void *handle = dlopen(path, flags);

  if (handle != NULL && rank->process->size > 1 && !library_is_runtime(base_name) &&
      rank_is_simulator_thread())
    events_warn(rank->process->endpoint->events, "shared-globals",
                "all ranks share the globals of %s, which was loaded by dlopen; link against it "
                "instead to give each rank its own",
                name);
  return handle;
}

const Replacement plugin_replacements[] = {
    REPLACE("dlopen", rank_dlopen),
    {0},
};
