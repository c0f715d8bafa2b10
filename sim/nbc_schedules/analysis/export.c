#include "sim/nbc_schedules/analysis/export.h"

#include "sim/base/error.h"
#include "sim/nbc_schedules/analysis/schedule_set.h"

typedef void (*EdgeWriter)(GString *text, int rank, StepId from, StepId to);

static void
append_dependencies(GString *text, const Schedule *schedule, int rank, EdgeWriter write)
{
  for (StepId id = 0; id < schedule_step_count(schedule); id++) {
    int count;
    const Successor *successors = schedule_successors(schedule, id, &count);
    for (int i = 0; i < count; i++)
      write(text, rank, id, (StepId) successors[i].step);
  }
}

/* ---- GOAL ---- */

static Time
local_time(const Step *step, StepTimer timer)
{
  if (step->kind == STEP_COPY || step->kind == STEP_REDUCE)
    return timer.time_of(step, timer.data);
  return step->duration;
}

static void
append_goal_step(GString *text, StepId id, const Step *step, StepTimer timer)
{
  if (step->kind == STEP_SEND || step->kind == STEP_RECV)
    g_string_append_printf(text, "l%d: %s %zub %s %d tag %d\n", id, step_kind_name(step->kind),
                           step->bytes, step->kind == STEP_SEND ? "to" : "from", step->peer,
                           step->tag);
  else
    g_string_append_printf(text, "l%d: calc %" G_GINT64_FORMAT "\n", id,
                           (local_time(step, timer) + TIME_NS / 2) / TIME_NS);
}

static void
append_goal_edge(GString *text, int rank G_GNUC_UNUSED, StepId from, StepId to)
{
  g_string_append_printf(text, "l%d requires l%d\n", to, from);
}

char *
schedule_export_goal(const CollAlgorithm *algorithm, const CallSource *call, StepTimer timer,
                     GError **error)
{
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_append_printf(text, "num_ranks %d\n", call->size);

  for (int rank = 0; rank < call->size; rank++) {
    const CollArgs args = call_source_args(call, rank);
    g_autoptr(Schedule) schedule = schedule_build(algorithm, &args, error);
    if (schedule == NULL)
      return NULL;
    g_string_append_printf(text, "\nrank %d {\n", rank);
    for (StepId id = 0; id < schedule_step_count(schedule); id++) {
      const Step step = schedule_step(schedule, id);
      if (step.kind > STEP_JOIN) {
        error_input(error, "GOAL has no %s step, which %s uses; a .dot file can show it",
                    step_kind_name(step.kind), algorithm->name);
        return NULL;
      }
      append_goal_step(text, id, &step, timer);
    }
    append_dependencies(text, schedule, rank, append_goal_edge);
    g_string_append(text, "}\n");
  }
  return g_string_free(g_steal_pointer(&text), FALSE);
}

/* ---- Graphviz ---- */

static void
append_dot_step(GString *text, StepRef ref, const Step *step)
{
  static const char *const colours[] = {
      [STEP_SEND] = "#a6d4f2",   [STEP_RECV] = "#f5d48f",    [STEP_COPY] = "#e4e4e4",
      [STEP_REDUCE] = "#9fdcc6", [STEP_COMPUTE] = "#e8c4d8", [STEP_PUT] = "#a6d4f2",
      [STEP_GET] = "#f5d48f",    [STEP_SIGNAL] = "#dcedf9",  [STEP_WAIT] = "#fbeed3",
      [STEP_SWITCH] = "#9fdcc6"};
  g_string_append_printf(text, "    r%d_%d [", ref.rank, ref.id);
  if (step->kind == STEP_JOIN) {
    g_string_append(text, "shape=point];\n");
    return;
  }
  g_autofree char *amount = step->kind == STEP_COMPUTE ? units_format_time(step->duration)
                                                       : units_format_bytes(step->bytes);
  g_string_append_printf(text, "label=\"%d: %s\\n%s", ref.id, step_kind_name(step->kind), amount);
  const gboolean goes_out =
      step->kind == STEP_SEND || step->kind == STEP_PUT || step->kind == STEP_SIGNAL;
  if (step->peer >= 0 && step->kind != STEP_SWITCH)
    g_string_append_printf(text, " %s %d", goes_out ? "to" : "from", step->peer);
  g_string_append_printf(text, "\", fillcolor=\"%s\"];\n", colours[step->kind]);
}

static void
append_dot_edge(GString *text, int rank, StepId from, StepId to)
{
  g_string_append_printf(text, "    r%d_%d -> r%d_%d;\n", rank, from, rank, to);
}

static void
append_dot_rank(GString *text, const ScheduleSet *set, int rank)
{
  g_string_append_printf(text, "  subgraph cluster_%d {\n    label=\"rank %d\";\n", rank, rank);
  for (StepRef ref = {rank, 0}; ref.id < schedule_step_count(set->schedules[rank]); ref.id++) {
    const Step step = schedule_set_step(set, ref);
    append_dot_step(text, ref, &step);
  }
  append_dependencies(text, set->schedules[rank], rank, append_dot_edge);
  g_string_append(text, "  }\n");
}

static void
append_dot_messages(GString *text, const ScheduleSet *set, int rank)
{
  for (StepRef ref = {rank, 0}; ref.id < schedule_step_count(set->schedules[rank]); ref.id++)
    if (schedule_set_step(set, ref).kind == STEP_SEND ||
        schedule_set_step(set, ref).kind == STEP_SIGNAL) {
      const StepRef receive = schedule_set_partner(set, ref);
      g_string_append_printf(text, "  r%d_%d -> r%d_%d;\n", rank, ref.id, receive.rank, receive.id);
    }
}

char *
schedule_export_dot(const CollAlgorithm *algorithm, const CallSource *call, GError **error)
{
  g_autoptr(ScheduleSet) set = schedule_set_new(algorithm, call, error);
  if (set == NULL)
    return NULL;

  GString *text = g_string_new("digraph schedule {\n");
  g_string_append_printf(text, "  label=\"%s, %s, %d ranks (dashed: messages)\";\n",
                         collective_info(call_source_args(call, 0).collective)->name,
                         algorithm->name, call->size);
  g_string_append(text, "  labelloc=t;\n  newrank=true;\n  fontname=sans;\n"
                        "  node [shape=box, style=filled, fontname=sans, fontsize=10];\n");
  for (int rank = 0; rank < call->size; rank++)
    append_dot_rank(text, set, rank);
  g_string_append(text, "  edge [style=dashed, color=\"#0072b2\"];\n");
  for (int rank = 0; rank < call->size; rank++)
    append_dot_messages(text, set, rank);
  g_string_append(text, "}\n");
  return g_string_free(text, FALSE);
}
