/* Träff's broadcast schedules on a circulant graph. With q = ceil(log2 size), rounds come in phases
 * of q, and in each phase every rank gets q new segments, one a round. The root is rank 0. */
#pragma once

#include <glib.h>

#define CIRCULANT_MAX_ROUNDS 31

typedef struct {
  int size, rounds;
  /* In round k everyone sends skip[k] ahead. Each is half the next, rounded up; the last, size. */
  int skip[CIRCULANT_MAX_ROUNDS + 1];
} Circulant;

Circulant circulant_new(int size);

/* The segment that a rank above 0 receives in each round of a phase, counted from the first that
 * the root sends in that phase: all but one are of the phase before, and so negative. */
void circulant_receipts(const Circulant *graph, int rank, int segments[CIRCULANT_MAX_ROUNDS]);
