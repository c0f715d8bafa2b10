/* `simulate verify`: proves algorithms right without simulating them. Each gets a process of its
 * own, so that a user's algorithm that crashes is reported like any other flaw. */
#include "sim/nbc_schedules/verify/verify.h"

#include <stdio.h>

#include "sim/base/error.h"
#include "sim/cli/command_line.h"
#include "sim/cli/commands/commands.h"
#include "sim/cli/commands/verify_protocol.h"
#include "sim/cli/simulate_options.h"
#include "sim/study/input/assignments.h"
#include "sim/study/input/value_list.h"
#include "sim/study/messages.h"
#include "sim/study/results/json_text.h"
#include "sim/study/sweep/setup.h"
#include "sim/study/workers/workers.h"

typedef struct {
  Collective collective;
  const AlgorithmVariant *variant;
} Claim;

typedef struct {
  const Options *options;
  NamedPlatform platform;
  Placement placement;
  Settings settings;
  GArray *ranks;
  AlgorithmList *algorithms;
  GPtrArray *variant_lists; /* owns what the claims point to */
  GArray *claims;
  int status;
} Verification;

static void
verification_clear(Verification *verification)
{
  g_clear_pointer(&verification->platform.source, platform_source_free);
  g_clear_pointer(&verification->ranks, g_array_unref);
  g_clear_pointer(&verification->algorithms, algorithm_list_free);
  g_clear_pointer(&verification->variant_lists, g_ptr_array_unref);
  g_clear_pointer(&verification->claims, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Verification, verification_clear)

/* ---- Options ---- */

static gboolean
read_machine(Verification *verification, GError **error)
{
  const Options *options = verification->options;
  NamedPlatform *platform = &verification->platform;
  g_autoptr(GPtrArray) assignments =
      assignments_read(options->settings_files, options->sets, error);
  gint64 ranks_per_node = 1;

  if (assignments == NULL)
    return FALSE;
  if (options->platform == NULL && (options->placement != NULL || options->ranks_per_node != NULL))
    return error_input(error, "placing ranks on hosts needs a --platform");
  if (options->ranks_per_node != NULL &&
      !units_parse_integer(options->ranks_per_node, 1, VERIFY_MAX_RANKS, &ranks_per_node, error)) {
    g_prefix_error(error, "--ranks-per-node: ");
    return FALSE;
  }
  verification->placement = (Placement){options->placement != NULL ? options->placement : "block",
                                        (int) ranks_per_node, 0};
  platform->name = options->platform;
  if (platform->name != NULL)
    platform->source = platform_source_open(platform->name, error);
  return (platform->name == NULL || platform->source != NULL) &&
         setup_base_settings(platform, NULL, &verification->settings, error) &&
         assignments_apply(assignments, &verification->settings, error);
}

/* By default every count up to VERIFY_DEFAULT_RANKS that fits, and the one that fills a platform.
 */
static gboolean
read_ranks(Verification *verification, GError **error)
{
  const PlatformSource *source = verification->platform.source;
  const char *given = verification->options->ranks;
  const gint64 capacity =
      source != NULL ? placement_capacity(&verification->placement, source, error) : G_MAXINT;

  if (capacity < 0)
    return FALSE;

  const int last = (int) MIN(capacity, VERIFY_DEFAULT_RANKS);
  g_autofree char *by_default =
      g_strdup_printf("1..%d,%d", last, capacity <= VERIFY_MAX_RANKS ? (int) capacity : last);
  verification->ranks = list_of_integers(given != NULL ? given : by_default, 1,
                                         MIN(capacity, VERIFY_MAX_RANKS), error);
  if (verification->ranks == NULL)
    g_prefix_error(error, "--ranks: ");
  return verification->ranks != NULL;
}

static gboolean
add_claims(Verification *verification, Collective collective, GError **error)
{
  GPtrArray *variants = algorithm_list_for_collective(verification->algorithms, collective, error);

  if (variants == NULL)
    return FALSE;
  g_ptr_array_add(verification->variant_lists, variants);
  for (guint i = 0; i < variants->len; i++) {
    const Claim claim = {collective, variants->pdata[i]};
    g_array_append_val(verification->claims, claim);
  }
  return TRUE;
}

static gboolean
read_claims(Verification *verification, GError **error)
{
  const Options *options = verification->options;
  Collective collective = 0;

  verification->variant_lists = g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);
  verification->claims = g_array_new(FALSE, FALSE, sizeof(Claim));
  verification->algorithms = algorithm_list_new(
      options->algorithms != NULL ? options->algorithms : (char *[]){"all", NULL}, error);
  if (verification->algorithms == NULL)
    return FALSE;

  if (options->scenario == NULL || g_str_equal(options->scenario, "all")) {
    for (; collective < COLL_COUNT; collective++)
      add_claims(verification, collective, NULL);
    return verification->claims->len > 0 ||
           error_input(error,
                       "no collective has all of these algorithms; name one with --scenario");
  }

  g_auto(GStrv) names = list_of_names(options->scenario, error);
  for (char **name = names; name != NULL && *name != NULL; name++)
    if (!collective_find(*name, &collective, error) || !add_claims(verification, collective, error))
      return FALSE;
  return names != NULL;
}

/* ---- Proving ---- */

static gboolean
prove_on(const Verification *verification, const Claim *claim, int ranks, VerifyOutcome *outcome,
         GError **error)
{
  const PlatformSource *source = verification->platform.source;
  g_autofree int *host_of_rank = NULL;
  Layout layout;
  VerifyRequest request = {
      .collective = claim->collective,
      .algorithm = claim->variant->choice.named[claim->collective],
      .ranks = ranks,
      .settings = &verification->settings,
  };

  if (source != NULL) {
    host_of_rank = placement_assign(&verification->placement, source, ranks, error);
    if (host_of_rank == NULL)
      return FALSE;
    layout = platform_source_layout(source);
    layout.host_of_rank = host_of_rank;
    request.layout = &layout;
  }
  return verify_algorithm(&request, outcome, error);
}

/* Appends a count to a list such as "1-4, 8", whose last count was `previous`. */
static void
append_count(GString *list, int previous, int count)
{
  const char *dash = strrchr(list->str, '-');

  if (list->len == 0 || count != previous + 1) {
    g_string_append_printf(list, "%s%d", list->len > 0 ? ", " : "", count);
    return;
  }
  if (dash != NULL && strchr(dash, ',') == NULL)
    g_string_truncate(list, dash - list->str);
  g_string_append_printf(list, "-%d", count);
}

/* Describes the claim's fate, and returns its exit status. */
static int
prove(const Verification *verification, const Claim *claim, GString *text)
{
  g_autoptr(GString) counts = g_string_new(NULL);
  g_autofree char *lacking = NULL;
  int previous = 0;
  int calls = 0;

  for (guint i = 0; i < verification->ranks->len; i++) {
    const int ranks = (int) g_array_index(verification->ranks, gint64, i);
    g_autoptr(GError) flaw = NULL;
    VerifyOutcome outcome = {0};
    if (!prove_on(verification, claim, ranks, &outcome, &flaw)) {
      g_string_append_printf(text, "FAILED: %s", flaw->message);
      return flaw->code;
    }
    if (outcome.proved > 0) {
      append_count(counts, previous, ranks);
      previous = ranks;
    } else if (lacking == NULL) {
      lacking = g_strdup(outcome.lacking);
    }
    calls += outcome.proved;
  }

  if (calls == 0) {
    g_string_append_printf(text, "left out: it needs %s", lacking);
    return claim->variant->from_all ? 0 : ERROR_INPUT;
  }
  g_string_append_printf(text, "ok: %d calls proved on %s ranks", calls, counts->str);
  if (lacking != NULL)
    g_string_append_printf(text, "; it needs %s", lacking);
  return 0;
}

static char *
run_claim(guint task, G_GNUC_UNUSED gpointer loaded, gpointer data)
{
  const Verification *verification = data;
  g_autoptr(JsonObject) report = json_object_new();
  g_autoptr(GString) text = g_string_new(NULL);

  json_object_set_int_member(
      report, "status",
      prove(verification, &g_array_index(verification->claims, Claim, task), text));
  json_object_set_string_member(report, "text", text->str);
  return json_text_from_object(report, 0);
}

static gboolean
finish_claim(guint task, const TaskOutcome *outcome, gpointer data)
{
  Verification *verification = data;
  const Claim *claim = &g_array_index(verification->claims, Claim, task);
  g_autofree char *name =
      g_strconcat(collective_info(claim->collective)->name, " ", claim->variant->label, NULL);
  g_autoptr(JsonObject) report =
      outcome->report != NULL ? json_text_parse("report", outcome->report, NULL) : NULL;
  const int status = report != NULL ? (int) member_number(report, "status") : ERROR_FAILED;

  if (outcome->interrupted && report == NULL)
    return TRUE;
  task_outcome_pass_on(outcome);
  if (report == NULL)
    say_error("%s FAILED: building its schedules crashed; the process %s", name, outcome->death);
  else if (status == ERROR_FAILED)
    say_error("%s", member_string(report, "text"));
  else if (status != 0)
    say_error("%s %s", name, member_string(report, "text"));
  else
    printf("%-44s %s\n", name, member_string(report, "text"));
  /* A flaw matters more than an algorithm that could not be tried. */
  if (status != 0 && verification->status != ERROR_FAILED)
    verification->status = status;
  return TRUE;
}

static int
verify(const Options *options, GError **error)
{
  g_auto(Verification) verification = {.options = options};
  Work work = {.capture = TRUE, .run = run_claim, .finished = finish_claim, .data = &verification};

  if (!workers_parse_jobs(options->jobs, &work.jobs, error) || !read_claims(&verification, error) ||
      !read_machine(&verification, error) || !read_ranks(&verification, error))
    return ERROR_INPUT;

  g_autofree Task *tasks = g_new0(Task, verification.claims->len);
  work.tasks = tasks;
  work.count = verification.claims->len;
  const int signal = workers_run(&work, error);
  return signal > 0 ? EXIT_STATUS_OF_SIGNAL(signal) : verification.status;
}

int
command_verify(char *const *arguments, GError **error)
{
  g_auto(Options) o = {0};
  g_auto(GStrv) protocols = NULL;
  g_autofree char *orders = NULL;
  const GOptionEntry entries[] = {
      OPTION_VALUE("scenario", 0, &o.scenario, "LIST",
                   "collectives [all that have the algorithms]"),
      OPTION_REPEATED("algorithm", &o.algorithms, "LIST", "names, all, auto or FILE.c [all]"),
      OPTION_REPEATED("protocol", &protocols, "LIST",
                      "locks or fences instead: names, all or FILE.c"),
      OPTION_VALUE("ranks", 'n', &o.ranks, "LIST",
                   "numbers of ranks [1.." G_STRINGIFY(
                       VERIFY_DEFAULT_RANKS) "; for protocols " VERIFY_PROTOCOL_RANKS "]"),
      OPTION_VALUE("platform", 0, &o.platform, "PLATFORM", "where they are [several layouts]"),
      OPTION_VALUE("ranks-per-node", 0, &o.ranks_per_node, "N", "ranks on each host [1]"),
      OPTION_VALUE("placement", 0, &o.placement, "NAME", "block, cyclic, random or a host file"),
      OPTION_REPEATED("set", &o.sets, "NAME=VALUE", "a setting, such as coll.radix=3"),
      OPTION_REPEATED("settings", &o.settings_files, "FILE.ini", "settings from a file"),
      OPTION_VALUE("orders", 0, &orders, "N",
                   "the most orders of packets for one test of a protocol [" G_STRINGIFY(
                       VERIFY_PROTOCOL_ORDERS) "]"),
      OPTION_REPEATED("timeline", &o.timelines, "FILE", "draws a protocol's flaw"),
      OPTION_VALUE("jobs", 0, &o.jobs, "N", "algorithms at once [the number of cores]"),
      G_OPTION_ENTRY_NULL,
  };
  const CommandSyntax syntax = {
      .usage = "verify --scenario COLLECTIVE --algorithm LIST [--ranks LIST] [--platform P]",
      .summary =
          "Proves by symbolic execution that algorithms give the right result and cannot "
          "deadlock. With --protocol, tries a lock or fence under every order of its packets.",
      .entries = entries,
  };
  g_auto(GStrv) operands = command_line_parse(&syntax, arguments, error);

  if (operands == NULL)
    return ERROR_INPUT;
  if (protocols != NULL)
    return verify_protocols(&o, protocols, orders, error);
  if (orders != NULL || o.timelines != NULL) {
    error_input(error, "--orders and --timeline are for --protocol");
    return ERROR_INPUT;
  }
  return verify(&o, error);
}
