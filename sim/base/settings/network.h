/* The values of the choices in network.def, in the order in which their rows name them. */
#pragma once

enum {
  LINK_TIES_UPWARDS,
  LINK_TIES_SPLIT
};
