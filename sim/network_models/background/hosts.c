#include "sim/network_models/background/hosts.h"

#include "sim/base/error.h"
#include "sim/platform/host_file.h"

typedef enum {
  HOST_FREE,
  HOST_OURS,
  HOST_THEIRS,
} HostUse;

static gboolean
take_listed(const NetworkConfig *config, guint8 *uses, GArray *taken, GError **error)
{
  const char *path = config->settings->background_hosts;
  g_autoptr(GArray) lines = host_file_read(path, platform_source(config->platform), 1, error);

  for (guint i = 0; lines != NULL && i < lines->len; i++) {
    const int host = g_array_index(lines, HostSlots, i).host;
    if (uses[host] == HOST_OURS)
      return error_input(error, "%s: our job runs on %s too", path,
                         platform_host_name(config->platform, host));
    if (uses[host] == HOST_FREE)
      g_array_append_val(taken, host);
    uses[host] = HOST_THEIRS;
  }
  return lines != NULL;
}

static void
take_free(const NetworkConfig *config, const guint8 *uses, guint64 count, GArray *taken)
{
  for (int host = 0; host < platform_hosts(config->platform) && taken->len < count; host++)
    if (uses[host] == HOST_FREE)
      g_array_append_val(taken, host);
}

static gboolean
take_hosts(const NetworkConfig *config, int needed, GArray *taken, GError **error)
{
  const char *given = config->settings->background_hosts;
  const int hosts = platform_hosts(config->platform);
  g_autofree guint8 *uses = g_new0(guint8, hosts);
  guint64 ours = 0, count = 0;

  for (int rank = 0; rank < config->ranks; rank++) {
    ours += uses[config->host_of_rank[rank]] == HOST_FREE;
    uses[config->host_of_rank[rank]] = HOST_OURS;
  }
  if (*given != '\0' && !g_ascii_string_to_unsigned(given, 10, 0, G_MAXUINT64, &count, NULL))
    return take_listed(config, uses, taken, error);
  if (*given == '\0')
    count = needed > 0 ? (guint64) needed : MAX(ours, 2);
  take_free(config, uses, count, taken);
  return taken->len == count ||
         error_input(error,
                     "the other job needs %" G_GUINT64_FORMAT " hosts, and %u of the platform's %d "
                     "are free; give fewer, lower --ranks or take a larger platform",
                     count, taken->len, hosts);
}

GArray *
background_hosts(const NetworkConfig *config, int needed, GError **error)
{
  g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(int));

  if (take_hosts(config, needed, taken, error) &&
      ((int) taken->len >= MAX(needed, 2) ||
       error_input(error, "the other job needs %d hosts, and has %u", MAX(needed, 2), taken->len)))
    return g_steal_pointer(&taken);
  g_prefix_error(error, "background.hosts: ");
  return NULL;
}
