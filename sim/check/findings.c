#include "sim/check/findings.h"

#include "sim/check/rules.h"
#include "sim/check/source_lines.h"

/* Past this many different findings, new ones are only counted. A deadlock is always kept. */
#define KEPT_LIMIT 200

typedef struct {
  Rule rule;
  const SourceLine *lines[IDENTIFYING_PARTIES];
} Identity;

struct Findings {
  GPtrArray *diagnostics;
  GHashTable *by_identity;
  guint64 left_out;
};

static guint
identity_hash(gconstpointer key)
{
  const Identity *identity = key;
  guint hash = identity->rule;
  for (int i = 0; i < IDENTIFYING_PARTIES; i++)
    hash = hash * 31 + g_direct_hash(identity->lines[i]);
  return hash;
}

static gboolean
identity_equal(gconstpointer a, gconstpointer b)
{
  const Identity *one = a, *other = b;
  return one->rule == other->rule && memcmp(one->lines, other->lines, sizeof one->lines) == 0;
}

static Diagnostic *
diagnostic_new(const Finding *finding, Time time)
{
  Diagnostic *diagnostic = g_new(Diagnostic, 1);
  *diagnostic = (Diagnostic){
      .rule = finding->rule,
      .sites = g_new(DiagnosticSite, finding->party_count),
      .site_count = finding->party_count,
      .remedy = g_strdup(finding->remedy ? finding->remedy : rule_info(finding->rule)->remedy),
      .time = time,
      .count = 1,
  };
  for (int i = 0; i < finding->party_count; i++) {
    const Party *party = &finding->parties[i];
    const SourceLine *line = source_line(party->site);
    diagnostic->sites[i] = (DiagnosticSite){party->rank, line ? line->file : NULL,
                                            line ? line->line : 0, g_strdup(party->text)};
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
  g_free(diagnostic->remedy);
  g_free(diagnostic);
}

static void
on_finding(const Event *event, gpointer data)
{
  Findings *findings = data;
  const Finding *finding = event->finding;
  Identity identity = {.rule = finding->rule};

  g_assert(finding->party_count > 0);
  for (int i = 0; i < MIN(finding->party_count, IDENTIFYING_PARTIES); i++)
    identity.lines[i] = source_line(finding->parties[i].site);

  Diagnostic *diagnostic = g_hash_table_lookup(findings->by_identity, &identity);
  if (diagnostic != NULL) {
    diagnostic->count++;
  } else if (findings->diagnostics->len >= KEPT_LIMIT && finding->rule != RULE_DEADLOCK) {
    findings->left_out++;
  } else {
    diagnostic = diagnostic_new(finding, event->time);
    g_ptr_array_add(findings->diagnostics, diagnostic);
    g_hash_table_insert(findings->by_identity, g_memdup2(&identity, sizeof identity), diagnostic);
  }
}

Findings *
findings_new(EventStream *events)
{
  Findings *findings = g_new0(Findings, 1);
  findings->diagnostics = g_ptr_array_new_with_free_func(diagnostic_free);
  findings->by_identity = g_hash_table_new_full(identity_hash, identity_equal, g_free, NULL);
  events_observe(events, EVENT_BIT(EVENT_FINDING), on_finding, findings);
  return findings;
}

void
findings_free(Findings *findings)
{
  g_hash_table_unref(findings->by_identity);
  g_ptr_array_unref(findings->diagnostics);
  g_free(findings);
}

guint
findings_count(const Findings *findings)
{
  return findings->diagnostics->len;
}

const Diagnostic *
findings_get(const Findings *findings, guint index)
{
  return g_ptr_array_index(findings->diagnostics, index);
}

static void
begin_line(GString *text, const DiagnosticSite *site, const char *severity)
{
  if (site->file != NULL)
    g_string_append_printf(text, "%s:%d: %s: ", site->file, site->line, severity);
  else
    g_string_append_printf(text, "simulate: %s: ", severity);
}

static void
append_diagnostic(GString *text, const Diagnostic *diagnostic)
{
  const DiagnosticSite *first = &diagnostic->sites[0];

  begin_line(text, first, "error");
  g_string_append_printf(text, "%s [%s]\n", first->text, rule_info(diagnostic->rule)->name);
  for (int i = 1; i < diagnostic->site_count; i++) {
    begin_line(text, &diagnostic->sites[i], "note");
    g_string_append_printf(text, "%s\n", diagnostic->sites[i].text);
  }
  if (diagnostic->count > 1) {
    begin_line(text, first, "note");
    g_string_append_printf(text, "found %" G_GUINT64_FORMAT " times; this was the first\n",
                           diagnostic->count);
  }
  begin_line(text, first, "note");
  g_string_append_printf(text, "to mend it: %s\n", diagnostic->remedy);
}

char *
findings_format(const Findings *findings)
{
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < findings_count(findings); i++)
    append_diagnostic(text, findings_get(findings, i));
  if (findings->left_out > 0)
    g_string_append_printf(text, "simulate: note: %" G_GUINT64_FORMAT " more are not shown\n",
                           findings->left_out);
  return g_string_free(text, FALSE);
}
