#include "sim/check/findings.h"

#include "sim/check/rules.h"

/* Past this many different findings, new ones are only counted. A deadlock is always kept. */
#define KEPT_LIMIT 200

struct Findings {
  GPtrArray *errors, *warnings; /* Diagnostic */
  GHashTable *by_identity;
  guint64 left_out;
};

/* A finding or a warning. */
typedef Warning Report;

/* The checker's sites know their callers. The library reports a call while it is under way. */
static const GArray *
places_of(const Party *party)
{
  return source_places(source_site_on_stack(party->site));
}

/* Equal for a finding and its repeats. */
static char *
identity_of(const Report *finding)
{
  GString *identity = g_string_new(finding->kind);

  if (finding->parties[0].rank == NO_RANK)
    g_string_append_printf(identity, " %s", finding->parties[0].text);
  for (int i = 0; i < MIN(finding->party_count, IDENTIFYING_PARTIES); i++) {
    const GArray *places = places_of(&finding->parties[i]);
    g_string_append_c(identity, ';');
    for (guint j = 0; j < places->len; j++)
      g_string_append_printf(identity, " %p", (void *) g_array_index(places, SourcePlace, j).line);
  }
  return g_string_free(identity, FALSE);
}

static Diagnostic *
diagnostic_new(const Report *finding, Time time)
{
  Diagnostic *diagnostic = g_new(Diagnostic, 1);

  *diagnostic = (Diagnostic){
      .kind = finding->kind,
      .message = g_strdup(finding->parties[0].text),
      .sites = g_new(DiagnosticSite, finding->party_count),
      .site_count = finding->parties[0].rank == NO_RANK ? 0 : finding->party_count,
      .remedy = g_strdup(finding->remedy),
      .suppression = g_strdup(finding->suppression),
      .time = time,
      .count = 1,
  };
  for (int i = 0; i < diagnostic->site_count; i++) {
    const Party *party = &finding->parties[i];
    const SourceLine *line = source_line(party->site);
    const GArray *places = places_of(party);
    diagnostic->sites[i] =
        (DiagnosticSite){.rank = party->rank,
                         .file = line ? line->file : NULL,
                         .line = line ? line->line : 0,
                         .text = g_strdup(party->text),
                         .callers = places->len > 1 ? &g_array_index(places, SourcePlace, 1) : NULL,
                         .caller_count = MAX((int) places->len - 1, 0)};
  }
  return diagnostic;
}

static void
diagnostic_free(gpointer data)
{
  Diagnostic *diagnostic = data;
  for (int i = 0; i < diagnostic->site_count; i++)
    g_free(diagnostic->sites[i].text);
  g_free(diagnostic->sites);
  g_free(diagnostic->message);
  g_free(diagnostic->remedy);
  g_free(diagnostic->suppression);
  g_free(diagnostic);
}

static void
keep(Findings *findings, GPtrArray *kept, const Report *finding, Time time)
{
  g_autofree char *identity = identity_of(finding);

  Diagnostic *diagnostic = g_hash_table_lookup(findings->by_identity, identity);
  if (diagnostic != NULL) {
    diagnostic->count++;
  } else if (kept->len >= KEPT_LIMIT && finding->kind != rule_info(RULE_DEADLOCK)->name) {
    findings->left_out++;
  } else {
    diagnostic = diagnostic_new(finding, time);
    g_ptr_array_add(kept, diagnostic);
    g_hash_table_insert(findings->by_identity, g_steal_pointer(&identity), diagnostic);
  }
}

static void
on_finding(const Event *event, gpointer data)
{
  Findings *findings = data;
  const Finding *finding = event->finding;
  const RuleInfo *rule = rule_info(finding->rule);
  const Report report = {rule->name, finding->parties, finding->party_count,
                         finding->remedy != NULL ? finding->remedy : rule->remedy,
                         finding->suppression};

  keep(findings, findings->errors, &report, event->time);
}

static void
on_warning(const Event *event, gpointer data)
{
  Findings *findings = data;
  keep(findings, findings->warnings, event->warning, event->time);
}

Findings *
findings_new(EventStream *events)
{
  Findings *findings = g_new0(Findings, 1);
  findings->errors = g_ptr_array_new_with_free_func(diagnostic_free);
  findings->warnings = g_ptr_array_new_with_free_func(diagnostic_free);
  findings->by_identity = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  events_observe(events, EVENT_BIT(EVENT_FINDING), on_finding, findings);
  events_observe(events, EVENT_BIT(EVENT_WARNING), on_warning, findings);
  return findings;
}

void
findings_free(Findings *findings)
{
  g_hash_table_unref(findings->by_identity);
  g_ptr_array_unref(findings->errors);
  g_ptr_array_unref(findings->warnings);
  g_free(findings);
}

guint
findings_count(const Findings *findings)
{
  return findings->errors->len;
}

const Diagnostic *
findings_get(const Findings *findings, guint index)
{
  return g_ptr_array_index(findings->errors, index);
}

guint
findings_warning_count(const Findings *findings)
{
  return findings->warnings->len;
}

const Diagnostic *
findings_warning(const Findings *findings, guint index)
{
  return g_ptr_array_index(findings->warnings, index);
}

static void
begin_line(GString *text, const DiagnosticSite *site, const char *severity)
{
  if (site != NULL && site->file != NULL)
    g_string_append_printf(text, "%s:%d: %s: ", site->file, site->line, severity);
  else
    g_string_append_printf(text, "simulate: %s: ", severity);
}

static void
append_callers(GString *text, const DiagnosticSite *site)
{
  for (int i = 0; site != NULL && i < site->caller_count; i++) {
    const SourcePlace *caller = &site->callers[i];
    g_string_append_printf(text, "%s:%d: note:   called from %s\n", caller->line->file,
                           caller->line->line,
                           caller->function != NULL ? caller->function : "here");
  }
}

static void
append_diagnostic(GString *text, const Diagnostic *diagnostic, const char *severity)
{
  const DiagnosticSite *first = diagnostic->site_count > 0 ? &diagnostic->sites[0] : NULL;

  begin_line(text, first, severity);
  g_string_append_printf(text, "%s [%s]\n", diagnostic->message, diagnostic->kind);
  append_callers(text, first);
  for (int i = 1; i < diagnostic->site_count; i++) {
    begin_line(text, &diagnostic->sites[i], "note");
    g_string_append_printf(text, "%s\n", diagnostic->sites[i].text);
    append_callers(text, &diagnostic->sites[i]);
  }
  if (diagnostic->count > 1 && first != NULL) {
    begin_line(text, first, "note");
    g_string_append_printf(text, "found %" G_GUINT64_FORMAT " times; this was the first\n",
                           diagnostic->count);
  }
  if (diagnostic->remedy != NULL) {
    begin_line(text, first, "note");
    g_string_append_printf(text, "to mend it: %s\n", diagnostic->remedy);
  }
  if (diagnostic->suppression != NULL) {
    begin_line(text, first, "note");
    g_string_append_printf(text, "to leave it out, give --suppress a file with the line: %s\n",
                           diagnostic->suppression);
  }
}

char *
findings_format(const Findings *findings)
{
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < findings_warning_count(findings); i++)
    append_diagnostic(text, findings_warning(findings, i), "warning");
  for (guint i = 0; i < findings_count(findings); i++)
    append_diagnostic(text, findings_get(findings, i), "error");
  if (findings->left_out > 0)
    g_string_append_printf(text, "simulate: note: %" G_GUINT64_FORMAT " more are not shown\n",
                           findings->left_out);
  return g_string_free(text, FALSE);
}
