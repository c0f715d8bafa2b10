/* Merging an intercommunicator: each side tells the other whether it wants the high ranks. */
#include "sim/comm_setup/setup.h"

typedef struct {
  Setup setup;
  gboolean high, remote_high;
} Merge;

static void
form_union(Setup *setup)
{
  const Merge *merge = (Merge *) setup;
  const Comm *inter = setup->among;
  const gboolean first = merge->high == merge->remote_high ? comm_is_low_side(inter) : !merge->high;
  g_autoptr(Group) group =
      first ? group_union(inter->group, inter->peers) : group_union(inter->peers, inter->group);

  *setup->made = comm_new(inter->process, setup->id, group);
  setup_finish(setup);
}

static void
tell_high(Merge *merge, gboolean from_here)
{
  setup_send_across(&merge->setup, from_here, from_here ? &merge->high : &merge->remote_high,
                    sizeof merge->high);
}

Request *
comm_setup_merge(Comm *inter, gboolean high, Comm **made)
{
  Merge *merge = setup_new(sizeof *merge, inter, made);

  merge->high = high != FALSE;
  setup_agree_on_id(&merge->setup);
  tell_high(merge, comm_is_low_side(inter));
  tell_high(merge, !comm_is_low_side(inter));
  return setup_then(&merge->setup, form_union);
}
