#include "sim/network_models/background/background.h"

#include "sim/base/error.h"
#include "sim/base/pool.h"
#include "sim/network_models/background/hosts.h"
#include "sim/network_models/background/other_job.h"

/* By then a pattern has filled every queue that it will, however long its messages are. */
#define LONGEST_WARM_UP (20 * TIME_MS)

static const char *const pattern_names[] = {"alltoall", "incast", "permutation", "none", NULL};

typedef struct Background {
  NetworkModel model; /* the real one, but for `carry` */
  const NetworkModel *real;
  Engine *ours;
  Sender relay; /* of our messages */
  OtherJob *job;
  Time lead;  /* of the network's clock over ours */
  Time round; /* that the other job took for its first; 0 until it has started */
  guint64 under_way;
  gboolean has_answered; /* our engine may have new timers */
  Timer stop;            /* does nothing but bring the clock to a moment */
  Time stop_at;
  Engine engine;
} Background;

/* One of our messages, as the network has it. */
typedef struct {
  Message message;
  Message *original;
  gboolean is_starting, has_arrived;
} Relayed;

gboolean
background_is_wanted(const Settings *settings)
{
  return g_ascii_strcasecmp(settings->background_pattern, "none") != 0;
}

gboolean
background_needs_script(const Settings *settings)
{
  g_autofree char *pattern = g_ascii_strdown(settings->background_pattern, -1);
  return g_str_has_suffix(pattern, ".goal");
}

/* ---- The two clocks ---- */

static void
do_nothing(G_GNUC_UNUSED Timer *timer)
{
}

/* One step towards a moment on the network's clock. FALSE if all is done until then. */
static gboolean
step_towards(Background *background, Time time)
{
  Engine *engine = &background->engine;

  if (time < TIME_LIMIT && time > engine->now && time != background->stop_at)
    engine_set(engine, &background->stop, background->stop_at = time);
  return !engine->halted && (time >= TIME_LIMIT || engine_next_time(engine) <= time) &&
         engine_step(engine);
}

static void
pass_on_halt(Background *background)
{
  background->ours->out_of_time |= background->engine.out_of_time;
  if (background->engine.halted)
    background->ours->halted = TRUE;
}

static void
follow(gpointer data, Time limit)
{
  Background *background = data;

  while (background->under_way > 0 && !background->ours->halted &&
         step_towards(background, MIN(limit, 2 * TIME_LIMIT) + background->lead)) {
    if (background->has_answered)
      limit = engine_next_time(background->ours);
    background->has_answered = FALSE;
  }
  pass_on_halt(background);
}

/* Ours starts in the middle of the other job's second round. */
static void
warm_up(Background *background, gboolean is_script)
{
  background->job->start(background->job);
  while (!background->job->has_done_a_round && !background->ours->halted &&
         step_towards(background, is_script ? TIME_LIMIT : LONGEST_WARM_UP))
    ;
  background->round = MAX(background->engine.now, 1);
  background->lead = background->round * 3 / 2;
}

/* While we have nothing under way, all but one of the other job's rounds can be left out. */
static void
catch_up(Background *background)
{
  const Time behind = background->ours->now + background->lead - background->engine.now;

  if (background->under_way == 0 && behind > background->round)
    background->lead -= (behind / background->round - 1) * background->round;
  while (!background->ours->halted &&
         step_towards(background, background->ours->now + background->lead))
    ;
  pass_on_halt(background);
}

/* ---- Our messages ---- */

static Time
on_our_clock(Background *background, Time time)
{
  background->has_answered = TRUE;
  return time >= TIME_LIMIT ? time
                            : CLAMP(time - background->lead, background->ours->now, TIME_LIMIT);
}

static void
relay_leaving(Message *message, Time time)
{
  Background *background = message_network(message)->background;
  Message *original = ((Relayed *) message)->original;

  if (background->job->is_stopping)
    return;
  original->holds_connection = message->holds_connection;
  original->sender->leaves_at(original, on_our_clock(background, time));
}

static void
relay_arrival(Message *message, Time time, gboolean may_pass)
{
  Background *background = message_network(message)->background;
  Relayed *relayed = (Relayed *) message;

  if (--background->under_way == 0 && !background->job->is_stopping)
    background->ours->follow = NULL;
  if (!background->job->is_stopping)
    relayed->original->sender->arrives_at(relayed->original, on_our_clock(background, time),
                                          may_pass);
  relayed->has_arrived = TRUE;
  if (!relayed->is_starting)
    pool_free(relayed, sizeof *relayed);
}

static void
relay_idle_times(Message *message, Time latency, Time transfer)
{
  Message *original = ((Relayed *) message)->original;

  if (original->sender->takes_alone != NULL)
    original->sender->takes_alone(original, latency, transfer);
}

static void
carry(Message *message)
{
  Network *network = message_network(message);
  Background *background = network->background;
  Relayed *relayed = pool_alloc(sizeof *relayed);

  if (background->round == 0)
    warm_up(background, network->config.background_script != NULL);
  catch_up(background);
  background->under_way++;
  background->ours->follow = follow;
  background->ours->follower = background;
  *relayed = (Relayed){.message = *message, .original = message, .is_starting = TRUE};
  relayed->message.sender = &background->relay;
  background->real->carry(&relayed->message);
  message->holds_connection = relayed->message.holds_connection;
  relayed->is_starting = FALSE;
  if (relayed->has_arrived)
    pool_free(relayed, sizeof *relayed);
  pass_on_halt(background);
}

/* ---- The other job ---- */

static void
ignore_leaving(G_GNUC_UNUSED Message *message, G_GNUC_UNUSED Time time)
{
}

static gboolean
find_pattern(const NetworkConfig *config, Pattern *pattern, GError **error)
{
  const char *name = config->settings->background_pattern;

  if (background_needs_script(config->settings))
    return config->background_script != NULL ||
           error_input(error, "background.pattern: only a simulation's own runs take a GOAL file");
  for (*pattern = 0; *pattern <= PATTERN_PERMUTATION; (*pattern)++)
    if (g_ascii_strcasecmp(name, pattern_names[*pattern]) == 0)
      return TRUE;
  return error_unknown_name(error, "background.pattern, which may also be a .goal file,", name,
                            pattern_names);
}

static OtherJob *
job_new_on(Network *network, Engine *engine, Pattern pattern, const GArray *hosts)
{
  const NetworkConfig *config = &network->config;
  const int nics = platform_nics_per_host(config->platform);
  const int rails = config->background_script != NULL ? 1 : nics;
  const OtherJob common = {.sender = {.network = network, .leaves_at = ignore_leaving},
                           .engine = engine,
                           .carry = config->model->carry,
                           .header = config->settings->nic_header,
                           .pause = MAX(config->settings->host_overhead, TIME_NS),
                           .nic_of_rank = g_new(int, (gsize) hosts->len *rails)};

  for (int rank = 0; rank < (int) hosts->len * rails; rank++)
    common.nic_of_rank[rank] = g_array_index(hosts, int, rank / rails) * nics + rank % rails;
  if (config->background_script != NULL)
    return script_job_new(&common, config->background_script);
  return pattern_job_new(&common, pattern, (int) hosts->len, rails,
                         config->settings->background_size, config->seed);
}

gboolean
background_join(Network *network, GError **error)
{
  NetworkConfig *config = &network->config;
  const Script *script = config->background_script;
  Pattern pattern = PATTERN_ALLTOALL;

  if (!config->model->needs_platform)
    return error_input(error, "background.pattern: --network %s has no links for jobs to share",
                       config->model->name);
  if (!find_pattern(config, &pattern, error))
    return FALSE;
  g_autoptr(GArray) hosts = background_hosts(config, script != NULL ? script->ranks : 0, error);
  if (hosts == NULL)
    return FALSE;

  Background *background = network->background = g_new0(Background, 1);
  background->real = config->model;
  background->model = *config->model;
  background->model.carry = carry;
  background->ours = config->engine;
  background->relay = (Sender){.network = network,
                               .leaves_at = relay_leaving,
                               .arrives_at = relay_arrival,
                               .takes_alone = relay_idle_times};
  background->stop.fire = do_nothing;
  background->job = job_new_on(network, &background->engine, pattern, hosts);
  network->other_job = &background->job->sender;
  config->model = &background->model;
  config->engine = &background->engine;
  return TRUE;
}

/* The model frees what it has for a message when that arrives. */
void
background_leave(Network *network)
{
  Background *background = network->background;
  const Time end = background->engine.now + MAX(4 * background->round, LONGEST_WARM_UP);

  background->job->is_stopping = TRUE;
  while (background->round > 0 && step_towards(background, MIN(end, TIME_LIMIT)))
    ;
  network->config.model = background->real;
  network->config.engine = background->ours;
  engine_clear(&background->engine);
  g_free(background->job->nic_of_rank);
  background->job->free(background->job);
  g_clear_pointer(&network->background, g_free);
}
