/* A made-up call of any collective, consistent across its ranks, for those who have no program to
 * take one from: the built-in scenarios, the verifier and the exporters. */
#pragma once

#include "sim/nbc_schedules/collective.h"

typedef struct SampleCall SampleCall;

/* What programs may do and the built-in scenarios do not. */
typedef enum {
  SAMPLE_REGULAR,
  SAMPLE_LOPSIDED,  /* two ranks of an alltoallv or w send each other different lengths */
  SAMPLE_OPEN_GRID, /* the grid is not periodic, so some neighbours are MPI_PROC_NULL */
  SAMPLE_GRAPH,     /* neighbours are one-way, from none to three, and some of them twice */
} SampleForm;

/* `shape` is a CollArgs with all that the ranks have in common: coll_args_init, then the root,
 * bytes, element, op and topology. The blocks of a v form are uneven: 0, 1/2, 1, 3/2 or 2 times
 * `bytes`, in whole elements and `bytes` on average. Neighbours are those of sample_call_grid.
 * `in_place` reaches the ranks that may use it. */
SampleCall *sample_call_new(const CollArgs *shape);
SampleCall *sample_call_new_as(const CollArgs *shape, SampleForm form);
void sample_call_free(SampleCall *call);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SampleCall, sample_call_free)

/* The arrays that it points to last until the next call. */
void sample_call_args(SampleCall *call, int rank, CollArgs *args);
CallSource sample_call_source(SampleCall *call);

/* The periodic Cartesian grid of the neighbourhood collectives, as MPI_Cart_create takes it: the
 * torus that the ranks fill, or else the squarest one of two dimensions. Returns the dimensions. */
int sample_call_grid(const CollArgs *shape, int sides[TOPOLOGY_MAX_DIMENSIONS]);
