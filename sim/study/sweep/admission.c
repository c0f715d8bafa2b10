#include "sim/study/sweep/admission.h"

#include "scenarios/collectives/collectives.h"
#include "sim/base/error.h"
#include "sim/nbc_schedules/sample_call.h"
#include "sim/nbc_schedules/selection/select.h"
#include "sim/nbc_schedules/topology.h"
#include "sim/network_models/footprint.h"
#include "sim/study/messages.h"
#include "sim/study/sweep/axes.h"
#include "sim/study/workers/memory.h"

/* Where the ranks of the latest run were. Its neighbours in a sweep mostly have them there too. */
typedef struct {
  const NamedPlatform *platform;
  Placement placement;
  int ranks_asked, ranks;
  gboolean may_reduce; /* in switches, as far as the network model goes */
  Layout layout;
  const CollTopology *topology; /* made when it is first needed */
} Seating;

typedef struct {
  const char *algorithm;
  char *lacking;
  guint runs;
} LeftOut;

struct Admission {
  const Sweep *sweep;
  guint64 memory;
  Seating seating;
  GArray *left_out;
};

static void
seating_clear(Seating *seating)
{
  if (seating->topology != NULL)
    topology_release(seating->topology);
  g_free((int *) seating->layout.host_of_rank);
  *seating = (Seating){0};
}

static void
left_out_clear(gpointer data)
{
  g_free(((LeftOut *) data)->lacking);
}

Admission *
admission_new(const Sweep *sweep)
{
  Admission *admission = g_new0(Admission, 1);

  admission->sweep = sweep;
  admission->memory = memory_available();
  admission->left_out = g_array_new(FALSE, FALSE, sizeof(LeftOut));
  g_array_set_clear_func(admission->left_out, left_out_clear);
  return admission;
}

void
admission_free(Admission *admission)
{
  seating_clear(&admission->seating);
  g_array_unref(admission->left_out);
  g_free(admission);
}

static RunOutline
outline_of(const Run *run)
{
  return (RunOutline){
      .workload = &run->workload,
      .settings = &run->setup->settings,
      .algorithms = run->algorithm != NULL ? &run->algorithm->choice : NULL,
      .ranks = run->ranks,
  };
}

/* ---- Ranks ---- */

/* Returns 0 on error. */
static int
count_ranks(const Scenario *scenario, const Run *run, GError **error)
{
  if (scenario->ranks != 0 && run->ranks != RANKS_TO_FILL && run->ranks != scenario->ranks) {
    error_input(error, "%s runs on %d ranks, not %d", scenario->name, scenario->ranks, run->ranks);
    return 0;
  }
  if (scenario->ranks != 0 || run->ranks != RANKS_TO_FILL)
    return MAX(scenario->ranks, run->ranks);

  const gint64 capacity = placement_capacity(&run->placement, run->setup->platform->source, error);
  if (capacity > RANKS_LIMIT)
    error_input(error, "filling %s takes %" G_GINT64_FORMAT " ranks, and the limit is %d",
                run->setup->platform->name, capacity, RANKS_LIMIT);
  return capacity > 0 && capacity <= RANKS_LIMIT ? (int) capacity : 0;
}

static gboolean
seat_ranks(Admission *admission, Run *run, GError **error)
{
  Seating *seating = &admission->seating;
  const NamedPlatform *platform = run->setup->platform;
  const gboolean may_reduce = network_lets_switches_reduce(run->network, &run->setup->settings);

  if (seating->platform != platform || seating->may_reduce != may_reduce ||
      seating->ranks_asked != run->ranks || seating->placement.policy != run->placement.policy ||
      seating->placement.ranks_per_node != run->placement.ranks_per_node) {
    seating_clear(seating);
    *seating = (Seating){.platform = platform,
                         .placement = run->placement,
                         .ranks_asked = run->ranks,
                         .may_reduce = may_reduce,
                         .ranks = count_ranks(admission->sweep->scenario, run, error)};
    if (seating->ranks == 0)
      return FALSE;
    if (platform->source != NULL) {
      seating->layout = platform_source_layout(platform->source);
      seating->layout.switches_reduce &= may_reduce;
      seating->layout.host_of_rank =
          placement_assign(&run->placement, platform->source, seating->ranks, error);
      if (seating->layout.host_of_rank == NULL)
        return FALSE;
    }
  }
  run->ranks = seating->ranks;
  return run->workload.root < run->ranks ||
         error_input(error, "--root: there is no rank %d among %d", run->workload.root, run->ranks);
}

/* ---- Algorithms ---- */

CollArgs
run_call_shape(const Run *run, Collective collective, const CollTopology *topology)
{
  const RunOutline outline = outline_of(run);
  CollArgs shape = collective_run_shape(collective, &outline);

  shape.topology = topology;
  return shape;
}

static void
leave_out(Admission *admission, const char *algorithm, const char *lacking)
{
  for (guint i = 0; i < admission->left_out->len; i++) {
    LeftOut *earlier = &g_array_index(admission->left_out, LeftOut, i);
    if (g_str_equal(earlier->algorithm, algorithm) && g_str_equal(earlier->lacking, lacking)) {
      earlier->runs++;
      return;
    }
  }
  const LeftOut first = {algorithm, g_strdup(lacking), 1};
  g_array_append_val(admission->left_out, first);
}

void
admission_note_left_out(const Admission *admission)
{
  for (guint i = 0; i < admission->left_out->len; i++) {
    const LeftOut *left_out = &g_array_index(admission->left_out, LeftOut, i);
    say_note("left out %u run%s of %s, which needs %s", left_out->runs,
             left_out->runs == 1 ? "" : "s", left_out->algorithm, left_out->lacking);
  }
}

static Verdict
judge_algorithm(Admission *admission, const Run *run, Collective collective, GError **error)
{
  const CollAlgorithm *algorithm = run->algorithm->choice.named[collective];
  Seating *seating = &admission->seating;
  CollArgs args;

  if (seating->topology == NULL)
    seating->topology = topology_acquire(
        seating->platform->source != NULL ? &seating->layout : NULL, run->ranks, NULL);
  CollArgs shape = run_call_shape(run, collective, seating->topology);
  /* What a program will send is not known, so only its ranks can rule an algorithm out. */
  if (admission->sweep->scenario->kind != SCENARIO_COLLECTIVE)
    shape.bytes = shape.element * run->ranks;
  g_autoptr(SampleCall) call = sample_call_new(&shape);
  sample_call_args(call, 0, &args);

  if (!run->algorithm->from_all)
    return algorithm_admits(algorithm, &args, error) ? VERDICT_ADMITTED : VERDICT_REFUSED;
  const char *lacking = algorithm_lacks(algorithm, &args);
  if (lacking != NULL)
    leave_out(admission, algorithm->name, lacking);
  return lacking == NULL ? VERDICT_ADMITTED : VERDICT_LEFT_OUT;
}

static Verdict
judge_algorithms(Admission *admission, const Run *run, GError **error)
{
  Verdict verdict = VERDICT_ADMITTED;

  /* A program may well use the algorithm that it names on some other communicator. */
  if (run->algorithm == NULL ||
      (admission->sweep->scenario->kind != SCENARIO_COLLECTIVE && !run->algorithm->from_all))
    return verdict;
  for (Collective each = 0; each < COLL_COUNT && verdict == VERDICT_ADMITTED; each++) {
    const CollAlgorithm *algorithm = run->algorithm->choice.named[each];
    if (algorithm != NULL && (algorithm->needs != 0 || algorithm->lacks != NULL))
      verdict = judge_algorithm(admission, run, each, error);
  }
  return verdict;
}

/* ---- Memory ---- */

static guint64
network_memory_of(const Run *run)
{
  return network_memory(run->network, run->setup->platform->source, &run->setup->settings);
}

static gboolean
estimate(const Sweep *sweep, Run *run, GError **error)
{
  RunOutline outline = outline_of(run);

  outline.is_traced = sweep->options->explain || sweep->options->timelines != NULL;
  if (!sweep->scenario->admit(sweep->scenario, &outline, &run->memory, error))
    return FALSE;
  run->memory += network_memory_of(run);
  return TRUE;
}

static guint64
with_platform(const Run *run)
{
  return run->memory + run_platform_memory(run);
}

static char *
memory_hint(const Admission *admission, const Run *run)
{
  Run without_data = *run;

  if (run_platform_memory(run) + network_memory_of(run) > with_platform(run) / 2)
    return g_strdup("most of that is the platform, so take a smaller one");
  without_data.workload.no_data = TRUE;
  estimate(admission->sweep, &without_data, NULL);
  if (without_data.memory >= run->memory)
    return g_strdup("use fewer ranks");

  g_autofree char *less = units_format_bytes(with_platform(&without_data));
  return g_strdup_printf("--no-data gives the same times in about %s%s", less,
                         with_platform(&without_data) > admission->memory
                             ? ", which is still too much, so use fewer ranks too"
                             : "");
}

static gboolean
check_memory(const Admission *admission, const Run *run, GError **error)
{
  /* Another shard's run may be meant for a larger machine. */
  if (with_platform(run) <= admission->memory ||
      !sweep_shard_has(admission->sweep, admission->sweep->runs->len))
    return TRUE;

  g_autofree char *needed = units_format_bytes(with_platform(run));
  g_autofree char *available = units_format_bytes(admission->memory);
  g_autofree char *hint = memory_hint(admission, run);
  return error_input(error, "%s on %d ranks would need about %s of memory, and %s is available; %s",
                     admission->sweep->scenario->name, run->ranks, needed, available, hint);
}

/* Here, so that the runs inherit the rules, wherever a program goes. */
static gboolean
load_tuning_file(const Settings *settings, GError **error)
{
  if (selection_in_force(settings, error) == NULL)
    return FALSE;
  if (selection_caveat(settings) != NULL)
    say_note("%s", selection_caveat(settings));
  return TRUE;
}

Verdict
admission_judge(Admission *admission, Run *run, GError **error)
{
  if (!seat_ranks(admission, run, error) || !load_tuning_file(&run->setup->settings, error) ||
      !machine_check_noise(&run->setup->settings, run->ranks, error))
    return VERDICT_REFUSED;

  const Verdict verdict = judge_algorithms(admission, run, error);
  if (verdict != VERDICT_ADMITTED)
    return verdict;
  return estimate(admission->sweep, run, error) && check_memory(admission, run, error)
             ? VERDICT_ADMITTED
             : VERDICT_REFUSED;
}
