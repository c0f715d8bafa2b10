#include "sim/study/protocols/proof.h"

#include "sim/base/error.h"
#include "sim/check/source_lines.h"
#include "sim/program/user_protocol.h"
#include "sim/rma_protocols/proto.h"
#include "sim/study/protocols/monitor.h"
#include "sim/study/protocols/search.h"
#include "sim/study/protocols/story.h"
#include "tools/plot/timeline/timeline.h"

#include <setjmp.h>
#include <signal.h>

#define SEEDED_ORDERS 16
/* Where a search is cut, these reach the orders that it would have come to last. */
#define SEEDED_ORDERS_AFTER_CUT 2000
/* A search bounds retries, so it never sees what a protocol does after a long wait. These orders
 * hold one item back, while the other ranks retry freely. */
#define STALLED_ORDERS 16
#define STALL_STEPS 1000
#define STALL_RETRIES 100
#define HANDLER_STACK_SIZE ((gsize) 256 << 10)

typedef struct {
  const ProofRequest *request;
  ProofOutcome *outcome;
  Settings settings;
  int ranks;
  int hosts[WORLD_MAX_RANKS];
  ProgramRun run;
  World *world;
  Search *search; /* or else */
  GRand *random;  /* picks the items */
  GArray *order;  /* of guint: the items of this execution so far */
  int stall_from; /* the step from which `stalled` is held back; 0 if nothing is */
  guint stalled;
  gboolean replays;
  Story *story; /* of a replay */
  guint asked_for;
  GString *flaw;
  int culprit;
} Proof;

/* ---- Crashes ---- */

/* Signal handlers take no argument. */
static struct {
  sigjmp_buf escape;
  volatile sig_atomic_t signal;
  volatile Site site;
} crash;

static void
on_crash(int number)
{
  /* Unwinding may crash again. */
  if (crash.signal == 0) {
    crash.signal = number;
    crash.site = user_protocol_frame();
  }
  siglongjmp(crash.escape, 1);
}

static void
catch_crashes(void)
{
  static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
  static char stack[HANDLER_STACK_SIZE];

  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
    sigaction(signals[i],
              &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK | SA_NODEFER},
              NULL);
}

static guint64
progress_of(gconstpointer data)
{
  const Proof *proof = data;
  return proof->outcome->orders << 32 | proof->order->len;
}

static void
append_place(GString *text, Site site)
{
  const SourceLine *line = user_protocol_has(site) ? source_line(site) : NULL;
  if (line != NULL)
    g_string_append_printf(text, " at %s:%d", line->file, line->line);
}

/* ---- One execution ---- */

static gboolean
fail(Proof *proof, int culprit, const char *text)
{
  g_string_assign(proof->flaw, text);
  proof->culprit = culprit;
  return FALSE;
}

static gboolean
fail_stuck(Proof *proof, const char *what)
{
  const char *separator = ": ";

  fail(proof, -1, what);
  if (strchr(proof->run.program->scripts[0], 'm') != NULL)
    g_string_append(proof->flaw, ", so locks that do not conflict cannot be held together");
  for (int rank = 0; rank < proof->ranks; rank++) {
    const Window *window = world_window(proof->world, rank);
    if (world_call(proof->world, rank) == NULL)
      continue;
    g_string_append_printf(proof->flaw, "%srank %d is in %s", separator, rank,
                           world_call(proof->world, rank));
    append_place(proof->flaw, windows_waiting_site(window->process));
    separator = ", ";
  }
  return FALSE;
}

static gboolean
check_end(Proof *proof)
{
  if (user_protocol_with_changed_statics() != NULL)
    return fail(proof, -1, "it changes a static variable, which all ranks share; use proto_state");
  for (int rank = 0; rank < proof->ranks; rank++) {
    if (world_call(proof->world, rank) != NULL)
      return fail_stuck(proof, "deadlock");
    if (world_window(proof->world, rank)->targets.held)
      return fail(proof, rank, "proto_hold is never followed by proto_resume");
  }
  return TRUE;
}

static guint
pick_at_random(Proof *proof, const GArray *enabled)
{
  const int since = world_steps(proof->world) - proof->stall_from;
  const guint place = g_rand_int_range(proof->random, 0, (int) enabled->len);
  const guint item = g_array_index(enabled, guint, place);

  if (proof->stall_from == 0 || since < 0 || since > STALL_STEPS)
    return item;
  if (since == 0)
    proof->stalled = item;
  return item != proof->stalled ? item : g_array_index(enabled, guint, (place + 1) % enabled->len);
}

static gboolean
pick(Proof *proof, const GArray *enabled, guint *item)
{
  const guint step = world_steps(proof->world);

  if (proof->replays) {
    *item = step < proof->order->len ? g_array_index(proof->order, guint, step) : G_MAXUINT;
    return items_include(enabled, *item);
  }
  if (proof->search == NULL)
    *item = pick_at_random(proof, enabled);
  else if (!search_pick(proof->search, enabled, item))
    return FALSE;
  g_array_append_val(proof->order, *item);
  return TRUE;
}

static gboolean
take_steps(Proof *proof, const Monitor *monitor)
{
  const int limit = proof->ranks > PROGRAMS_EXHAUSTIVE_RANKS || proof->stall_from > 0
                        ? SEARCH_MAX_STEPS * proof->ranks * proof->ranks
                        : SEARCH_MAX_STEPS;
  const GArray *enabled;

  while ((enabled = world_enabled(proof->world))->len > 0) {
    guint item;
    if (world_steps(proof->world) == limit)
      return fail_stuck(proof, "livelock, as packets flow without end");
    if (!pick(proof, enabled, &item))
      return fail(proof, -1, "the same packets in the same order had another effect than before");

    const WorldStep step = world_step(proof->world, item);
    if (proof->search != NULL && !proof->replays)
      search_note(proof->search, &step);
    if (monitor_flaw(monitor) != NULL)
      return fail(proof, monitor_culprit(monitor), monitor_flaw(monitor));
    if (proof->run.hasty_rank >= 0)
      return fail(proof, proof->run.hasty_rank,
                  "an epoch ends while an operation still uses its origin's buffer");
  }
  return check_end(proof);
}

static gboolean
execute(Proof *proof)
{
  const int retries = proof->stall_from > 0 ? STALL_RETRIES : proof->run.program->free_retries;
  const WorldSpec spec = {&proof->settings, proof->hosts, retries, program_run_rank, &proof->run};
  EventStream *events = world_new_events(proof->world);
  Monitor *monitor = monitor_new(events, proof->ranks, world_use, proof->world);

  if (proof->replays)
    proof->story = story_new(proof->world, events, proof->ranks);
  else
    g_array_set_size(proof->order, 0);
  proof->run.hasty_rank = -1;
  proof->outcome->orders++;
  world_begin(proof->world, &spec);
  if (!take_steps(proof, monitor))
    return FALSE;
  for (int rank = 0; rank < proof->ranks; rank++) {
    const Window *window = world_window(proof->world, rank);
    proof->asked_for |= window->lock->asked_for | window->fence->asked_for;
  }
  world_end(proof->world);
  monitor_free(monitor);
  return TRUE;
}

/* ---- Orders, hosts and assertions ---- */

/* After an execution, whose length tells where a stall can begin. */
static gboolean
try_stalls(Proof *proof)
{
  const int steps = (int) proof->order->len;

  for (int i = 0; i < STALLED_ORDERS; i++) {
    proof->stall_from = 1 + i * steps / STALLED_ORDERS;
    if (!execute(proof))
      return FALSE;
  }
  proof->stall_from = 0;
  return TRUE;
}

static gboolean
try_every_order(Proof *proof)
{
  guint64 left = proof->request->order_limit;
  gboolean more;

  proof->search = search_new();
  do {
    if (!execute(proof))
      return FALSE;
  } while ((more = search_next(proof->search)) && --left > 0);
  g_clear_pointer(&proof->search, search_free);

  proof->outcome->was_cut |= more;
  for (int i = 0; more && i < SEEDED_ORDERS_AFTER_CUT; i++)
    if (!execute(proof))
      return FALSE;
  return try_stalls(proof);
}

/* Hosts and a rank's own assertions are varied only if the protocol asks about them. */
static gboolean
try_every_variant(Proof *proof)
{
  static const int layouts[][PROGRAMS_EXHAUSTIVE_RANKS] = {
      {0, 1, 2}, {0, 0, 0}, {0, 1, 1}, {0, 1, 0}, {0, 0, 1}};
  const gsize layout_count = proof->ranks == 2 ? 2 : G_N_ELEMENTS(layouts);

  for (gsize layout = 0; layout < (proof->asked_for & ASKED_FOR_HOST ? layout_count : 1);
       layout++) {
    memcpy(proof->hosts, layouts[layout], sizeof layouts[layout]);
    for (guint given = 0; given < 1U << 2 * proof->ranks; given++) {
      guint all = 0;
      for (int rank = 0; rank < proof->ranks; rank++)
        all |= proof->run.assertions[rank] = given >> 2 * rank & (PROTO_NOSTORE | PROTO_NOPUT);
      if ((all & ~proof->asked_for) == 0 && !try_every_order(proof))
        return FALSE;
    }
  }
  return TRUE;
}

static gboolean
try_seeded_variants(Proof *proof)
{
  for (int i = 0; i < SEEDED_ORDERS; i++) {
    const int hosts = g_rand_int_range(proof->random, 1, proof->ranks + 1);
    for (int rank = 0; rank < proof->ranks; rank++) {
      proof->hosts[rank] = g_rand_int_range(proof->random, 0, hosts);
      proof->run.assertions[rank] = g_rand_int(proof->random) & (PROTO_NOSTORE | PROTO_NOPUT);
    }
    if (!execute(proof))
      return FALSE;
  }
  return TRUE;
}

static gboolean
try_variants(Proof *proof)
{
  return proof->ranks > PROGRAMS_EXHAUSTIVE_RANKS ? try_seeded_variants(proof)
                                                  : try_every_variant(proof);
}

/* ---- The report ---- */

static gboolean
guarded(gboolean (*attempt)(Proof *proof), Proof *proof)
{
  crash.signal = 0;
  if (sigsetjmp(crash.escape, TRUE) == 0)
    return attempt(proof);
  fail(proof, -1, crash.signal == SIGABRT ? "it is stopped" : "it crashes");
  append_place(proof->flaw, crash.site);
  if (crash.signal != SIGABRT)
    g_string_append_printf(proof->flaw, ": %s", g_strsignal(crash.signal));
  return FALSE;
}

static void
append_program(GString *text, const Proof *proof)
{
  g_string_append_printf(text,
                         "\n\nThe program, under rma.transfer=%s:", proof->run.program->transfer);
  for (int rank = 0; rank < proof->ranks; rank++) {
    g_autofree char *calls = program_describe_rank(&proof->run, rank);
    g_string_append_printf(text, "\n  rank %d on host %d: %s", rank, proof->hosts[rank], calls);
  }
}

static void
report(Proof *proof, GError **error)
{
  g_autofree char *flaw = g_strdup(proof->flaw->str);
  g_autoptr(GString) text = g_string_new(flaw);
  const int culprit = proof->culprit;

  /* What has crashed or hung is not run to that point again. */
  if (crash.signal != 0 && proof->order->len > 0)
    g_array_set_size(proof->order, proof->order->len - 1);
  proof->world = world_new(proof->ranks);
  proof->replays = TRUE;
  guarded(execute, proof);
  append_program(text, proof);
  if (*story_text(proof->story) != '\0')
    g_string_append_printf(text, "\nThe steps:%s", story_text(proof->story));

  g_autoptr(Trace) trace = story_take_trace(proof->story, flaw, culprit);
  trace->title = trace_text(trace, "%s", proof->request->title);
  for (char *const *path = proof->request->timelines; path != NULL && *path != NULL; path++)
    if (!timeline_write(trace, *path, FALSE, error))
      return;
  g_set_error_literal(error, FENCEPOST_ERROR, ERROR_FAILED, text->str);
}

gboolean
protocol_prove(const ProofRequest *request, ProofOutcome *outcome, GError **error)
{
  const TestProgram *program = request->program;
  g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(program->scripts[0]));
  g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autoptr(GString) flaw = g_string_new(NULL);
  Proof proof = {.request = request,
                 .outcome = outcome,
                 .settings = *request->settings,
                 .ranks = program->ranks,
                 .run = {.program = program},
                 .world = world_new(program->ranks),
                 .random = random,
                 .order = order,
                 .flaw = flaw};

  settings_set(&proof.settings, "rma.transfer", program->transfer, NULL);
  catch_crashes();
  user_protocol_watch(progress_of, &proof);
  const gboolean holds = guarded(try_variants, &proof);
  if (holds)
    world_free(proof.world);
  else
    report(&proof, error);
  user_protocol_watch(NULL, NULL);
  return holds;
}
