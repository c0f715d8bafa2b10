#include "sim/study/calibration/replica.h"

#include "scenarios/collectives/collectives.h"
#include "sim/base/error.h"
#include "sim/platform/placement.h"
#include "sim/study/calibration/osu_replay.h"
#include "sim/study/input/scenario_lookup.h"
#include "sim/study/messages.h"
#include "sim/study/sweep/setup.h"
#include "sim/study/workers/memory.h"

/* What a packet costs to simulate, besides its chunks, in chunks. */
#define EFFORT_PER_PACKET 2
/* Sharing links fairly costs more with each flow that is already under way. */
#define EFFORT_PER_FLOW_PAIR 0.25
/* No schedule says how many packets a one-sided scenario sends. */
#define ONE_SIDED_PACKETS_PER_RANK 64

/* Two levels, with as many hosts per leaf as there are leaves or twice that. */
static char *
fat_tree_of(guint64 hosts)
{
  guint64 per_leaf = 1;

  while (per_leaf * per_leaf < hosts)
    per_leaf *= 2;
  if (per_leaf >= hosts)
    return g_strdup_printf("star:%" G_GUINT64_FORMAT, hosts);
  return g_strdup_printf("fattree:%" G_GUINT64_FORMAT "x%" G_GUINT64_FORMAT, per_leaf,
                         (hosts + per_leaf - 1) / per_leaf);
}

void
replica_name_platform(Replica *replica)
{
  const Sample *sample = &replica->sample;
  guint64 hosts = (sample->ranks + sample->ranks_per_node - 1) / sample->ranks_per_node;
  g_autofree char *name = NULL;

  replica->has_own_platform =
      *sample->shape != '\0' &&
      !g_ascii_string_to_unsigned(sample->shape, 10, 1, G_MAXINT, &hosts, NULL);
  if (replica->has_own_platform)
    name = g_strconcat(strchr(sample->shape, ':') != NULL ? "" : "torus:", sample->shape, NULL);
  else if (hosts > 0)
    name = fat_tree_of(hosts);
  replica->platform = g_intern_string(name);
}

gboolean
replica_is_one_sided(const Replica *replica)
{
  return replica->scenario != NULL ? replica->scenario->kind == SCENARIO_RMA
                                   : replica->osu.test->operation != OSU_SEND;
}

Settings
replica_settings(const Replica *replica, const Settings *settings)
{
  Settings own = *settings;

  if (g_strv_contains(rma_preset_names, replica->sample.algorithm))
    setup_apply_preset(replica->sample.algorithm, &own);
  sample_apply_set(replica->sample.set, &own, NULL);
  /* A two-sided OSU test is run as a schedule, but is no collective. A fence has real ones. */
  if (replica->scenario == NULL && !replica_is_one_sided(replica))
    own.host_collective = 0;
  return own;
}

/* ---- What the row runs ---- */

static const Scenario *
find_scenario(const char *name, GError **error)
{
  g_autofree char *stem = g_strdelimit(
      g_strdup(name + (g_str_has_prefix(name, "mpi_") ? strlen("mpi_") : 0)), "-", '_');
  g_autofree const Scenario **all = builtin_scenarios();

  for (const Scenario **each = all; *each != NULL; each++)
    if (g_str_equal((*each)->name, stem) || g_str_equal((*each)->name, name))
      return *each;
  error_input(error, "'%s' is neither a built-in scenario nor an OSU test that can be replayed",
              name);
  return NULL;
}

static gboolean
choose_algorithm(Replica *replica, const Catalogue *catalogue, GError **error)
{
  Sample *sample = &replica->sample;
  g_autofree char *name = g_strdelimit(g_strdup(sample->algorithm), " _", '-');
  const gboolean is_automatic = *name == '\0' || g_str_equal(name, "auto");

  sample->algorithm = g_intern_string(is_automatic ? "auto" : name);
  if (replica->scenario->kind == SCENARIO_RMA)
    return is_automatic || g_strv_contains(rma_preset_names, name) ||
           error_input(error, "the algorithm of %s is auto, message or rdma, not '%s'",
                       sample->collective, name);
  const Collective collective = collective_scenario_call(replica->scenario).collective;
  g_autofree char *choice =
      g_strconcat(collective_info(collective)->name, "=", sample->algorithm, NULL);
  return algorithm_choice_parse(&replica->choice, catalogue, choice, error);
}

static gboolean
choose_osu_test(Replica *replica, const OsuTest *test, GError **error)
{
  Sample *sample = &replica->sample;
  const char *sync = g_str_equal(sample->algorithm, "auto") ? "" : sample->algorithm;

  if (sample->ranks != 2)
    return error_input(error, "%s runs on 2 ranks, not %d", test->name, sample->ranks);
  if (!osu_run_init(&replica->osu, test, sync, sample->bytes, error))
    return FALSE;
  sample->algorithm =
      g_intern_static_string(test->operation == OSU_SEND ? "" : osu_sync_names[replica->osu.sync]);
  return TRUE;
}

static gboolean
choose_work(Replica *replica, const Catalogue *catalogue, GError **error)
{
  Sample *sample = &replica->sample;
  const OsuTest *test = osu_test_find(sample->collective);

  if (test == NULL && (replica->scenario = find_scenario(sample->collective, error)) == NULL)
    return FALSE;
  if (sample->has_overlap && (test != NULL || !(replica->scenario->axes & AXIS_OVERLAP)))
    return error_input(error, "the row has an overlap, but %s has no place for computation",
                       sample->collective);
  if (test != NULL)
    return choose_osu_test(replica, test, error);
  sample->collective = g_intern_static_string(replica->scenario->name);
  return choose_algorithm(replica, catalogue, error);
}

/* ---- Where it runs ---- */

static Placement
placement_of(const Replica *replica)
{
  return (Placement){.policy = replica->placement,
                     .ranks_per_node = replica->sample.ranks_per_node};
}

/* The names of a real cluster's hosts say nothing about a platform that only stands in for it. */
static gboolean
choose_placement(Replica *replica, gint64 *capacity, GError **error)
{
  const Sample *sample = &replica->sample;
  g_autoptr(GError) misfit = NULL;

  replica->placement = "block";
  if (replica->source == NULL)
    return TRUE;
  *capacity = (gint64) platform_source_hosts(replica->source) * sample->ranks_per_node;
  if (*sample->hosts == '\0')
    return TRUE;

  const Placement listed = {.policy = sample->hosts, .ranks_per_node = sample->ranks_per_node};
  const gint64 slots =
      placement_capacity(&listed, replica->source, replica->has_own_platform ? error : &misfit);
  if (slots >= 0) {
    replica->placement = sample->hosts;
    *capacity = slots;
  } else if (misfit != NULL) {
    say_note("%s: its host files do not describe the simulated platform, so ranks fill the hosts "
             "in order",
             sample->file);
  }
  return slots >= 0 || misfit != NULL;
}

static gboolean
place_ranks(Replica *replica, GError **error)
{
  Sample *sample = &replica->sample;
  gint64 capacity = 0;
  guint64 hosts;

  if (!choose_placement(replica, &capacity, error))
    return FALSE;
  if (replica->placement != sample->hosts &&
      g_ascii_string_to_unsigned(sample->shape, 10, 1, G_MAXINT, &hosts, NULL))
    capacity = (gint64) hosts * sample->ranks_per_node;
  if (sample->ranks == 0 && (sample->ranks = (int) MIN(capacity, G_MAXINT)) == 0)
    return error_input(error, "the row gives neither a shape nor its ranks");
  if (replica->source == NULL)
    return TRUE;

  const Placement placement = placement_of(replica);
  g_autofree int *host_of = placement_assign(&placement, replica->source, sample->ranks, error);
  replica->shares_hosts = sample->ranks_per_node > 1;
  for (int rank = 1; host_of != NULL && rank < sample->ranks; rank++)
    replica->shares_hosts |= host_of[rank] == host_of[0];
  return host_of != NULL;
}

/* ---- What it takes ---- */

static double
effort_of(const Estimate *estimate, const char *network, const Settings *settings)
{
  const double chunks = estimate->bytes / (double) settings->link_chunk;
  const double packets = EFFORT_PER_PACKET * estimate->packets;

  /* On average a flow starts when half of those beside it have. */
  if (g_str_equal(network, "flow"))
    return packets + EFFORT_PER_FLOW_PAIR * estimate->packets * estimate->in_flight / 2;
  if (g_str_equal(network, "packet"))
    return packets + chunks;
  /* Long messages come with two more packets, of their rendezvous. */
  return packets + MIN(chunks, estimate->packets / 3 * (double) settings->link_max_chunks);
}

static Workload
workload_of(const Replica *replica)
{
  return (Workload){.bytes = replica->sample.bytes,
                    .no_data = TRUE,
                    .compute = replica->sample.has_overlap ? COMPUTE_AS_PURE : 0};
}

static gboolean
admit(Replica *replica, const Settings *settings, Estimate *estimate, GError **error)
{
  const Workload workload = workload_of(replica);
  const RunOutline outline = {.workload = &workload,
                              .settings = settings,
                              .algorithms = &replica->choice,
                              .ranks = replica->sample.ranks};
  const double packets = (double) ONE_SIDED_PACKETS_PER_RANK * outline.ranks;

  *estimate =
      (Estimate){.packets = packets, .bytes = packets * (double) workload.bytes, .in_flight = 1};
  if (replica->scenario == NULL)
    return TRUE;
  if (replica->scenario->kind == SCENARIO_RMA)
    return replica->scenario->admit(replica->scenario, &outline, &replica->memory, error);
  if (!collective_admit(replica->scenario, &outline, estimate, error))
    return FALSE;
  replica->memory = estimate_memory(estimate);
  return TRUE;
}

gboolean
replica_plan(Replica *replica, const Catalogue *catalogue, const char *network,
             const Settings *settings, GError **error)
{
  if (!choose_work(replica, catalogue, error) || !place_ranks(replica, error))
    return FALSE;

  Settings own = replica_settings(replica, settings);
  Estimate estimate;
  /* LogGOPS sends no handshake, however long the message. */
  if (g_str_equal(network, "loggops"))
    own.p2p_eager = BYTES_LIMIT;
  if (!admit(replica, &own, &estimate, error))
    return FALSE;
  replica->effort = effort_of(&estimate, network, &own) * (replica->sample.has_overlap ? 2 : 1);
  return replica->memory <= memory_available() ||
         error_input(error, "there is not enough memory to simulate it");
}

/* ---- Running ---- */

gboolean
replica_run(const Replica *replica, Platform *platform, const char *network,
            const Settings *settings, Prediction *prediction, GError **error)
{
  const Sample *sample = &replica->sample;
  const Placement placement = placement_of(replica);
  g_autofree int *hosts = NULL;

  if (platform != NULL &&
      (hosts = placement_assign(&placement, replica->source, sample->ranks, error)) == NULL)
    return FALSE;

  g_auto(Measurement) measurement = {0};
  const Workload workload = workload_of(replica);
  Settings own = replica_settings(replica, settings);
  EventStream events = {0};
  const MachineConfig config = {.settings = &own,
                                .events = &events,
                                .platform = platform,
                                .network = network,
                                .progress = PROGRESS_POLLING,
                                .ranks = sample->ranks,
                                .host_of_rank = hosts};
  g_autoptr(Job) job = job_new(&config, &replica->choice, NULL, error);
  if (job == NULL ||
      !(replica->scenario != NULL
            ? replica->scenario->run(replica->scenario, job, &workload, &measurement, error)
            : osu_replay(&replica->osu, job, &measurement, error)))
    return FALSE;
  prediction->seconds = sample->is_mean && replica->scenario != NULL
                            ? measurement.overlap.pure
                            : time_to_seconds(measurement.time);
  prediction->overlap = measurement.overlap.osu;
  return TRUE;
}
