/* A run in words: its parameters' values, and the headings made of them. */
#pragma once

#include "sim/study/sweep/sweep.h"

typedef enum {
  PARAMETER_PLATFORM,
  PARAMETER_NETWORK,
  PARAMETER_RANKS_PER_NODE,
  PARAMETER_RANKS,
  PARAMETER_PLACEMENT,
  PARAMETER_ROOT,
  PARAMETER_SIZE,
  PARAMETER_PROGRESS,
  PARAMETER_RMA,
  PARAMETER_COMPUTE,
  PARAMETER_POLLS,
  PARAMETER_ALGORITHM,
  PARAMETER_SEED,
  PARAMETER_SETTING, /* one that --set gives a list */
} ParameterKind;

/* Something in which the runs of a sweep can differ. */
typedef struct {
  ParameterKind kind;
  const char *name; /* its option's, without the dashes, or its setting's */
  const Setting *setting;
  gboolean varies;
} Parameter;

/* For sweep_new. */
GArray *parameters_new(const Sweep *sweep);

/* The exact value as a user would type it, or NULL where the parameter means nothing. */
char *parameter_text(const Parameter *parameter, const Sweep *sweep, const Run *run);
/* Whether that value goes without saying. */
gboolean parameter_is_mundane(const Parameter *parameter, const char *text);

/* What the runs have in common: "ialltoall on fattree.xml: 32 ranks, network fifo". */
char *sweep_heading(const Sweep *sweep);
/* What sets the run apart: "size 1KiB, algorithm ring"; "" if it is the only one. */
char *run_label(const Sweep *sweep, const Run *run);
/* Both, and the settings given: "fence on star:4: network fifo, 4 ranks, rma.fence barrier".
 * `idle` has the bit 1 << kind for each parameter that had no bearing on the run. */
char *run_title(const Sweep *sweep, const Run *run, guint idle);
