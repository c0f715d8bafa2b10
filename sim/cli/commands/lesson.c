/* `simulate lesson`: lists the lessons, or copies one's program to the current folder. */
#include <stdio.h>

#include "sim/base/error.h"
#include "sim/base/install_paths.h"
#include "sim/base/output_file.h"
#include "sim/cli/command_line.h"
#include "sim/cli/commands/commands.h"
#include "sim/study/text_table.h"

/* A lesson is one file. Its opening comment gives its place in the course, its subject and, on a
 * line of its own, the command that runs it. */
#define HEADING "\\A/\\* Lesson (\\d+): (.+)\\.\\n(?s:.*?)\\n \\* +(simulate .+)"

typedef struct {
  char *name;
  char *program;
  int number;
  char *subject;
  char *command;
} Lesson;

static void
lesson_clear(gpointer data)
{
  Lesson *lesson = data;

  g_free(lesson->name);
  g_free(lesson->program);
  g_free(lesson->subject);
  g_free(lesson->command);
}

static gboolean
add_lesson(GArray *lessons, const char *file, GError **error)
{
  g_autofree char *path = install_path(INSTALL_LESSONS, file);
  g_autofree char *program = NULL;

  if (!g_file_get_contents(path, &program, NULL, NULL))
    return error_input(error, "cannot read %s", path);

  g_auto(GStrv) parts = g_regex_split_simple(HEADING, program, G_REGEX_RAW, 0);
  if (g_strv_length(parts) < 4)
    return error_input(error, "%s does not open with a lesson's subject and command", path);

  const Lesson lesson = {
      .name = g_strndup(file, strlen(file) - strlen(".c")),
      .program = g_steal_pointer(&program),
      .number = (int) g_ascii_strtoll(parts[1], NULL, 10),
      .subject = g_strdup(parts[2]),
      .command = g_strdup(parts[3]),
  };
  g_array_append_val(lessons, lesson);
  return TRUE;
}

static int
compare_numbers(gconstpointer a, gconstpointer b)
{
  return ((const Lesson *) a)->number - ((const Lesson *) b)->number;
}

/* The lessons in the order of the course. */
static GArray *
read_lessons(GError **error)
{
  g_auto(GStrv) files = install_list(INSTALL_LESSONS, ".c");
  g_autoptr(GArray) lessons = g_array_new(FALSE, FALSE, sizeof(Lesson));

  g_array_set_clear_func(lessons, lesson_clear);
  for (char **file = files; *file != NULL; file++)
    if (!add_lesson(lessons, *file, error))
      return NULL;
  g_array_sort(lessons, compare_numbers);
  return g_steal_pointer(&lessons);
}

static void
list_lessons(const GArray *lessons)
{
  g_autoptr(TextTable) table = text_table_new();

  text_table_add_column(table, "lesson", ALIGN_LEFT);
  text_table_add_column(table, "subject", ALIGN_LEFT);
  for (guint i = 0; i < lessons->len; i++) {
    text_table_add(table, g_array_index(lessons, Lesson, i).name);
    text_table_add(table, g_array_index(lessons, Lesson, i).subject);
  }
  text_table_print(table, stdout);
}

static const Lesson *
find_lesson(const GArray *lessons, const char *name, GError **error)
{
  g_autofree const char **names = g_new0(const char *, lessons->len + 1);

  for (guint i = 0; i < lessons->len; i++) {
    const Lesson *lesson = &g_array_index(lessons, Lesson, i);
    if (g_str_equal(lesson->name, name))
      return lesson;
    names[i] = lesson->name;
  }
  error_unknown_name(error, "lesson", name, names);
  return NULL;
}

static gboolean
file_holds(const char *path, const char *text)
{
  g_autofree char *contents = NULL;
  gsize length = 0;

  return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
         g_file_get_contents(path, &contents, &length, NULL) && length == strlen(text) &&
         g_str_equal(contents, text);
}

static gboolean
copy_lesson(const Lesson *lesson, GError **error)
{
  g_autofree char *path = g_strconcat(lesson->name, ".c", NULL);
  const gboolean is_here = g_file_test(path, G_FILE_TEST_EXISTS);

  if (is_here && !file_holds(path, lesson->program))
    return error_input(
        error, "%s is here already and differs from the lesson; move it away to get a fresh copy",
        path);
  if (!is_here &&
      !(output_file_check(path, error) && output_file_write(path, lesson->program, -1, error)))
    return FALSE;
  printf("Lesson %d, %s, is in %s. Run it with\n\n  %s\n", lesson->number, lesson->subject, path,
         lesson->command);
  return TRUE;
}

int
command_lesson(char *const *arguments, GError **error)
{
  static const CommandSyntax syntax = {
      .usage = "lesson [NAME]",
      .summary = "Lists the lessons, or copies one's program here and says how to run it.",
      .max_operands = 1,
  };
  g_auto(GStrv) operands = command_line_parse(&syntax, arguments, error);
  g_autoptr(GArray) lessons = operands != NULL ? read_lessons(error) : NULL;

  if (lessons == NULL)
    return ERROR_INPUT;
  if (operands[0] == NULL) {
    list_lessons(lessons);
    return 0;
  }

  const Lesson *lesson = find_lesson(lessons, operands[0], error);
  return lesson != NULL && copy_lesson(lesson, error) ? 0 : ERROR_INPUT;
}
