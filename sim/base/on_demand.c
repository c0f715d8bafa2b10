#include "sim/base/on_demand.h"

#include "sim/base/error.h"
#include "sim/base/install_paths.h"

#include <dlfcn.h>
#include <errno.h>
#include <unistd.h>

void *
on_demand_symbol(const char *module, const char *name)
{
  const int callers_errno = errno;
  g_autofree char *file = g_strconcat(module, ".so", NULL);
  g_autofree char *path = install_path(INSTALL_LIBRARIES, file);
  void *handle = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
  void *symbol = handle != NULL ? dlsym(handle, name) : NULL;

  if (symbol == NULL) {
    g_printerr("simulate: this needs the library %s, which cannot be loaded: %s\n", module,
               dlerror());
    _exit(ERROR_INPUT);
  }
  errno = callers_errno;
  return symbol;
}
