/* The chain of events that made a run as long as it was. */
#pragma once

#include "sim/base/units.h"

typedef enum {
  PART_LATENCY,
  PART_TRANSFER,
  PART_QUEUEING,
  PART_OVERHEAD,
  PART_PROGRESS,
  PART_COMPUTE,
  PART_COUNT,
} PathPart;

typedef struct {
  const char *field; /* in results */
  const char *words;
} PartName;

extern const PartName part_names[PART_COUNT];

/* Time spent at one rank, or in one packet's flight from `rank` to `target`. */
typedef struct {
  Time start, end;
  int rank, target;
  const char *what; /* static */
} Stretch;

typedef struct {
  Time length;
  Time parts[PART_COUNT]; /* they add up to the length */
  guint packets;
  GArray *stretches; /* from time 0 to the length, with no gaps */
} CriticalPath;

void critical_path_free(CriticalPath *path);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CriticalPath, critical_path_free)
