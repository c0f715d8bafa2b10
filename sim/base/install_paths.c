#include "sim/base/install_paths.h"

/* The build tree has the same folders as an installation's prefix, as links into the checkout, but
 * its programs lie at the top and not in bin/. packaging/ makes both. */
static const char *const below_prefix[] = {
    [INSTALL_HEADERS] = "include/fencepost",
    [INSTALL_LIBRARIES] = "lib/fencepost",
    [INSTALL_PLATFORMS] = "share/fencepost/platforms",
    [INSTALL_LESSONS] = "share/fencepost/lessons",
    [INSTALL_KIT] = "share/fencepost/kit",
};

static char *
executable_folder(void)
{
  g_autofree char *executable = g_file_read_link("/proc/self/exe", NULL);
  return executable != NULL ? g_path_get_dirname(executable) : g_get_current_dir();
}

static char *
find_prefix(const char *programs)
{
  g_autofree char *data = g_build_filename(programs, below_prefix[INSTALL_PLATFORMS], NULL);
  return g_file_test(data, G_FILE_TEST_IS_DIR) ? g_strdup(programs) : g_path_get_dirname(programs);
}

char *
install_path(InstallFolder folder, const char *name)
{
  g_autofree char *programs = executable_folder();
  if (folder == INSTALL_PROGRAMS)
    return g_build_filename(programs, name, NULL);
  g_autofree char *prefix = find_prefix(programs);
  return g_build_filename(prefix, below_prefix[folder], name, NULL);
}

static int
compare_names(gconstpointer a, gconstpointer b)
{
  return strcmp(*(const char *const *) a, *(const char *const *) b);
}

GStrv
install_list(InstallFolder folder, const char *suffix)
{
  g_autofree char *path = install_path(folder, NULL);
  g_autoptr(GDir) directory = g_dir_open(path, 0, NULL);
  GPtrArray *names = g_ptr_array_new();

  for (const char *name; directory != NULL && (name = g_dir_read_name(directory)) != NULL;)
    if (g_str_has_suffix(name, suffix))
      g_ptr_array_add(names, g_strdup(name));
  g_ptr_array_sort(names, compare_names);
  g_ptr_array_add(names, NULL);
  return (GStrv) g_ptr_array_free(names, FALSE);
}
