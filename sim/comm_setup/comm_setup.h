/* Making communicators, with the messages that it takes.
 *
 * Each function starts at every rank that MPI says must call it, with checked arguments, and does
 * not block. By the time its request finishes, `*made` is a new reference or NULL; that is so even
 * if the status has an error. Arrays are read at once. Ranks are never reordered. */
#pragma once

#include "sim/runtime/comm.h"
#include "sim/runtime/request.h"

/* Sets `*made` at once, though its id is pending. */
Request *comm_setup_dup(Comm *parent, Comm **made);

/* `colour` is not negative, or is MPI_UNDEFINED. */
Request *comm_setup_split(Comm *parent, int colour, int key, Comm **made);
/* On an intracommunicator, this too sets `*made` at once. */
Request *comm_setup_create(Comm *parent, Group *group, Comm **made);
/* A scratch communicator in which the group's members can meet without the parent's other ranks,
 * or NULL if this rank is no member. Duplicating it is MPI_Comm_create_group. */
Comm *comm_setup_meeting(const Comm *parent, Group *group, int tag);

/* How one side's leader reaches the other's. */
typedef struct {
  int leader;        /* in the local communicator */
  Comm *bridge;      /* this and the rest matter only at the leader */
  int remote_leader; /* in `bridge` */
  int tag;
} Leaders;

Request *comm_setup_intercomm(Comm *local, const Leaders *leaders, Comm **made);
Request *comm_setup_merge(Comm *inter, gboolean high, Comm **made);

/* The parent's first ranks, as many as the grid or graph has nodes. */
Request *comm_setup_cartesian(Comm *parent, const Grid *grid, Comm **made);
Request *comm_setup_graph(Comm *parent, const Graph *graph, Comm **made);
/* `kept` has a truth value for each dimension of the parent's grid. */
Request *comm_setup_subgrid(Comm *parent, const int *kept, Comm **made);

typedef struct {
  int source, destination, weight;
} Edge;

Request *comm_setup_adjacent_graph(Comm *parent, const Neighbours *in, const Neighbours *out,
                                   gboolean weighted, Comm **made);
/* Any rank may give any edge. Neighbours are listed by the rank that gave the edge, and then in the
 * order that it gave them. */
Request *comm_setup_dist_graph(Comm *parent, const Edge *edges, gsize count, gboolean weighted,
                               Comm **made);
