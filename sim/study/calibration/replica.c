#include "sim/study/calibration/replica.h"

#include "scenarios/collectives/collectives.h"
#include "sim/base/error.h"
#include "sim/platform/placement.h"
#include "sim/study/calibration/osu_tests.h"
#include "sim/study/workers/memory.h"

/* What a packet costs to simulate, besides its chunks, in chunks. */
#define EFFORT_PER_PACKET 2
/* Sharing links fairly costs more with each flow that is already under way. */
#define EFFORT_PER_FLOW_PAIR 0.25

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

const char *
replica_platform_of(const Sample *sample)
{
  guint64 hosts = (sample->ranks + sample->ranks_per_node - 1) / sample->ranks_per_node;
  g_autofree char *name = NULL;

  if (*sample->shape == '\0' ||
      g_ascii_string_to_unsigned(sample->shape, 10, 1, G_MAXINT, &hosts, NULL))
    name = hosts > 0 ? fat_tree_of(hosts) : NULL;
  else
    name = g_strconcat(strchr(sample->shape, ':') != NULL ? "" : "torus:", sample->shape, NULL);
  return g_intern_string(name);
}

/* ---- Effort ---- */

static double
effort_of(double packets, double bytes, double flow_pairs, const Settings *settings)
{
  const double chunks = bytes / (double) settings->link_chunk;

  if (flow_pairs > 0)
    return EFFORT_PER_PACKET * packets + EFFORT_PER_FLOW_PAIR * flow_pairs;
  /* Long messages come with two more packets, of their rendezvous. */
  return EFFORT_PER_PACKET * packets +
         MIN(chunks, packets / 3 * (double) settings->link_max_chunks);
}

static double
effort_spent(const Traffic *traffic, const Settings *settings)
{
  return effort_of((double) traffic->messages, (double) traffic->wire_bytes,
                   (double) traffic->flow_pairs, settings);
}

/* On average a flow starts when half of its crowd has. */
static double
effort_expected(const Estimate *estimate, const char *network, const Settings *settings)
{
  const double flow_pairs =
      g_str_equal(network, "flow") ? estimate->packets * estimate->crowd / 2 : 0;
  return effort_of(estimate->packets, estimate->bytes, flow_pairs, settings);
}

/* ---- Planning ---- */

/* MPI_Allreduce and allreduce are iallreduce too. */
static const Scenario *
find_scenario(const char *name, GError **error)
{
  const char *stem = g_str_has_prefix(name, "mpi_") ? name + strlen("mpi_") : name;

  for (const Scenario *const *each = collective_scenarios(); *each != NULL; each++)
    if (g_str_equal((*each)->name, stem) || g_str_equal((*each)->name + 1, stem))
      return *each;
  error_input(error, "unknown collective '%s'", name);
  return NULL;
}

static gboolean
choose_algorithm(Replica *replica, const Catalogue *catalogue, GError **error)
{
  Sample *sample = &replica->sample;
  g_autofree char *name = g_strdelimit(g_strdup(sample->algorithm), " _", '-');

  replica->scenario = find_scenario(sample->collective, error);
  if (replica->scenario == NULL)
    return FALSE;
  sample->collective = g_intern_static_string(replica->scenario->name);
  sample->algorithm = g_intern_string(name);
  g_autofree char *choice = g_strconcat(sample->collective, "=", name, NULL);
  return algorithm_choice_parse(&replica->choice, catalogue, choice, error);
}

static int *
place_ranks(const Replica *replica, GError **error)
{
  const Placement placement = {.policy = "block", .ranks_per_node = replica->sample.ranks_per_node};
  return placement_assign(&placement, replica->source, replica->sample.ranks, error);
}

static gboolean
count_ranks(Replica *replica, GError **error)
{
  Sample *sample = &replica->sample;
  guint64 hosts = 0;

  if (sample->ranks > 0)
    return TRUE;
  if (!g_ascii_string_to_unsigned(sample->shape, 10, 1, G_MAXINT, &hosts, NULL) &&
      replica->source != NULL)
    hosts = platform_source_hosts(replica->source);
  sample->ranks = (int) MIN(hosts * sample->ranks_per_node, G_MAXINT);
  return sample->ranks > 0 || error_input(error, "the row gives neither a shape nor its ranks");
}

static Workload
workload_of(const Replica *replica)
{
  return (Workload){.bytes = replica->sample.bytes, .no_data = TRUE};
}

gboolean
replica_plan(Replica *replica, const Catalogue *catalogue, const char *network,
             const Settings *settings, GError **error)
{
  const gboolean is_collective = replica->sample.kind == SAMPLE_COLLECTIVE;

  if (!count_ranks(replica, error) ||
      (is_collective && !choose_algorithm(replica, catalogue, error)))
    return FALSE;
  if (replica->source != NULL) {
    g_autofree int *hosts = place_ranks(replica, error);
    if (hosts == NULL)
      return FALSE;
  }
  if (!is_collective)
    return TRUE;

  const Workload workload = workload_of(replica);
  Settings own = *settings;
  /* LogGOPS sends no handshake, however long the message. */
  if (g_str_equal(network, "loggops"))
    own.p2p_eager = BYTES_LIMIT;
  const RunOutline outline = {.workload = &workload,
                              .settings = &own,
                              .algorithms = &replica->choice,
                              .ranks = replica->sample.ranks};
  Estimate estimate;
  if (!collective_admit(replica->scenario, &outline, &estimate, error))
    return FALSE;
  replica->memory = estimate_memory(&estimate);
  replica->effort = effort_expected(&estimate, network, settings);
  return replica->memory <= memory_available() ||
         error_input(error, "there is not enough memory to simulate it");
}

/* ---- Running ---- */

gboolean
replica_run(const Replica *replica, Platform *platform, const char *network,
            const Settings *settings, Prediction *prediction, GError **error)
{
  g_autofree int *hosts = platform != NULL ? place_ranks(replica, NULL) : NULL;
  g_auto(Measurement) measurement = {0};
  const Workload workload = workload_of(replica);
  Settings own = *settings;
  EventStream events = {0};
  const MachineConfig config = {.settings = &own,
                                .events = &events,
                                .platform = platform,
                                .network = network,
                                .progress = PROGRESS_POLLING,
                                .ranks = replica->sample.ranks,
                                .host_of_rank = hosts};

  /* An OSU test is run as a schedule, but is no collective. */
  if (replica->scenario == NULL)
    own.host_collective = 0;
  g_autoptr(Job) job = job_new(&config, &replica->choice, NULL, error);
  if (job == NULL ||
      !(replica->scenario != NULL
            ? replica->scenario->run(replica->scenario, job, &workload, &measurement, error)
            : osu_test_run(&replica->sample, job, &measurement, error)))
    return FALSE;
  *prediction =
      (Prediction){time_to_seconds(measurement.time), effort_spent(&measurement.traffic, settings)};
  return TRUE;
}
