/* Placing the checker's findings, and a rank's failure, in a trace. */
#include "sim/check/rules.h"
#include "sim/trace/record/parts.h"
#include "sim/trace/record/sketch.h"

/* Those of one rule at the same lines are one finding, as they are in the diagnostics. */
static int
number_of(Sketch *sketch, const Finding *finding)
{
  GString *identity = g_string_new(rule_info(finding->rule)->name);

  for (int i = 0; i < MIN(finding->party_count, IDENTIFYING_PARTIES); i++) {
    const char *place = sketch_line(sketch, source_line(finding->parties[i].site));
    g_string_append_printf(identity, "\n%s", place != NULL ? place : "");
  }

  int number = GPOINTER_TO_INT(g_hash_table_lookup(sketch->findings, identity->str));
  if (number == 0)
    number = (int) g_hash_table_size(sketch->findings) + 1;
  g_hash_table_insert(sketch->findings, g_string_free(identity, FALSE), GINT_TO_POINTER(number));
  return number;
}

/* Of a finding's repeats, a rank's first as the culprit and its first in a note are marked. */
static gboolean
is_new(Sketch *sketch, const Mark *mark)
{
  const guint64 key = (guint64) mark->number << 33 | (guint64) mark->rank << 1 | mark->is_note;
  return g_hash_table_add(sketch->marked, GSIZE_TO_POINTER(key));
}

void
marks_add(Sketch *sketch, const Event *event)
{
  const Finding *finding = event->finding;
  const int known = (int) g_hash_table_size(sketch->findings);
  const int number = number_of(sketch, finding);

  for (int i = 0; i < finding->party_count; i++) {
    const Party *party = &finding->parties[i];
    Mark mark = {.time = party->time,
                 .rank = party->rank,
                 .number = number,
                 .is_note = i > 0,
                 .is_repeat = number <= known,
                 .rule = rule_info(finding->rule)->name,
                 .place = sketch_line(sketch, source_line(party->site))};

    if (party->rank < 0 || (!is_new(sketch, &mark) && mark.is_repeat))
      continue;
    mark.text = trace_text(sketch->trace, "%s", party->text);
    if (!mark.is_note)
      mark.remedy =
          trace_text(sketch->trace, "%s",
                     finding->remedy != NULL ? finding->remedy : rule_info(finding->rule)->remedy);
    g_array_append_val(sketch->trace->marks, mark);
  }
}

void
sketch_blame(Sketch *sketch, int rank, Time end, const char *reason)
{
  const RankSketch *culprit = sketch_rank(sketch, rank);
  const Mark mark = {.time = culprit != NULL && culprit->has_ended ? culprit->free_since : end,
                     .rank = rank,
                     .number = (int) g_hash_table_size(sketch->findings) + 1,
                     .rule = "failure",
                     .text = trace_text(sketch->trace, "%s", reason)};

  g_array_append_val(sketch->trace->marks, mark);
}
