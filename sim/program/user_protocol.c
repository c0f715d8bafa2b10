#include "sim/program/user_protocol.h"

#include "sim/base/error.h"
#include "sim/check/source/copies.h"
#include "sim/program/compiler.h"
#include "sim/rma_protocols/registry.h"

#include <dlfcn.h>
#include <link.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

typedef struct {
  const char *path;
  const Protocol *lock, *fence;
  guintptr start, end; /* of its code and data */
  const void *data;    /* what it can write */
  GBytes *initial_data;
} ProtocolFile;

static GSList *files, *paths;

/* ---- Loading ---- */

static int
measure_extent(struct dl_phdr_info *object, G_GNUC_UNUSED size_t size, void *data)
{
  ProtocolFile *file = data;

  for (int i = 0; object->dlpi_addr == file->start && i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    const guintptr start = file->start + segment->p_vaddr;
    file->end = MAX(file->end, start + segment->p_memsz);
    if (segment->p_type == PT_LOAD && segment->p_flags & PF_W) {
      g_clear_pointer(&file->initial_data, g_bytes_unref); /* variables are in the last */
      file->data = (const void *) start;
      file->initial_data = g_bytes_new(file->data, segment->p_memsz);
    }
  }
  return 0;
}

static gboolean
register_protocols(const ProtocolFile *file, GError **error)
{
  g_autofree char *owner = g_path_get_basename(file->path);

  owner[strlen(owner) - strlen(".c")] = '\0';
  if (file->lock == NULL && file->fence == NULL)
    return error_input(error, "it must define `const Protocol fencepost_lock` or "
                              "`fencepost_fence`, as fencepost/protocol.h describes");
  return (file->lock == NULL || registry_add_lock(file->lock, file->path, owner, error)) &&
         (file->fence == NULL || registry_add_fence(file->fence, file->path, owner, error));
}

static const ProtocolFile *
load(const char *path, GError **error)
{
  for (const GSList *known = files; known != NULL; known = known->next)
    if (g_str_equal(((const ProtocolFile *) known->data)->path, path))
      return known->data;

  void *library = compile_and_load(path, error);
  struct link_map *map = NULL;
  if (library == NULL)
    return NULL;
  dlinfo(library, RTLD_DI_LINKMAP, &map);
  ProtocolFile file = {g_intern_string(path),
                       dlsym(library, "fencepost_lock"),
                       dlsym(library, "fencepost_fence"),
                       map->l_addr,
                       0,
                       NULL,
                       NULL};
  if (!register_protocols(&file, error)) {
    g_prefix_error(error, "%s: ", path);
    return NULL;
  }
  dl_iterate_phdr(measure_extent, &file);
  source_add_copy((const void *) file.start, (const void *) file.start, file.end - file.start);
  paths = g_slist_append(paths, (gpointer) file.path);
  files = g_slist_prepend(files, g_memdup2(&file, sizeof file));
  return files->data;
}

gboolean
user_protocol_load(const char *path, GError **error)
{
  return load(path, error) != NULL;
}

gboolean
user_protocol_load_for(const Setting *setting, const char *value, GError **error)
{
  const gboolean is_lock = g_str_equal(setting->name, "rma.lock");

  if (!g_str_has_suffix(value, ".c") || !(is_lock || g_str_equal(setting->name, "rma.fence")))
    return TRUE;
  const ProtocolFile *file = load(value, error);
  return file != NULL && ((is_lock ? file->lock : file->fence) != NULL ||
                          error_input(error, "%s: %s has only a %s protocol", setting->name, value,
                                      is_lock ? "fence" : "lock"));
}

const GSList *
user_protocol_files(void)
{
  return paths;
}

gboolean
user_protocol_has(const void *address)
{
  for (const GSList *link = files; link != NULL; link = link->next) {
    const ProtocolFile *file = link->data;
    if ((guintptr) address - file->start < file->end - file->start)
      return TRUE;
  }
  return FALSE;
}

const char *
user_protocol_with_changed_statics(void)
{
  for (const GSList *link = files; link != NULL; link = link->next) {
    const ProtocolFile *file = link->data;
    gsize size = 0;
    const void *initial =
        file->initial_data != NULL ? g_bytes_get_data(file->initial_data, &size) : NULL;
    if (size > 0 && memcmp(initial, file->data, size) != 0)
      return file->path;
  }
  return NULL;
}

/* ---- Endless loops ---- */

#define TICK_MICROSECONDS 50000
#define TICKS_OF_PATIENCE 40

static _Unwind_Reason_Code
find_frame(struct _Unwind_Context *context, void *found)
{
  int interrupted;
  const char *address = (const char *) _Unwind_GetIPInfo(context, &interrupted);

  if (!user_protocol_has(address))
    return _URC_NO_REASON;
  /* A Site is an address to return to, which lies past its instruction. */
  *(Site *) found = address + (interrupted ? 1 : 0);
  return _URC_END_OF_STACK;
}

Site
user_protocol_frame(void)
{
  Site found = NULL;
  _Unwind_Backtrace(find_frame, &found);
  return found;
}

/* Signal handlers take no argument. */
static struct {
  guint64 (*progress)(gconstpointer data);
  gconstpointer data;
  guint64 seen;
  int ticks;
} watch;

static void
on_tick(G_GNUC_UNUSED int number)
{
  static const char message[] =
      "simulate: error: the protocol hangs: it has computed for 2 s without returning or waiting. "
      "A loop that waits for a packet needs proto_wait\n";
  const guint64 progress = watch.progress(watch.data);

  watch.ticks = progress == watch.seen && user_protocol_frame() != NULL ? watch.ticks + 1 : 0;
  watch.seen = progress;
  if (watch.ticks == TICKS_OF_PATIENCE && write(STDERR_FILENO, message, sizeof message - 1) != 0)
    abort();
}

void
user_protocol_watch(guint64 (*progress)(gconstpointer data), gconstpointer data)
{
  const struct timeval tick = {.tv_usec = progress != NULL ? TICK_MICROSECONDS : 0};

  if (progress != NULL) {
    watch.progress = progress;
    watch.data = data;
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL);
  }
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){tick, tick}, NULL);
}
