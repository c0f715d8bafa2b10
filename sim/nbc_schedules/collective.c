#include "sim/nbc_schedules/collective.h"

#include "sim/base/error.h"

#define ROOTED .rooted = TRUE
#define REDUCES .reduces = TRUE
#define UNEVEN .uneven = TRUE
#define IN_PLACE .has_in_place = TRUE

static const CollectiveInfo collectives[COLL_COUNT] = {
    [COLL_BARRIER] = {"ibarrier", SIDE_NONE, .output = SIDE_NONE},
    [COLL_BCAST] = {"ibcast", SIDE_NONE, SIDE_ONE, ROOTED},
    [COLL_GATHER] = {"igather", SIDE_ONE, SIDE_PER_RANK_AT_ROOT, ROOTED, IN_PLACE},
    [COLL_GATHERV] = {"igatherv", SIDE_ONE, SIDE_PER_RANK_AT_ROOT, ROOTED, UNEVEN, IN_PLACE},
    [COLL_SCATTER] = {"iscatter", SIDE_PER_RANK_AT_ROOT, SIDE_ONE, ROOTED, IN_PLACE},
    [COLL_SCATTERV] = {"iscatterv", SIDE_PER_RANK_AT_ROOT, SIDE_ONE, ROOTED, UNEVEN, IN_PLACE},
    [COLL_ALLGATHER] = {"iallgather", SIDE_ONE, SIDE_PER_RANK, IN_PLACE},
    [COLL_ALLGATHERV] = {"iallgatherv", SIDE_ONE, SIDE_PER_RANK, UNEVEN, IN_PLACE},
    [COLL_ALLTOALL] = {"ialltoall", SIDE_PER_RANK, SIDE_PER_RANK, IN_PLACE},
    [COLL_ALLTOALLV] = {"ialltoallv", SIDE_PER_RANK, SIDE_PER_RANK, UNEVEN, IN_PLACE},
    [COLL_ALLTOALLW] = {"ialltoallw", SIDE_PER_RANK, SIDE_PER_RANK, UNEVEN, IN_PLACE},
    [COLL_REDUCE] = {"ireduce", SIDE_ONE, SIDE_ONE_AT_ROOT, ROOTED, REDUCES, IN_PLACE},
    [COLL_ALLREDUCE] = {"iallreduce", SIDE_ONE, SIDE_ONE, REDUCES, IN_PLACE},
    [COLL_REDUCE_SCATTER_BLOCK] = {"ireduce_scatter_block", SIDE_PER_RANK, SIDE_ONE, REDUCES,
                                   IN_PLACE},
    [COLL_REDUCE_SCATTER] = {"ireduce_scatter", SIDE_PER_RANK, SIDE_ONE, REDUCES, UNEVEN, IN_PLACE},
    [COLL_SCAN] = {"iscan", SIDE_ONE, SIDE_ONE, REDUCES, IN_PLACE},
    [COLL_EXSCAN] = {"iexscan", SIDE_ONE, SIDE_ONE, REDUCES, IN_PLACE},
    [COLL_NEIGHBOR_ALLGATHER] = {"ineighbor_allgather", SIDE_ONE, .output = SIDE_PER_NEIGHBOR},
    [COLL_NEIGHBOR_ALLGATHERV] = {"ineighbor_allgatherv", SIDE_ONE, SIDE_PER_NEIGHBOR, UNEVEN},
    [COLL_NEIGHBOR_ALLTOALL] = {"ineighbor_alltoall", SIDE_PER_NEIGHBOR,
                                .output = SIDE_PER_NEIGHBOR},
    [COLL_NEIGHBOR_ALLTOALLV] = {"ineighbor_alltoallv", SIDE_PER_NEIGHBOR, SIDE_PER_NEIGHBOR,
                                 UNEVEN},
    [COLL_NEIGHBOR_ALLTOALLW] = {"ineighbor_alltoallw", SIDE_PER_NEIGHBOR, SIDE_PER_NEIGHBOR,
                                 UNEVEN},
};

const CollectiveInfo *
collective_info(Collective collective)
{
  return &collectives[collective];
}

gboolean
collective_find(const char *name, Collective *collective, GError **error)
{
  const char *names[COLL_COUNT + 1] = {NULL};
  for (Collective each = 0; each < COLL_COUNT; each++) {
    names[each] = collectives[each].name;
    if (g_ascii_strcasecmp(name, names[each]) == 0 ||
        g_ascii_strcasecmp(name, names[each] + 1) == 0) {
      *collective = each;
      return TRUE;
    }
  }
  return error_unknown_name(error, "collective", name, names);
}

const char *
call_name(CollForm call)
{
  return collectives[call.collective].name + (call.blocking ? 1 : 0);
}

gboolean
call_find(const char *name, CollForm *call)
{
  call->blocking = *name != 'i';
  for (call->collective = 0; call->collective < COLL_COUNT; call->collective++)
    if (g_str_equal(name, call_name(*call)))
      return TRUE;
  return FALSE;
}
