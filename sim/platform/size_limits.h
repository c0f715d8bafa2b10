/* The largest platforms that we load. docs/platforms.md states each. */
#pragma once

/* Of a shape. A packet's cursor has 24 bits for a vertex, and there are fewer than cables. */
#define GRAPH_TERMINAL_LIMIT (1 << 22)
#define GRAPH_CABLE_LIMIT ((1 << 24) - 2)

/* Of all that SimGrid loads: a file, or a shape under the flow model. */
#define PLATFORM_FILE_LIMIT (64 << 20)
#define PLATFORM_HOST_LIMIT (1 << 18)
#define PLATFORM_LINK_LIMIT (1 << 20)
#define PLATFORM_DEPTH_LIMIT 64
/* SimGrid keeps a table of all pairs in a zone with explicit routes, and Floyd takes cubic time. */
#define ZONE_MEMBER_LIMIT 8192
#define FLOYD_MEMBER_LIMIT 2048
/* SimGrid wires a fat tree by trying each node against each switch of the level above. */
#define FAT_TREE_PAIR_LIMIT 2e8
/* It seeks the name of each new link in every zone. */
#define ZONE_SEARCH_LIMIT 4e8
/* Links between routers, where each must be spelled out. */
#define DRAGONFLY_LINK_LIMIT (1 << 17)
