#include "sim/program/user_algorithm.h"

#include "sim/base/error.h"
#include "sim/nbc_schedules/users_algorithms.h"
#include "sim/program/compiler.h"

#include <dlfcn.h>
#include <link.h>

/* From the symbol's size, so that a table without its last, empty row is an error and no crash. */
static gsize
row_count(const CollAlgorithm *table)
{
  Dl_info info;
  void *symbol = NULL;
  dladdr1(table, &info, &symbol, RTLD_DL_SYMENT);
  return symbol != NULL ? ((const ElfW(Sym) *) symbol)->st_size / sizeof *table : 0;
}

/* Once for each path: a file is first read for its parameters, and then for its algorithms. */
static void *
load_library(const char *path, GError **error)
{
  static GData *libraries;
  void *library = g_datalist_get_data(&libraries, path);

  if (library == NULL && (library = compile_and_load(path, error)) != NULL)
    g_datalist_set_data(&libraries, path, library);
  return library;
}

const CollAlgorithm *
user_algorithm_load(Catalogue *catalogue, const char *path, GError **error)
{
  void *library = load_library(path, error);
  if (library == NULL)
    return NULL;

  const CollAlgorithm *algorithms = dlsym(library, "fencepost_algorithms");
  if (algorithms == NULL || algorithms->name == NULL) {
    error_input(error,
                "%s declares no algorithm: it must define `const CollAlgorithm "
                "fencepost_algorithms[]`, as fencepost/schedule.h describes",
                path);
    return NULL;
  }
  const CollAlgorithm *end = algorithms + row_count(algorithms);
  for (const CollAlgorithm *algorithm = algorithms; algorithm < end; algorithm++) {
    if (algorithm->name == NULL)
      return algorithms;
    if (!catalogue_add(catalogue, algorithm, error) || !users_algorithms_add(algorithm, error)) {
      g_prefix_error(error, "%s: ", path);
      return NULL;
    }
  }
  error_input(error, "%s: fencepost_algorithms must end with an empty row, {0}", path);
  return NULL;
}
