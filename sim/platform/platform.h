/* A platform: its hosts, links and routes. A shape's are computed, and a file's are SimGrid's.
 *
 * SimGrid has one engine per process, so a process loads at most one file. */
#pragma once

#include "sim/base/transport.h"
#include "sim/platform/link.h"

typedef struct Platform Platform;
/* A platform that has been read and checked, and that SimGrid has not seen yet. */
typedef struct PlatformSource PlatformSource;

/* A shape's syntax or a shipped file, with one line about it. */
typedef struct {
  char *name;
  char *summary;
} PlatformEntry;

/* A new array of PlatformEntry pointers, which it owns: the shipped files, then the shapes. */
GPtrArray *platform_catalogue(void);

/* `name` is a shape, a file, or a shipped platform's file name. Any number may be open. */
PlatformSource *platform_source_open(const char *name, GError **error);
void platform_source_free(PlatformSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlatformSource, platform_source_free)
int platform_source_hosts(const PlatformSource *source);
/* An estimate of the bytes that platform_load takes. */
guint64 platform_source_memory(const PlatformSource *source);
/* The number of the host with this name, or -1. */
int platform_source_find_host(const PlatformSource *source, const char *name);
/* What platform_layout will give. It lasts as long as the source. */
Layout platform_source_layout(const PlatformSource *source);
gboolean platform_source_is_shape(const PlatformSource *source);
/* Of a shape or a fitted machine: "torus:4x4". */
const char *platform_source_shape(const PlatformSource *source);
/* Applies the <prop>s that name settings, or a fitted machine's settings. */
gboolean platform_source_apply(const PlatformSource *source, Settings *settings, GError **error);
/* The platform as a SimGrid file. */
char *platform_source_xml(const PlatformSource *source, const Settings *settings, GError **error);

/* Reads only the link.* settings, node.nics and node.rails. The platform lasts as long as the
 * process. */
Platform *platform_load(const PlatformSource *source, const Settings *settings, GError **error);

/* Its own copy of what it was loaded from. */
const PlatformSource *platform_source(const Platform *platform);
/* NULL unless it is one regular network. */
const struct PortGraph *platform_graph(const Platform *platform);

/* Hosts are numbered from 0, in the order of the numbers in their names. */
int platform_hosts(const Platform *platform);
const char *platform_host_name(const Platform *platform, int host);
/* All but host_of_rank. */
Layout platform_layout(const Platform *platform);
const LinkTable *platform_links(const Platform *platform);
char *platform_link_name(const Platform *platform, guint32 link);
/* NIC k of host h is number h * this + k. */
int platform_nics_per_host(const Platform *platform);

/* The static route between two NICs of different hosts, valid until the next call. */
Route platform_route(Platform *platform, int source, int target);
/* No route between two different hosts has less, under any routing. TIME_LIMIT if there is none. */
Time platform_least_latency(Platform *platform, int source, int target);
/* Of all the links at a host, one way. Infinite unless the platform is one regular network. */
double platform_host_bandwidth(const Platform *platform);
/* Sets an ERROR_INPUT that names the file, the line and the hosts. */
void platform_explain_missing_route(Platform *platform, int source, int target, GError **error);
/* Fails, in the same words, if the ranks fall into parts with no route between them. */
gboolean platform_check_joined(Platform *platform, const int *host_of_rank, int ranks,
                               GError **error);

typedef struct {
  int hosts;
  int links;    /* as the platform declares them: a split-duplex link counts once */
  int diameter; /* the most links on a route between two hosts */
  gboolean lacks_routes;
  int unrouted_source, unrouted_target; /* then the first such pair */
} PlatformFigures;

PlatformFigures platform_figures(Platform *platform);
