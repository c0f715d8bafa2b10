#include "sim/network_models/footprint.h"

#include "sim/network_models/models.h"
#include "sim/platform/size_limits.h"
#include "sim/platform/source.h"

#include <math.h>

/* A port is one direction of a link. */
#define BYTES_PER_PORT 20
#define BYTES_PER_PACKET_PORT 136
/* SimGrid's, which holds a file's links already, and is given a shape's only under flow. */
#define BYTES_PER_FLOW_PORT 1664

guint64
network_memory(const char *model, const PlatformSource *source, const Settings *settings)
{
  if (source == NULL || !network_needs_platform(model))
    return 0;
  const gboolean has_caps = isfinite(settings->nic_bandwidth) || isfinite(settings->nic_ejection);
  const double nics = (double) platform_source_hosts(source) * (double) settings->node_nics;
  const double links = platform_source_links(source, settings);
  const double ports = 2 * links + (has_caps ? 2 * nics : 0);
  double bytes = fmax(ports - 2 * platform_source_links(source, NULL), 0) * BYTES_PER_PORT;

  if (g_str_equal(model, "packet"))
    bytes += ports * BYTES_PER_PACKET_PORT;
  /* A shape that is too large for SimGrid is refused for that reason, and takes nothing. */
  else if (g_str_equal(model, "flow") && source->shape != NULL && links <= PLATFORM_LINK_LIMIT &&
           nics <= PLATFORM_HOST_LIMIT)
    bytes += 2 * links * BYTES_PER_FLOW_PORT;
  return (guint64) bytes;
}
