#include "sim/study/exploration/guided_run.h"

#include "sim/base/error.h"
#include "sim/check/source_lines.h"
#include "sim/study/exploration/races.h"

/* Of a longer story, only the end is printed. */
#define CHOICES_PRINTED 60

static struct {
  GArray *guide;
  GuidedPurpose purpose;
  Chooser *chooser;
  GArray *story;
} guided;

void
guided_run_set(GArray *guide, GuidedPurpose purpose)
{
  g_clear_pointer(&guided.guide, g_array_unref);
  g_clear_pointer(&guided.chooser, chooser_free);
  if (guide == NULL)
    return;
  guided.guide = g_array_ref(guide);
  guided.purpose = purpose;
  /* The scheduler makes these choices in its own way. */
  guided.chooser = chooser_new(&(ChooserConfig){.fixed_kinds = G_MAXUINT32});
}

Chooser *
guided_run_chooser(void)
{
  return guided.chooser;
}

static char *
place_of(const Told *told)
{
  const SourceLine *line = source_line(told->site);
  return line != NULL ? g_strdup_printf("%s:%d", line->file, line->line) : NULL;
}

void
guided_run_mark_choices(Trace *trace)
{
  for (guint i = 0; guided.story != NULL && i < guided.story->len; i++) {
    const Told *told = &g_array_index(guided.story, Told, i);
    g_autofree char *place = place_of(told);
    const Mark mark = {.time = told->time,
                       .rank = told->rank,
                       .number = (int) i + 1,
                       .place = place != NULL ? trace_text(trace, "%s", place) : NULL,
                       .text = trace_text(trace, "rank %d: %s", told->rank, told->text)};
    g_array_append_val(trace->choices, mark);
  }
}

static void
tell_story(const RunContext *context)
{
  const guint count = guided.story->len, first = count - MIN(count, CHOICES_PRINTED);
  JsonArray *choices = json_array_new();

  if (count > 0)
    g_string_append(context->explanation, "The choices of this execution:\n");
  if (first > 0)
    g_string_append_printf(context->explanation, "  (the first %u are in --output's file)\n",
                           first);
  for (guint i = 0; i < count; i++) {
    const Told *told = &g_array_index(guided.story, Told, i);
    const SourceLine *line = source_line(told->site);
    g_autofree char *place = place_of(told);
    JsonObject *choice = json_object_new();

    json_object_set_int_member(choice, "rank", told->rank);
    json_object_set_string_member(choice, "text", told->text);
    if (line != NULL) {
      json_object_set_string_member(choice, "file", line->file);
      json_object_set_int_member(choice, "line", line->line);
    }
    json_array_add_object_element(choices, choice);
    if (i >= first)
      g_string_append_printf(context->explanation, "%3u. %s%srank %d: %s\n", i + 1,
                             place != NULL ? place : "", place != NULL ? ": " : "", told->rank,
                             told->text);
  }
  json_object_set_array_member(context->fields, "choices", choices);
}

static void
report_steps(const RunContext *context, Course course)
{
  const GuidedOutcome outcome = {course, execution->gaps};
  g_autoptr(GArray) reversals = course == COURSE_TOO_LONG ? steps_new() : races_reverse();
  g_autoptr(GByteArray) bytes = g_byte_array_new();

  g_byte_array_append(bytes, (const guint8 *) &outcome, sizeof outcome);
  steps_pack(execution->steps, bytes);
  steps_pack(reversals, bytes);

  g_autofree char *text = g_base64_encode(bytes->data, bytes->len);
  json_object_set_string_member(context->fields, GUIDED_FIELD, text);
}

static gpointer
attach(const RunContext *context)
{
  if (guided.guide == NULL)
    return NULL;
  scheduler_begin(context->job, guided.guide);
  return &guided;
}

static gboolean
finish(gpointer state, const RunContext *context, GError **error)
{
  if (state == NULL)
    return TRUE;
  const Course course = scheduler_course();

  if (guided.purpose == GUIDED_SEARCH)
    report_steps(context, course);
  if (guided.purpose != GUIDED_REPLAY)
    return TRUE;
  guided.story = races_tell();
  tell_story(context);
  /* A failure may well come before the guide's last move. */
  if (course == COURSE_FOLLOWED || (course == COURSE_STRAYED && context->failure != NULL) ||
      context->sweep->options->replay == NULL)
    return TRUE;
  return error_input(error,
                     "the run did not come to the choices in %s: the program or its arguments "
                     "have changed; use --explore all again",
                     context->sweep->options->replay);
}

static void
release(G_GNUC_UNUSED gpointer state)
{
  g_clear_pointer(&guided.story, g_array_unref);
  scheduler_end();
}

const RunObserver guided_run_observer = {.attach = attach, .finish = finish, .release = release};
