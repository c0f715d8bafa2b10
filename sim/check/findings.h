/* Collects the findings and the warnings of a run, whoever reports them. Those of one kind at the
 * same lines, with the same callers, count as repeats of the first. */
#pragma once

#include "sim/base/event.h"
#include "sim/check/source_lines.h"

typedef struct Findings Findings;

typedef struct {
  int rank;
  const char *file; /* NULL, with line 0, if it is not known */
  int line;
  char *text;
  const SourcePlace *callers; /* upwards, as far as main */
  int caller_count;
} DiagnosticSite;

typedef struct {
  const char *kind; /* the name of the rule, or the kind of warning */
  char *message;
  DiagnosticSite *sites; /* none in a warning about the whole run */
  int site_count;
  char *remedy;      /* a warning may have none */
  char *suppression; /* or NULL */
  Time time;         /* of the first */
  guint64 count;     /* with the repeats */
} Diagnostic;

/* Observes the stream, which must not emit a finding once this is freed. */
Findings *findings_new(EventStream *events);
void findings_free(Findings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)

/* In the order in which they were first found. A run that has any exits with ERROR_MISUSE. */
guint findings_count(const Findings *findings);
const Diagnostic *findings_get(const Findings *findings, guint index);

guint findings_warning_count(const Findings *findings);
const Diagnostic *findings_warning(const Findings *findings, guint index);

/* All of them, the warnings first, as a compiler would print them, each line ended; "" if there are
 * none. */
char *findings_format(const Findings *findings);
