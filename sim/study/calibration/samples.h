/* Times that were measured on a real machine, as docs/calibration.md describes their files. */
#pragma once

#include <glib.h>

#define SAMPLES_FILE_LIMIT ((gsize) 16 << 20)
#define SAMPLES_LIMIT 100000

typedef enum {
  SAMPLE_COLLECTIVE,
  SAMPLE_LATENCY,   /* osu_latency: half a round trip */
  SAMPLE_BANDWIDTH, /* osu_bw: one message's share of a window's time */
} SampleKind;

/* Its strings are interned, and "" where the file gives none. */
typedef struct {
  SampleKind kind;
  const char *file;
  int line;
  const char *machine, *shape, *collective, *algorithm;
  int ranks; /* 0 fills the platform */
  int ranks_per_node;
  guint64 bytes;
  double seconds;
} Sample;

/* Reads the NULL-ended files, each a CSV file or OSU output, into a new array of Sample. A bad
 * line is an ERROR_INPUT with "PATH:LINE: ", and so is a file with no measurement. */
GArray *samples_read(char *const *paths, GError **error);
