/* Putting a machine together, and taking it apart. */
#include "sim/base/error.h"
#include "sim/hosts/aggregation.h"
#include "sim/hosts/calls.h"
#include "sim/hosts/connection.h"
#include "sim/hosts/deferred.h"
#include "sim/hosts/memory.h"
#include "sim/hosts/noise.h"
#include "sim/hosts/outbox.h"
#include "sim/hosts/pacing.h"
#include "sim/hosts/progress.h"
#include "sim/hosts/streams.h"
#include "sim/hosts/wire.h"

const char *const progress_names[] = {"polling", "thread", "offload", NULL};

/* A generator each, so that turning one on does not change another's draws. */
enum {
  RANDOM_NOISE,
  RANDOM_JITTER
};

static GRand *
random_for(const MachineConfig *config, guint32 purpose)
{
  const guint32 seed[] = {config->seeded ? config->seed : 0, purpose};
  return g_rand_new_with_seed_array(seed, G_N_ELEMENTS(seed));
}

static gboolean
lay_out(Machine *machine, GError **error)
{
  const MachineConfig *config = &machine->config;
  int hosts_used = 0;

  if (config->platform != NULL)
    machine->layout = platform_layout(config->platform);
  machine->layout.switches_reduce &=
      network_lets_switches_reduce(config->network, config->settings);
  machine->layout.host_of_rank = config->host_of_rank;
  if (config->host_of_rank == NULL) {
    machine->layout.host_of_rank = machine->own_hosts = g_new(int, config->ranks);
    for (int rank = 0; rank < config->ranks; rank++)
      machine->own_hosts[rank] = rank;
  }
  for (int rank = 0; rank < config->ranks; rank++)
    hosts_used = MAX(hosts_used, machine->layout.host_of_rank[rank] + 1);
  if (config->platform == NULL)
    machine->layout.hosts = hosts_used;
  if (hosts_used > machine->layout.hosts)
    return error_input(error, "the ranks need %d hosts, but the platform has %d", hosts_used,
                       machine->layout.hosts);
  return TRUE;
}

static gboolean
connect_network(Machine *machine, GError **error)
{
  const MachineConfig *config = &machine->config;
  const NetworkConfig network = {.model = machine->model,
                                 .engine = &machine->engine,
                                 .settings = config->settings,
                                 .platform = config->platform,
                                 .ranks = config->ranks,
                                 .host_of_rank = machine->layout.host_of_rank,
                                 .seed = config->seeded ? config->seed : 0,
                                 .events = config->events,
                                 .background_script = config->background_script};

  machine->network = network_new(&network, error);
  if (machine->network != NULL) /* beside another job, it is wrapped */
    machine->model = machine->network->config.model;
  wire_init(machine);
  return machine->network != NULL;
}

/* A host's ranks take its NICs in turn. */
static void
assign_nics(Machine *machine)
{
  Layout *layout = &machine->layout;

  layout->nics_per_host =
      machine->model->needs_platform ? machine->network->nics / layout->hosts : 1;
  layout->nic_of_rank = layout->host_of_rank;
  if (layout->nics_per_host == 1)
    return;
  g_autofree int *placed = g_new0(int, layout->hosts);

  layout->nic_of_rank = machine->own_nics = g_new(int, machine->config.ranks);
  for (int rank = 0; rank < machine->config.ranks; rank++) {
    const int host = layout->host_of_rank[rank];
    machine->own_nics[rank] = host * layout->nics_per_host + placed[host]++ % layout->nics_per_host;
  }
}

static void
init_node(Machine *machine, int rank)
{
  Node *node = &machine->nodes[rank];

  node->endpoint = (Endpoint){.fabric = &simulated_fabric,
                              .progress = &machine->progress_ops,
                              .cost = &simulated_cost,
                              .settings = &machine->library_settings,
                              .layout = &machine->layout,
                              .events = machine->config.events,
                              .rank = rank,
                              .size = machine->config.ranks,
                              .has_choices = machine->chooser != NULL};
  node->machine = machine;
  node->host = machine->layout.host_of_rank[rank];
  node->nic = machine->layout.nic_of_rank[rank];
  node->pacing = machine->pacings != NULL ? &machine->pacings[rank] : NULL;
  progress_init(node);
  outbox_init(node);
}

Machine *
machine_new(const MachineConfig *config, GError **error)
{
  g_autoptr(Machine) machine = g_new0(Machine, 1);

  machine->config = *config;
  machine->model = network_model_find(config->network, error);
  if (machine->model == NULL)
    return NULL;
  if (machine->model->needs_platform && config->platform == NULL) {
    error_input(error, "the network model %s needs a platform", config->network);
    return NULL;
  }
  if (!lay_out(machine, error) || !connect_network(machine, error))
    return NULL;

  machine->costs = machine->model->needs_platform ? costs_from_settings(config->settings)
                                                  : costs_of_loggops(config->settings);
  machine->noise = random_for(config, RANDOM_NOISE);
  if (config->seeded && config->settings->seed_jitter > 0) {
    machine->jitter = random_for(config, RANDOM_JITTER);
    machine->own_chooser = chooser_new(
        &(ChooserConfig){.seeded = TRUE,
                         .seed = config->seed,
                         .fixed_kinds = config->keeps_protocols ? 1U << CHOICE_SEND_BLOCKS |
                                                                      1U << CHOICE_COLLECTIVE_WAITS
                                                                : 0});
  }
  machine->chooser = config->chooser != NULL ? config->chooser : machine->own_chooser;
  machine->library_settings = *config->settings;
  machine->progress_ops = simulated_progress;
  if (machine->costs.paced) {
    loggops_adapt_library(&machine->library_settings);
    machine->progress_ops.defer = deferred_queue;
    machine->pacings = g_new(Pacing, config->ranks);
  }
  if (machine->model->needs_platform) {
    machine->nics = g_new0(HostNic, machine->network->nics);
    memory_init(machine);
  }
  assign_nics(machine);
  machine->stripe = machine->layout.nics_per_host > 1 ? MAX(config->settings->node_stripe,
                                                            (guint64) machine->layout.nics_per_host)
                                                      : G_MAXUINT64;
  machine->nodes = g_aligned_alloc0(config->ranks, sizeof(Node), G_ALIGNOF(Node));
  for (int rank = 0; rank < config->ranks; rank++)
    init_node(machine, rank);
  return noise_init(machine, error) ? g_steal_pointer(&machine) : NULL;
}

static void
clear_node(Node *node)
{
  if (node->stack != NULL)
    fiber_free(node->stack->fiber);
  g_free(node->stack);
  g_clear_pointer(&node->connections, connections_free);
  regions_free(node->regions);
}

void
machine_free(Machine *machine)
{
  for (int rank = 0; machine->nodes != NULL && rank < machine->config.ranks; rank++)
    clear_node(&machine->nodes[rank]);
  g_clear_pointer(&machine->network, network_free);
  aggregations_free(machine);
  memory_clear(machine);
  streams_free(machine);
  engine_clear(&machine->engine);
  g_clear_pointer(&machine->noise, g_rand_free);
  g_clear_pointer(&machine->jitter, g_rand_free);
  g_clear_pointer(&machine->own_chooser, chooser_free);
  g_aligned_free(machine->nodes);
  g_free(machine->pacings);
  g_free(machine->noise_phases);
  g_free(machine->nics);
  g_free(machine->own_hosts);
  g_free(machine->own_nics);
  g_free(machine);
}

void
machine_add_streams(Machine *machine, int cpus, int nics)
{
  streams_init(machine, cpus, nics);
  machine->progress_ops.defer = deferred_queue;
}

Endpoint *
machine_endpoint(Machine *machine, int rank)
{
  return &machine->nodes[rank].endpoint;
}

Time
machine_step_time(const Machine *machine, WorkKind kind, guint64 bytes)
{
  const AgentKind agent = machine->config.progress == PROGRESS_OFFLOAD ? AGENT_NIC : AGENT_CPU;
  return costs_of_bytes(&machine->costs, costs_of_agent(&machine->costs, agent), kind, bytes);
}

GError *
machine_missing_route(const Machine *machine)
{
  return network_missing_route(machine->network);
}

Traffic
machine_traffic(const Machine *machine)
{
  return machine->network->traffic;
}

GArray *
machine_link_loads(const Machine *machine)
{
  return network_link_loads(machine->network);
}

void
machine_reset_traffic(Machine *machine)
{
  network_reset_traffic(machine->network);
}
