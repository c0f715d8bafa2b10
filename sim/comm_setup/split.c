/* Splitting: every rank learns every rank's colour and key, and picks out its own kind. */
#include "sim/comm_setup/setup.h"

#include "sim/nbc_schedules/library_collectives.h"

typedef struct {
  int colour, key;
  CommId id; /* taken if this rank turns out to be the leader */
} Wish;

typedef struct {
  Setup setup;
  Wish own;
  Wish *local, *remote;
} Split;

static int
by_key_then_rank(gconstpointer left, gconstpointer right, gpointer data)
{
  const Wish *wishes = data;
  const int a = *(const int *) left;
  const int b = *(const int *) right;

  if (wishes[a].key != wishes[b].key)
    return wishes[a].key < wishes[b].key ? -1 : 1;
  return a - b;
}

/* The members of one colour, or NULL if there are none. Lowers `*id` to their leader's. */
static Group *
gather_colour(const Group *group, Wish *wishes, int colour, CommId *id)
{
  g_autoptr(GArray) ranks = g_array_new(FALSE, FALSE, sizeof(int));

  for (int rank = 0; rank < group_size(group); rank++)
    if (wishes[rank].colour == colour)
      g_array_append_val(ranks, rank);
  if (ranks->len == 0)
    return NULL;
  g_array_sort_with_data(ranks, by_key_then_rank, wishes);
  *id = MIN(*id, wishes[g_array_index(ranks, int, 0)].id);
  return group_include(group, &g_array_index(ranks, int, 0), (int) ranks->len);
}

static Comm *
form_comm(const Split *split)
{
  const Comm *parent = split->setup.among;
  CommId id = G_MAXUINT64;
  g_autoptr(Group) group = gather_colour(parent->group, split->local, split->own.colour, &id);

  if (!comm_is_inter(parent))
    return comm_new(parent->process, id, group);

  g_autoptr(Group) remote = gather_colour(parent->peers, split->remote, split->own.colour, &id);
  return remote != NULL ? comm_new_inter(parent->process, id, group, remote) : NULL;
}

static void
on_wishes_known(Setup *setup)
{
  const Split *split = (Split *) setup;

  if (split->own.colour != MPI_UNDEFINED)
    *setup->made = form_comm(split);
  setup_finish(setup);
}

static Wish *
collect_wishes(Split *split, Comm *from)
{
  Wish *wishes = setup_buffer(&split->setup, comm_peer_count(from), sizeof *wishes);

  setup_await(&split->setup, library_allgather(from, &split->own, wishes, sizeof *wishes));
  return wishes;
}

Request *
comm_setup_split(Comm *parent, int colour, int key, Comm **made)
{
  Split *split = setup_new(sizeof *split, parent, made);

  split->own = (Wish){colour, key, comm_new_id(parent->process)};
  split->local = collect_wishes(split, comm_is_inter(parent) ? parent->local : parent);
  if (comm_is_inter(parent))
    split->remote = collect_wishes(split, parent);
  return setup_then(&split->setup, on_wishes_known);
}
