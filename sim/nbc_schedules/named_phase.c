/* A phase as a user's algorithm asks for it: by name, among some ranks, on two buffers. */
#include "sim/nbc_schedules/restrictions.h"
#include "sim/nbc_schedules/schedule_private.h"
#include "sim/nbc_schedules/selection/rules.h"
#include "sim/nbc_schedules/topology.h"
#include "sim/nbc_schedules/users_algorithms.h"

#define DEEPEST_NESTING 100
#define NOT_AMONG (-1)

RankSet
sched_all_ranks(const CollArgs *args)
{
  return (RankSet){args->size, NULL};
}

RankSet
sched_host_ranks(const CollArgs *args)
{
  const CollTopology *topology = args->topology;
  const int *start = topology->host_start + topology->host_of_rank[args->rank];
  return (RankSet){start[1] - start[0], topology->ranks_by_host + start[0]};
}

RankSet
sched_leader_ranks(const CollArgs *args)
{
  return (RankSet){args->topology->hosts, args->topology->leader_of_host};
}

/* ---- Who takes part ---- */

/* These are many, and every rank asks, so they are not searched. */
static gboolean
are_leaders(const CollArgs *outer, RankSet among)
{
  return among.ranks == outer->topology->leader_of_host && among.count == outer->topology->hosts;
}

static int
place_among(Sched *sched, const CollArgs *outer, RankSet among)
{
  const int rank = outer->rank;
  int place = NOT_AMONG;

  if (among.count < 0 || among.count > outer->size) {
    sched_fail(sched, "begins a phase on %d of the %d ranks", among.count, outer->size);
    return NOT_AMONG;
  }
  if (among.ranks == NULL)
    return rank < among.count ? rank : NOT_AMONG;
  if (are_leaders(outer, among))
    return outer->topology->index_on_host[rank] == 0 ? outer->topology->host_of_rank[rank]
                                                     : NOT_AMONG;
  for (int i = 0; i < among.count; i++) {
    const int member = among.ranks[i];
    if (member < 0 || member >= outer->size || (member == rank && place != NOT_AMONG)) {
      sched_fail(sched, "begins a phase with rank %d%s", member,
                 member == rank ? " twice" : ", and there is none such");
      return NOT_AMONG;
    }
    place = member == rank ? i : place;
  }
  return place;
}

static gboolean
is_everyone(const CollArgs *outer, RankSet among)
{
  return among.ranks == NULL && among.count == outer->size;
}

static const CollTopology *
topology_among(const CollArgs *outer, RankSet among)
{
  if (is_everyone(outer, among))
    return outer->topology;
  return are_leaders(outer, among) ? topology_of_leaders(outer->topology)
                                   : topology_of_subset(outer->topology, among.count, among.ranks);
}

/* ---- The call ---- */

static gsize
block_length(const CollPhase *phase)
{
  const CollectiveInfo *info = collective_info(phase->collective);

  if (info->input == SIDE_ONE)
    return phase->input.length;
  if (info->output == SIDE_ONE)
    return phase->output.length;
  return info->input == SIDE_PER_RANK ? phase->input.length / phase->among.count : 0;
}

static gboolean
check_length(Sched *sched, const CollArgs *args, const char *side, Buf given, Buf needed)
{
  return needed.length == 0 || given.length == needed.length ||
         sched_fail(sched, "begins an %s on %d ranks whose %s has %zu bytes, where it needs %zu",
                    collective_info(args->collective)->name, args->size, side, given.length,
                    needed.length);
}

static gboolean
describe_phase(Sched *sched, const CollArgs *outer, const CollPhase *phase, CollArgs *args)
{
  const CollectiveInfo *info = collective_info(phase->collective);

  if (info->uneven || info->output == SIDE_PER_NEIGHBOR) {
    if (phase->collective != outer->collective || !is_everyone(outer, phase->among))
      return sched_fail(sched, "begins an %s, which can be a phase only of that call, on all ranks",
                        info->name);
  } else {
    args->bytes = block_length(phase);
    args->send_offsets = args->recv_offsets = NULL;
  }
  if (info->rooted && (phase->root < 0 || phase->root >= phase->among.count))
    return sched_fail(sched, "begins a phase whose root is %d, but its ranks count from 0 to %d",
                      phase->root, phase->among.count - 1);
  args->collective = phase->collective;
  args->size = phase->among.count;
  args->root = info->rooted ? phase->root : 0;
  args->element = info->reduces ? outer->element : 1;
  args->topology = topology_among(outer, phase->among);
  args->in_place = sched_share_memory(sched, phase->input, phase->output);
  return check_length(sched, args, "input", phase->input, sched_input(args)) &&
         check_length(sched, args, "output", phase->output, sched_output(args));
}

static const CollAlgorithm *
choose(Sched *sched, const CollArgs *args, const char *name)
{
  if (name == NULL || g_ascii_strcasecmp(name, "auto") == 0)
    return rules_choose_phase(args, hierarchy_of(args));

  g_autoptr(GError) error = NULL;
  const CollAlgorithm *algorithm = algorithm_find_anywhere(args->collective, name, &error);
  if (algorithm != NULL && algorithm_admits(algorithm, args, &error))
    return algorithm;
  sched_fail(sched, "begins a phase, but %s%s", error->message,
             algorithm != NULL ? "; declare that in .needs or .lacks" : "");
  return NULL;
}

static gboolean
check_start(Sched *sched, Collective collective)
{
  int depth = 0;

  for (const Frame *frame = sched->frame; frame != NULL; frame = frame->outer)
    depth++;
  if (depth > DEEPEST_NESTING)
    return sched_fail(sched, "begins a phase within %d others", DEEPEST_NESTING);
  if ((guint) collective >= COLL_COUNT)
    return sched_fail(sched, "begins a phase of no known collective");
  return sched->mistake == NULL;
}

/* MPI's in-place reduce-scatter has its result at the front, and here it may be anywhere. */
static StepId
run_with_result_aside(Sched *sched, Phase phase, StepId after)
{
  const Buf output = phase.output;
  CollArgs apart = *phase.args;

  apart.in_place = false;
  phase.args = &apart;
  phase.output = sched_scratch(sched, output.length);
  return sched_copy(sched, phase.output, output, sched_phase(sched, &phase, after));
}

StepId
sched_run(Sched *sched, CollPhase phase, StepId after)
{
  const CollArgs *outer = sched->frame->phase->args;
  CollArgs args = *outer;

  args.rank = place_among(sched, outer, phase.among);
  if (args.rank == NOT_AMONG)
    return after;
  if (!check_start(sched, phase.collective) || !describe_phase(sched, outer, &phase, &args))
    return STEP_NONE;

  const CollectiveInfo *info = collective_info(args.collective);
  const Phase whole = {choose(sched, &args, phase.algorithm), &args, phase.input, phase.output,
                       (PeerMap){.table = phase.among.ranks}};
  if (whole.algorithm == NULL)
    return STEP_NONE;
  return args.in_place && info->reduces && info->input == SIDE_PER_RANK
             ? run_with_result_aside(sched, whole, after)
             : sched_phase(sched, &whole, after);
}
