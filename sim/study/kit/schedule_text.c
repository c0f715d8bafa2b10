#include "sim/study/kit/schedule_text.h"

#include "sim/base/error.h"
#include "sim/nbc_schedules/collective.h"

static void
append_number(GString *text, gint64 number)
{
  g_string_append_printf(text, " %" G_GINT64_FORMAT, number);
}

static void
append_blocks(GString *text, const size_t *offsets, int ranks)
{
  append_number(text, offsets != NULL ? ranks : 0);
  for (int i = 0; offsets != NULL && i < ranks; i++)
    append_number(text, (gint64) (offsets[i + 1] - offsets[i]));
}

static char
letter_of(StepKind kind)
{
  static const char letters[] = {[STEP_SEND] = 's',   [STEP_RECV] = 'r',    [STEP_COPY] = 'c',
                                 [STEP_REDUCE] = '+', [STEP_COMPUTE] = 'w', [STEP_JOIN] = 'j'};
  return kind < G_N_ELEMENTS(letters) ? letters[kind] : '\0';
}

/* All but its successors. */
static void
append_step(GString *text, const Step *step)
{
  const Buf buffers[] = {step->from, step->right, step->to};

  g_string_append_printf(text, "\n%c", letter_of(step->kind));
  append_number(text, step->kind == STEP_COMPUTE ? step->duration : (gint64) step->bytes);
  append_number(text, step->peer);
  append_number(text, step->tag);
  for (gsize i = 0; i < G_N_ELEMENTS(buffers); i++) {
    append_number(text, buffers[i].slot);
    append_number(text, (gint64) buffers[i].offset);
  }
}

static gsize
line_count(const Step *step)
{
  return step->kind == STEP_COPY ? MAX(step_piece_count(step), 1) : 1;
}

/* A scattered copy becomes a chain of plain ones. `lines` has each step's first line. */
static void
append_lines(GString *text, const Schedule *schedule, StepId id, const gint64 *lines)
{
  const Step whole = schedule_step(schedule, id);
  int count = 0;
  const Successor *successors = schedule_successors(schedule, id, &count);

  for (gint64 line = lines[id]; line < lines[id + 1]; line++) {
    Step step = whole;
    if (whole.kind == STEP_COPY && step_piece_count(&whole) > 0) {
      step_piece(&whole, line - lines[id], &step.from, &step.to);
      step.bytes = step.from.length;
    }
    append_step(text, &step);
    if (line + 1 < lines[id + 1])
      g_string_append_printf(text, " 1 %" G_GINT64_FORMAT, line + 1);
  }
  append_number(text, count);
  for (int i = 0; i < count; i++)
    append_number(text, lines[successors[i].step]);
}

gboolean
schedule_text_append(GString *text, const CollArgs *args, guint64 bytes, const char *algorithm,
                     int ranks_per_host, const Schedule *schedule, GError **error)
{
  const int steps = schedule != NULL ? schedule_step_count(schedule) : 0;
  g_autofree gint64 *lines = g_new0(gint64, steps + 1);

  for (StepId id = 0; id < steps; id++) {
    const Step step = schedule_step(schedule, id);
    if (letter_of(step.kind) == '\0')
      return error_input(error, "%s has steps that point-to-point calls cannot do", algorithm);
    lines[id + 1] = lines[id] + (gint64) line_count(&step);
  }
  g_string_append_printf(text, "%s %s %" G_GUINT64_FORMAT " %d",
                         collective_info(args->collective)->name,
                         schedule != NULL ? algorithm : "-", bytes, ranks_per_host);
  append_number(text, (gint64) sched_input(args).length);
  append_number(text, (gint64) sched_output(args).length);
  append_number(text, schedule != NULL ? (gint64) schedule_slot_length(schedule, SLOT_SCRATCH) : 0);
  append_blocks(text, args->send_offsets, args->size);
  append_blocks(text, args->recv_offsets, args->size);
  append_number(text, lines[steps]);
  for (StepId id = 0; id < steps; id++)
    append_lines(text, schedule, id, lines);
  g_string_append_c(text, '\n');
  return TRUE;
}
