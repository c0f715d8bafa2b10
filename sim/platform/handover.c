#include "sim/platform/handover.h"

#include "sim/base/error.h"
#include "sim/platform/simgrid.h"
#include "sim/platform/simgrid_routes.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Past about this many pairs of switches, a sample is tried. */
#define CHECKED_ROUTES 100000
/* Each costs SimGrid an exception. */
#define CHECKED_MISSING_ROUTES 1000

/* What the child was doing when it ended, in memory that it shares with its parent. */
typedef struct {
  enum {
    TRIAL_LOADING,
    TRIAL_ROUTING,
    TRIAL_PASSED
  } stage;
  int source, target;
} Trial;

static char *
descriptor_path(int descriptor)
{
  return g_strdup_printf("/proc/self/fd/%d", descriptor);
}

char *
handover_xml(const char *xml)
{
  const int file = memfd_create("platform", MFD_CLOEXEC);
  g_autofree char *path = descriptor_path(file);
  const gssize length = (gssize) strlen(xml);
  char *complaint =
      write(file, xml, length) == length ? simgrid_load(path) : g_strdup(g_strerror(errno));

  close(file);
  return complaint;
}

static char *
load(const Description *description, const char *xml)
{
  char *complaint = handover_xml(xml);

  for (guint i = 0; complaint == NULL && i < description->hosts->len; i++)
    simgrid_number_host(description_host(description, (int) i)->name);
  return complaint;
}

/* The element that a complaint is about: by its line in the clean copy, or by a name in it. */
static const Element *
find_culprit(const Description *description, const GPtrArray *origins, const char *complaint,
             guint64 line)
{
  if (line >= 1 && line <= origins->len)
    return origins->pdata[line - 1];

  g_auto(GStrv) words = g_strsplit_set(complaint, " '\"()@,:", -1);
  const char *const *names = (const char *const *) words;
  const Element *route = NULL, *named = NULL;
  for (guint i = 0; i < origins->len; i++) {
    const Element *element = origins->pdata[i];
    if (element_has(element, "src") && g_strv_contains(names, element_get(element, "src")) &&
        g_strv_contains(names, element_get(element, "dst")))
      route = element;
    else if (element_has(element, "id") && g_strv_contains(names, element_get(element, "id")))
      named = element;
  }
  return route != NULL ? route : named != NULL ? named : description->top;
}

static gboolean
report_complaint(const Description *description, const GPtrArray *origins, const char *output,
                 GError **error)
{
  g_autofree char *text = g_utf8_make_valid(output, -1);
  g_autoptr(GRegex) pattern =
      g_regex_new("^\\s*(?:\\[[^]]*\\] *)*"              /* the log's time and category */
                  "(?:.*?/proc/self/fd/\\d+:(\\d+): *)?" /* a line of the clean copy */
                  "(?:Invalid XML \\(.*?\\): *)?(.*)",
                  0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;

  g_regex_match(pattern, text, 0, &match);
  g_autofree char *line = g_match_info_fetch(match, 1);
  g_autofree char *cause = g_match_info_fetch(match, 2);
  return element_fail(find_culprit(description, origins, cause, g_ascii_strtoull(line, NULL, 10)),
                      error, "SimGrid cannot load this: %s", *cause != '\0' ? cause : "it crashes");
}

/* A route may be missing, but asking for one must not crash a run. */
static void
try_routes(const Description *description, Trial *trial)
{
  g_autoptr(GArray) leaders = description_switch_leaders(description);
  g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(guint32));
  const int *hosts = (const int *) leaders->data;
  const gsize count = leaders->len;
  const gsize stride = 1 + count * count / CHECKED_ROUTES;
  int missing = 0;

  for (gsize a = 0; a < count; a += stride) {
    for (gsize b = 0; b < count && missing < CHECKED_MISSING_ROUTES; b++) {
      *trial = (Trial){TRIAL_ROUTING, hosts[a], hosts[b]};
      missing += a != b && route_from_simgrid(description, hosts[a], hosts[b], links).is_missing;
    }
  }
}

G_NORETURN static void
run_trial(const Description *description, const char *xml, Trial *trial, int output)
{
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  signal(SIGABRT, SIG_DFL);
  signal(SIGSEGV, SIG_DFL);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);

  const char *complaint = load(description, xml);
  if (complaint != NULL) {
    dprintf(output, "%s\n", complaint);
  } else {
    try_routes(description, trial);
    trial->stage = TRIAL_PASSED;
  }
  _exit(0);
}

static gboolean
judge_trial(const Description *description, const GPtrArray *origins, const Trial *trial,
            int output, GError **error)
{
  if (trial->stage == TRIAL_ROUTING)
    report_missing_route(description, trial->source, trial->target, error);
  if (trial->stage == TRIAL_LOADING) {
    char text[1024] = "";
    report_complaint(description, origins, pread(output, text, sizeof text - 1, 0) > 0 ? text : "",
                     error);
  }
  return trial->stage == TRIAL_PASSED;
}

static gboolean
try_in_child(const Description *description, const char *xml, const GPtrArray *origins,
             GError **error)
{
  Trial *trial =
      mmap(NULL, sizeof *trial, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  const int output = memfd_create("complaints", MFD_CLOEXEC);
  const pid_t child = trial == MAP_FAILED || output < 0 ? -1 : fork();

  if (child == 0)
    run_trial(description, xml, trial, output);
  while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
    ;
  const gboolean passed = child > 0
                              ? judge_trial(description, origins, trial, output, error)
                              : error_input(error, "cannot start a process: %s", g_strerror(errno));
  munmap(trial, sizeof *trial);
  close(output);
  return passed;
}

/* One bare cluster leaves SimGrid nothing to refuse, but for the names of switches' limiters. */
static gboolean
is_fully_checked(const Description *description)
{
  return description->root->children->pdata[0] == description->cluster &&
         !element_has(description->cluster, "limiter_link");
}

gboolean
handover(const Description *description, GError **error)
{
  g_autoptr(GPtrArray) origins = g_ptr_array_new();
  g_autofree char *xml = element_write(description->root, origins);
  if (!is_fully_checked(description) && !try_in_child(description, xml, origins, error))
    return FALSE;

  g_autofree char *complaint = load(description, xml);
  return complaint == NULL || report_complaint(description, origins, complaint, error);
}
