#include "sim/study/workers/memory.h"

#include <sys/resource.h>

/* The number that follows `label` in a file of the kernel's, or G_MAXUINT64 if there is none. */
static guint64
read_number(const char *path, const char *label, guint64 unit)
{
  g_autofree char *text = NULL;
  const char *found = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, label) : NULL;
  const guint64 number = found != NULL ? g_ascii_strtoull(found + strlen(label), NULL, 10) : 0;

  return number > 0 ? number * unit : G_MAXUINT64;
}

/* The least limit of our group in one hierarchy, and of the groups above it. */
static guint64
cgroup_limit(const char *hierarchy, const char *mount, const char *file)
{
  g_autofree char *groups = NULL;
  guint64 least = G_MAXUINT64;

  if (!g_file_get_contents("/proc/self/cgroup", &groups, NULL, NULL))
    return least;
  char *group = strstr(groups, hierarchy);
  if (group == NULL)
    return least;
  group += strlen(hierarchy);
  for (char *end = strchrnul(group, '\n'); end != NULL; end = strrchr(group, '/')) {
    *end = '\0';
    g_autofree char *path = g_build_filename(mount, group, file, NULL);
    const guint64 limit = read_number(path, "", 1);
    least = MIN(least, limit);
  }
  return least;
}

guint64
memory_available(void)
{
  struct rlimit address_space;
  const guint64 limits[] = {
      read_number("/proc/meminfo", "MemAvailable:", 1024),
      cgroup_limit("0::", "/sys/fs/cgroup", "memory.max"),
      cgroup_limit(":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
      getrlimit(RLIMIT_AS, &address_space) == 0 ? address_space.rlim_cur : G_MAXUINT64,
  };
  guint64 least = G_MAXUINT64;

  for (gsize i = 0; i < G_N_ELEMENTS(limits); i++)
    least = MIN(least, limits[i]);
  return least;
}
