/* The options of a simulation, as they were typed. NULL is one that was not given. */
#pragma once

#include <glib.h>

typedef struct {
  char *scenario, *platform;
  char *ranks, *ranks_per_node, *placement;
  char *size, *root;
  GStrv algorithms;
  char *progress, *rma, *network;
  char *compute, *polls;
  GStrv sets, settings_files;
  gboolean no_data;
  char *check, *suppress, *seed, *explore, *explore_limit, *replay;
  char *output, *links, *schedule;
  gboolean explain, profile;
  GStrv timelines;
  char *timeline_ranks, *timeline_from, *timeline_to;
  char *plot, *metric, *baseline;
  char *jobs, *shard;
  gboolean resume, version;
  GStrv program_arguments; /* those after "--" */
} Options;
