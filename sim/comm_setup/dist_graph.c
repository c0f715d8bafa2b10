/* A distributed graph whose edges may be given anywhere: each is sent to both of its ends. */
#include "sim/comm_setup/setup.h"

#include "sim/nbc_schedules/library_collectives.h"

/* An edge as one of its ends sees it. */
typedef struct {
  int neighbour, weight;
  gboolean outgoing;
} EdgeEnd;

typedef struct {
  Setup setup;
  gboolean weighted;
  gsize *sent_lengths, *received_lengths; /* in bytes, by rank */
  EdgeEnd *sent, *received;
  gsize received_count;
} Distribution;

static Neighbours
list_neighbours(Distribution *distribution, gboolean outgoing)
{
  const gsize count = distribution->received_count;
  Neighbours list = {.ranks = setup_buffer(&distribution->setup, count, sizeof(int)),
                     .weights = setup_buffer(&distribution->setup, count, sizeof(int))};

  for (gsize i = 0; i < count; i++) {
    const EdgeEnd *end = &distribution->received[i];
    if (end->outgoing == outgoing) {
      list.ranks[list.count] = end->neighbour;
      list.weights[list.count++] = end->weight;
    }
  }
  return list;
}

static void
form_graph(Setup *setup)
{
  Distribution *distribution = (Distribution *) setup;
  const Neighbours in = list_neighbours(distribution, FALSE);
  const Neighbours out = list_neighbours(distribution, TRUE);
  Comm *comm = comm_new(setup->among->process, setup->id, setup->among->group);

  comm->topology = topology_new_dist_graph(&in, &out, distribution->weighted);
  *setup->made = comm;
  setup_finish(setup);
}

static void
exchange_ends(Setup *setup)
{
  Distribution *distribution = (Distribution *) setup;

  for (int rank = 0; rank < setup->among->size; rank++)
    distribution->received_count += distribution->received_lengths[rank] / sizeof(EdgeEnd);
  distribution->received = setup_buffer(setup, distribution->received_count, sizeof(EdgeEnd));
  setup_await(setup, library_alltoallv(setup->among, distribution->sent, distribution->sent_lengths,
                                       distribution->received, distribution->received_lengths));
  setup_then(setup, form_graph);
}

/* A counting sort of the ends by the rank that they go to. */
static void
address_ends(Distribution *distribution, const Edge *edges, gsize count)
{
  const int size = distribution->setup.among->size;
  g_autofree gsize *next = g_new0(gsize, size);

  for (gsize i = 0; i < count; i++) {
    distribution->sent_lengths[edges[i].source] += sizeof(EdgeEnd);
    distribution->sent_lengths[edges[i].destination] += sizeof(EdgeEnd);
  }
  for (int rank = 1; rank < size; rank++)
    next[rank] = next[rank - 1] + distribution->sent_lengths[rank - 1] / sizeof(EdgeEnd);
  for (const Edge *edge = edges; count-- > 0; edge++) {
    distribution->sent[next[edge->source]++] = (EdgeEnd){edge->destination, edge->weight, TRUE};
    distribution->sent[next[edge->destination]++] = (EdgeEnd){edge->source, edge->weight, FALSE};
  }
}

Request *
comm_setup_dist_graph(Comm *parent, const Edge *edges, gsize count, gboolean weighted, Comm **made)
{
  Distribution *distribution = setup_new(sizeof *distribution, parent, made);
  Setup *setup = &distribution->setup;

  distribution->weighted = weighted;
  distribution->sent_lengths = setup_buffer(setup, parent->size, sizeof(gsize));
  distribution->received_lengths = setup_buffer(setup, parent->size, sizeof(gsize));
  distribution->sent = setup_buffer(setup, 2 * count, sizeof(EdgeEnd));
  address_ends(distribution, edges, count);

  setup_agree_on_id(setup);
  setup_await(setup, library_alltoall(parent, distribution->sent_lengths,
                                      distribution->received_lengths, sizeof(gsize)));
  return setup_then(setup, exchange_ends);
}
