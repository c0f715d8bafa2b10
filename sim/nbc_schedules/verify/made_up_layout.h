/* Placements of ranks for the verifier to try, when it is given no platform. */
#pragma once

#include "sim/base/transport.h"

typedef enum {
  MADE_UP_SPREAD,         /* a host for each rank */
  MADE_UP_TORUS,          /* of up to three dimensions, as near a cube as may be; no groups */
  MADE_UP_BLOCKS,         /* three consecutive ranks to a host, and fewer on the last */
  MADE_UP_CYCLIC,         /* dealt round three hosts */
  MADE_UP_SHUFFLED_TORUS, /* of up to two dimensions, with the ranks in no order */
  MADE_UP_COUNT,
} MadeUpPlacement;

typedef struct {
  Layout layout;
  char *description;
} MadeUpLayout;

MadeUpLayout *made_up_layout_new(MadeUpPlacement placement, int ranks);
void made_up_layout_free(MadeUpLayout *made_up);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MadeUpLayout, made_up_layout_free)
