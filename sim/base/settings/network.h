/* The values of the choices in network.def, in the order in which their rows name them. */
#pragma once

enum {
  LINK_TIES_UPWARDS,
  LINK_TIES_SPLIT
};

enum {
  LINK_ROUTING_AUTO,
  LINK_ROUTING_STATIC,
  LINK_ROUTING_ECMP,
  LINK_ROUTING_SPRAY,
  LINK_ROUTING_ADAPTIVE
};

enum {
  LINK_CONGESTION_CONTROL_NONE,
  LINK_CONGESTION_CONTROL_ENDPOINT
};

enum {
  NODE_RAILS_SAME_LEAF,
  NODE_RAILS_RAIL_OPTIMISED
};
