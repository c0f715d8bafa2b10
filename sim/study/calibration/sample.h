/* One time that was measured on a real machine. */
#pragma once

#include "sim/base/settings.h"

#define SAMPLES_LIMIT 100000

/* Its strings are interned, and "" where the file gives none. */
typedef struct {
  const char *file;
  int line;
  const char *machine, *shape;
  const char *collective; /* a built-in scenario, or an OSU test */
  const char *algorithm;  /* of a one-sided OSU test, its synchronisation */
  const char *hosts;      /* a host file's path */
  const char *set;        /* NAME=VALUE, with one space between each two */
  int ranks;              /* 0 fills the platform */
  int ranks_per_node;
  guint64 bytes;
  double seconds;
  gboolean is_mean; /* over the ranks; otherwise the slowest rank's */
  gboolean has_overlap;
  double overlap; /* percent */
} Sample;

/* Gives each setting that a Sample's `set` names its value. */
gboolean sample_apply_set(const char *set, Settings *settings, GError **error);
