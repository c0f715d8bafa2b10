/* After its title, a file has a line of numbers for each move: the fields of the Move, and then how
 * far each rank must have come. */
#include "sim/study/exploration/replay_file.h"

#include "sim/base/error.h"
#include "sim/base/output_file.h"
#include "sim/base/text_file.h"

#define TITLE "Fencepost replay, format 1, ranks "
#define LAST_LINE "end"
#define MOVE_FIELDS 9
#define SIZE_LIMIT (64 << 20)

gboolean
replay_file_write(const char *path, const GArray *guide, int ranks, GError **error)
{
  g_autoptr(GString) text = g_string_new(NULL);

  g_string_printf(text, TITLE "%d\n", ranks);
  for (guint i = 0; i < guide->len; i++) {
    const Step *step = step_at(guide, i);
    const Move *move = &step->move;
    const gint64 fields[MOVE_FIELDS] = {move->kind,
                                        move->rank,
                                        move->serial,
                                        move->answer,
                                        move->writes,
                                        (gint64) move->object,
                                        (gint64) move->commutes,
                                        move->first,
                                        move->end};
    for (int field = 0; field < MOVE_FIELDS + ranks; field++)
      g_string_append_printf(text, "%s%" G_GINT64_FORMAT, field > 0 ? " " : "",
                             field < MOVE_FIELDS ? fields[field]
                                                 : (gint64) step->past.words[field - MOVE_FIELDS]);
    g_string_append_c(text, '\n');
  }
  g_string_append(text, LAST_LINE "\n");
  return output_file_write(path, text->str, (gssize) text->len, error);
}

static gboolean
read_step(const char *line, int ranks, GArray *guide)
{
  g_auto(GStrv) words = g_strsplit(line, " ", -1);
  g_autofree gint64 *n = g_new0(gint64, MOVE_FIELDS + ranks);

  if (g_strv_length(words) != (guint) (MOVE_FIELDS + ranks))
    return FALSE;
  for (int i = 0; words[i] != NULL; i++)
    if (!g_ascii_string_to_signed(words[i], 10, G_MININT64, G_MAXINT64, &n[i], NULL))
      return FALSE;
  if (n[0] < 0 || n[0] >= MOVE_KIND_COUNT || n[1] < 0 || n[1] >= ranks)
    return FALSE;
  const Step step = {.move = {(MoveKind) n[0], (int) n[1], (guint) n[2], (int) n[3], n[4] != 0,
                              (guint64) n[5], (guint64) n[6], n[7], n[8]},
                     .past = past_new(ranks)};
  memcpy(step.past.words, &n[MOVE_FIELDS], ranks * sizeof *n);
  g_array_append_val(guide, step);
  return TRUE;
}

GArray *
replay_file_read(const char *path, int ranks, GError **error)
{
  g_autofree char *text = text_file_read(path, SIZE_LIMIT, error);
  g_autofree char *title = g_strdup_printf(TITLE "%d", ranks);
  g_autoptr(GArray) guide = steps_new();

  if (text == NULL)
    return NULL;
  g_auto(GStrv) lines = g_strsplit(g_strstrip(text), "\n", -1);
  if (!g_str_has_prefix(text, TITLE)) {
    error_input(error, "%s is not a file that --explore all wrote", path);
    return NULL;
  }
  if (!g_str_equal(g_strstrip(lines[0]), title)) {
    error_input(error, "%s is of %s ranks, and this run has %d", path, lines[0] + strlen(TITLE),
                ranks);
    return NULL;
  }
  for (int i = 1; lines[i] != NULL; i++) {
    if (g_str_equal(g_strstrip(lines[i]), LAST_LINE))
      return g_steal_pointer(&guide);
    if (*lines[i] != '\0' && !read_step(lines[i], ranks, guide)) {
      error_input(error, "%s:%d: this line is damaged", path, i + 1);
      return NULL;
    }
  }
  error_input(error, "%s is cut short", path);
  return NULL;
}
