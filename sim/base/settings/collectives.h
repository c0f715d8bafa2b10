/* The values of the choices in collectives.def, in the order in which their rows name them. */
#pragma once

enum {
  COLL_FANOUT_TOGETHER,
  COLL_FANOUT_IN_TURN,
};
