#include "sim/nbc_schedules/verify/made_up_layout.h"

#include "sim/runtime/topology.h"

#define SHARERS 3

static char *
make_torus(Layout *layout, int dimensions, const char *remark)
{
  GString *text = g_string_new("on a torus of ");
  layout->dimensions = dimensions;
  layout->switches_reduce = FALSE;
  grid_balance(layout->hosts, dimensions, layout->sides);
  for (int i = 0; i < dimensions; i++)
    g_string_append_printf(text, "%s%d", i > 0 ? "x" : "", layout->sides[i]);
  return g_string_free(g_string_append(text, remark), FALSE);
}

static void
shuffle(int *hosts, int count)
{
  g_autoptr(GRand) random = g_rand_new_with_seed((guint32) count);
  for (int i = count - 1; i > 0; i--) {
    const int other = g_rand_int_range(random, 0, i + 1), host = hosts[i];
    hosts[i] = hosts[other];
    hosts[other] = host;
  }
}

MadeUpLayout *
made_up_layout_new(MadeUpPlacement placement, int ranks)
{
  MadeUpLayout *made_up = g_new(MadeUpLayout, 1);
  int *host_of_rank = g_new(int, ranks), *group_of_host = g_new(int, ranks);
  for (int i = 0; i < ranks; i++) {
    host_of_rank[i] = placement == MADE_UP_BLOCKS   ? i / SHARERS
                      : placement == MADE_UP_CYCLIC ? i % SHARERS
                                                    : i;
    group_of_host[i] = i / SHARERS;
  }
  made_up->layout =
      (Layout){ranks, host_of_rank, .group_of_host = group_of_host, .switches_reduce = TRUE};

  switch (placement) {
  case MADE_UP_TORUS:
    made_up->layout.group_of_host = NULL;
    g_free(group_of_host);
    made_up->description = make_torus(&made_up->layout, 3, "");
    break;
  case MADE_UP_SHUFFLED_TORUS:
    shuffle(host_of_rank, ranks);
    made_up->description = make_torus(&made_up->layout, 2, " in random order");
    break;
  case MADE_UP_BLOCKS:
    made_up->description = g_strdup_printf("%d to a host", SHARERS);
    break;
  case MADE_UP_CYCLIC:
    made_up->description = g_strdup_printf("dealt round %d hosts", SHARERS);
    break;
  default:
    made_up->description = g_strdup("one to a host");
  }
  return made_up;
}

void
made_up_layout_free(MadeUpLayout *made_up)
{
  g_free((gpointer) made_up->layout.host_of_rank);
  g_free((gpointer) made_up->layout.group_of_host);
  g_free(made_up->description);
  g_free(made_up);
}
