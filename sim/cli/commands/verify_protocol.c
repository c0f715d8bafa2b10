/* Each test program gets a process of its own. */
#include "sim/cli/commands/verify_protocol.h"

#include <stdio.h>

#include "sim/base/error.h"
#include "sim/base/output_file.h"
#include "sim/cli/commands/commands.h"
#include "sim/program/user_protocol.h"
#include "sim/study/input/assignments.h"
#include "sim/study/input/value_list.h"
#include "sim/study/messages.h"
#include "sim/study/protocols/proof.h"
#include "sim/study/results/json_text.h"
#include "sim/study/workers/workers.h"
#include "tools/plot/timeline/timeline.h"

static const struct {
  const char *name, *setting;
  GPtrArray *(*programs_new)(int ranks);
} kinds[] = {{"lock", "rma.lock", lock_programs_new}, {"fence", "rma.fence", fence_programs_new}};

/* One protocol, on one number of ranks. */
typedef struct {
  ProofRequest request;
  const GPtrArray *programs;
  guint first; /* the program of task 0 */
  guint64 orders;
  guint cut;
  gboolean tells; /* of a flaw */
  int status;
} Claim;

static char *
run_program(guint task, G_GNUC_UNUSED gpointer loaded, gpointer data)
{
  Claim *claim = data;
  g_autoptr(JsonObject) report = json_object_new();
  g_autoptr(GError) flaw = NULL;
  ProofOutcome outcome = {0};

  claim->request.program = claim->programs->pdata[claim->first + task];
  protocol_prove(&claim->request, &outcome, &flaw);
  json_object_set_int_member(report, "status", flaw != NULL ? flaw->code : 0);
  json_object_set_string_member(report, "flaw", flaw != NULL ? flaw->message : "");
  json_object_set_int_member(report, "orders", (gint64) outcome.orders);
  json_object_set_int_member(report, "cut", outcome.was_cut);
  return json_text_from_object(report, 0);
}

static gboolean
finish_program(guint task, const TaskOutcome *outcome, gpointer data)
{
  Claim *claim = data;
  g_autoptr(JsonObject) report =
      outcome->report != NULL ? json_text_parse("report", outcome->report, NULL) : NULL;

  if (outcome->interrupted && report == NULL)
    return TRUE;
  claim->status = report != NULL ? (int) member_number(report, "status") : ERROR_FAILED;
  if (claim->status == 0) {
    claim->orders += (guint64) member_number(report, "orders");
    claim->cut += (guint) member_number(report, "cut");
    return TRUE;
  }
  claim->first += task;
  if (!claim->tells)
    return FALSE;
  task_outcome_pass_on(outcome);
  if (report == NULL)
    say_error("%s FAILED: the process %s", claim->request.title, outcome->death);
  else if (claim->status == ERROR_FAILED)
    say_error("%s FAILED: %s", claim->request.title, member_string(report, "flaw"));
  else
    say_error("%s", member_string(report, "flaw"));
  return FALSE;
}

static void
say_success(const Claim *claim, int ranks)
{
  printf("%-44s ", claim->request.title);
  if (ranks > PROGRAMS_EXHAUSTIVE_RANKS)
    printf("ok: %" G_GUINT64_FORMAT " seeded orders of %u programs\n", claim->orders,
           claim->programs->len);
  else if (claim->cut == 0)
    printf("ok: every order of %u programs, in %" G_GUINT64_FORMAT " executions\n",
           claim->programs->len, claim->orders);
  else
    printf("no flaw in %" G_GUINT64_FORMAT " executions, but not every order: %u of %u programs "
           "have more than --orders %" G_GUINT64_FORMAT "\n",
           claim->orders, claim->cut, claim->programs->len, claim->request.order_limit);
  fflush(stdout);
}

/* Only the first program that fails may write the timelines, so that one is run again. */
static int
prove_on(ProofRequest request, const GPtrArray *programs, int jobs, GError **error)
{
  Claim claim = {.request = request, .programs = programs, .tells = request.timelines == NULL};
  g_autofree Task *tasks = g_new0(Task, programs->len);
  Work work = {.tasks = tasks,
               .count = programs->len,
               .jobs = jobs,
               .capture = TRUE,
               .run = run_program,
               .finished = finish_program,
               .data = &claim};

  claim.request.timelines = NULL;
  int signal = workers_run(&work, error);
  if (signal == 0 && claim.status != 0 && !claim.tells) {
    claim.request = request;
    claim.tells = TRUE;
    work.count = 1;
    signal = workers_run(&work, error);
  }
  if (signal != 0)
    return signal > 0 ? EXIT_STATUS_OF_SIGNAL(signal) : ERROR_FAILED;
  if (claim.status == 0)
    say_success(&claim, ((const TestProgram *) programs->pdata[0])->ranks);
  return claim.status;
}

typedef struct {
  gsize kind;
  const char *name;
} Subject;

/* Adds each lock and fence that the name stands for. */
static gboolean
add_subjects(GArray *subjects, const char *name, GError **error)
{
  const guint before = subjects->len;
  const gboolean is_all = g_ascii_strcasecmp(name, "all") == 0,
                 is_file = g_str_has_suffix(name, ".c");
  g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(0, NULL, TRUE);

  if (is_file && !user_protocol_load(name, error))
    return FALSE;
  for (gsize kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
    g_auto(GStrv) choices = g_strsplit(setting_find(kinds[kind].setting, NULL)->choices, "|", -1);
    for (char **choice = choices; *choice != NULL; choice++) {
      const Subject subject = {kind, g_intern_string(*choice)};
      g_ptr_array_add(known, (gpointer) subject.name);
      if (is_all ? !g_str_has_suffix(*choice, ".c")
                 : (is_file ? strcmp : g_ascii_strcasecmp)(*choice, name) == 0)
        g_array_append_val(subjects, subject);
    }
  }
  return subjects->len > before ||
         error_unknown_name(error, "protocol", name, (const char *const *) known->pdata);
}

static GArray *
read_subjects(char *const *lists, GError **error)
{
  g_autoptr(GArray) subjects = g_array_new(FALSE, FALSE, sizeof(Subject));

  for (; *lists != NULL; lists++) {
    g_auto(GStrv) names = list_of_names(*lists, error);
    if (names == NULL)
      return NULL;
    for (char **name = names; *name != NULL; name++)
      if (!add_subjects(subjects, *name, error))
        return NULL;
  }
  return g_steal_pointer(&subjects);
}

static gboolean
check_options(const Options *options, const char *orders, gint64 *limit, GError **error)
{
  if (options->scenario != NULL || options->algorithms != NULL || options->platform != NULL ||
      options->placement != NULL || options->ranks_per_node != NULL)
    return error_input(error,
                       "--protocol brings its own programs and hosts; of the other options it "
                       "takes only --ranks, --set, --settings, --orders, --timeline and --jobs");
  for (char **path = options->timelines; path != NULL && *path != NULL; path++)
    if (!timeline_check_name(*path, error) || !output_file_check(*path, error))
      return FALSE;
  if (orders == NULL || units_parse_integer(orders, 1, G_MAXINT, limit, error))
    return TRUE;
  g_prefix_error(error, "--orders: ");
  return FALSE;
}

/* Stops at the first flaw. */
static int
prove_all(const GArray *subjects, const GArray *ranks, ProofRequest request, int jobs,
          GError **error)
{
  const Settings given = *request.settings;
  int status = 0;

  for (guint i = 0; status == 0 && i < subjects->len * ranks->len; i++) {
    const Subject *subject = &g_array_index(subjects, Subject, i / ranks->len);
    const int count = (int) g_array_index(ranks, gint64, i % ranks->len);
    g_autoptr(GPtrArray) programs = kinds[subject->kind].programs_new(count);
    g_autofree char *title =
        g_strdup_printf("%s %s on %d ranks", kinds[subject->kind].name, subject->name, count);
    Settings settings = given;

    settings_set(&settings, kinds[subject->kind].setting, subject->name, NULL);
    request.settings = &settings;
    request.title = title;
    status = prove_on(request, programs, jobs, error);
  }
  return status;
}

int
verify_protocols(const Options *options, char *const *lists, const char *orders, GError **error)
{
  gint64 limit = VERIFY_PROTOCOL_ORDERS;
  Settings settings;
  int jobs;

  if (!check_options(options, orders, &limit, error) ||
      !workers_parse_jobs(options->jobs, &jobs, error))
    return ERROR_INPUT;
  g_autoptr(GArray) ranks = list_of_integers(
      options->ranks != NULL ? options->ranks : VERIFY_PROTOCOL_RANKS, 2, WORLD_MAX_RANKS, error);
  if (ranks == NULL) {
    g_prefix_error(error, "--ranks: ");
    return ERROR_INPUT;
  }
  g_autoptr(GArray) subjects = read_subjects(lists, error);
  g_autoptr(GPtrArray) assignments =
      subjects != NULL ? assignments_read(options->settings_files, options->sets, error) : NULL;
  settings_init(&settings);
  if (assignments == NULL || !assignments_apply(assignments, &settings, error))
    return ERROR_INPUT;
  return prove_all(
      subjects, ranks,
      (ProofRequest){.settings = &settings, .order_limit = limit, .timelines = options->timelines},
      jobs, error);
}
