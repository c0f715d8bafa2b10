/* Sends messages through a network as the hosts would, and notes when they leave and arrive. */
#pragma once

#include "sim/network_models/models.h"
#include "tests/unit/platform/platform_support.h"

typedef struct Bench Bench;

typedef struct Sent Sent;
struct Sent {
  Message message;
  Timer timer;
  Bench *bench;
  Sent *behind; /* the connection's next ordered message */
  gboolean is_due, is_held;
  Time start, left, arrived;
};

struct Bench {
  Engine engine;
  Settings settings;
  Platform *platform;
  Network *network;
  Sender sender;
  GPtrArray *sent;
  GHashTable *newest; /* by connection */
};

static inline void on_left(Timer *timer);

/* As a queue pair does, it keeps a message until the one that holds its connection has left. */
static inline void
release(Sent *sent)
{
  for (; sent != NULL; sent = sent->behind) {
    sent->is_held = FALSE;
    if (!sent->is_due)
      return;
    sent->bench->network->config.model->carry(&sent->message);
    if (sent->message.holds_connection)
      return;
  }
}

static inline void
on_left(Timer *timer)
{
  release(TIMER_OWNER(timer, Sent, timer)->behind);
}

static inline void
on_start(Timer *timer)
{
  Sent *sent = TIMER_OWNER(timer, Sent, timer);

  sent->is_due = TRUE;
  if (!sent->is_held)
    release(sent);
}

static inline void
note_leaving(Message *message, Time time)
{
  Sent *sent = (Sent *) message;

  sent->left = time;
  sent->timer.fire = on_left;
  if (message->holds_connection)
    engine_set(&sent->bench->engine, &sent->timer, time);
}

static inline void
note_arrival(Message *message, Time time, G_GNUC_UNUSED gboolean may_pass)
{
  Sent *sent = (Sent *) message;

  CU_ASSERT(sent->arrived < 0 && sent->left >= 0 && time >= sent->bench->engine.now);
  sent->arrived = time;
}

/* `assignments` is "name=value name=value". Our job has the first `hosts`, or all if that is 0. */
static inline Bench *
bench_beside(const char *model, const char *platform, const char *assignments, int hosts)
{
  static int host_of_rank[1024];
  Bench *bench = g_new0(Bench, 1);
  g_auto(GStrv) words = g_strsplit_set(assignments, "= ", -1);
  GError *error = NULL;

  settings_init(&bench->settings);
  for (char **word = words; *word != NULL; word += 2)
    CU_ASSERT(settings_set(&bench->settings, word[0], word[1], NULL));
  for (int rank = 0; rank < (int) G_N_ELEMENTS(host_of_rank); rank++)
    host_of_rank[rank] = rank;
  bench->platform = load_platform(platform, assignments);
  bench->network =
      network_new(&(NetworkConfig){.model = network_model_find(model, NULL),
                                   .engine = &bench->engine,
                                   .settings = &bench->settings,
                                   .platform = bench->platform,
                                   .ranks = hosts > 0 ? hosts : platform_hosts(bench->platform),
                                   .host_of_rank = host_of_rank},
                  &error);
  g_assert_no_error(error);
  bench->sender =
      (Sender){.network = bench->network, .leaves_at = note_leaving, .arrives_at = note_arrival};
  bench->sent = g_ptr_array_new_with_free_func(g_free);
  bench->newest = g_hash_table_new(NULL, NULL);
  return bench;
}

static inline Bench *
bench_new(const char *model, const char *platform, const char *assignments)
{
  return bench_beside(model, platform, assignments, 0);
}

static inline void
bench_free(Bench *bench)
{
  network_free(bench->network);
  engine_clear(&bench->engine);
  g_ptr_array_unref(bench->sent);
  g_hash_table_unref(bench->newest);
  g_free(bench);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bench, bench_free)

/* An ordered message between two NICs. Those of a pair are given in the order of their starts. */
static inline Sent *
bench_send(Bench *bench, int source, int target, guint64 payload, Time start)
{
  gpointer connection = GINT_TO_POINTER(source << 16 | target);
  Sent *earlier = g_hash_table_lookup(bench->newest, connection);
  Sent *sent = g_new(Sent, 1);

  *sent = (Sent){.message = {.sender = &bench->sender,
                             .bytes = payload + bench->settings.nic_header,
                             .source = source,
                             .target = target,
                             .source_rank = source,
                             .target_rank = target,
                             .is_ordered = TRUE,
                             .awaits_leaving = TRUE},
                 .timer = {on_start},
                 .bench = bench,
                 .is_held = earlier != NULL,
                 .start = start,
                 .left = -1,
                 .arrived = -1};
  if (earlier != NULL)
    earlier->behind = sent;
  g_hash_table_insert(bench->newest, connection, sent);
  g_ptr_array_add(bench->sent, sent);
  engine_set(&bench->engine, &sent->timer, start);
  return sent;
}

/* Returns when the last message arrived, after checking that all did, and in order. */
static inline Time
bench_run(Bench *bench)
{
  Time end = 0;

  while (engine_step(&bench->engine))
    ;
  for (guint i = 0; i < bench->sent->len; i++) {
    const Sent *sent = bench->sent->pdata[i];
    CU_ASSERT(sent->arrived >= sent->left && sent->left >= sent->start);
    CU_ASSERT(sent->behind == NULL || sent->behind->arrived >= sent->arrived);
    end = MAX(end, sent->arrived);
  }
  return end;
}
